// What the logs share that have one record on each line and no header.
import type { Bytes } from "../../base/bytes.js";
import { InputError, quote } from "../../base/errors.js";
import { LogBuilder, type LogRow } from "../builder.js";
import { forEachLine } from "../lines.js";
import type { Log, LogFormat, LogSource } from "../log.js";
import { withoutRepeats } from "../repeats.js";

/** The reason to skip a record that ends early. If it is the last, the file has been cut off. */
export const BROKEN = "broken line";

/** A field that should hold a number or a time. */
export class FieldError {
  constructor(
    private readonly field: string,
    private readonly text: string,
  ) {}

  at(place: string): InputError {
    return new InputError(
      `${place}: ${this.field} is ${quote(this.text)}, which is no number or time. Mend or remove the record.`,
    );
  }
}

export function numberIn(field: string, text: string): number {
  if (!/^-?\d+(\.\d*)?$/.test(text)) throw new FieldError(field, text);
  return Number(text);
}

/** Calls `take` with each record, which may give a reason to skip it, and refuses a file that ends in a broken one. */
export async function forEachRecord(
  bytes: Bytes,
  source: LogSource,
  take: (text: string, line: number) => string | undefined,
  skip: (reason: string, line: number) => void,
): Promise<void> {
  let cutAt: number | undefined;
  await forEachLine(bytes, source, (typed, line) => {
    const text = typed.trim();
    if (text === "") return;
    try {
      const reason = text.startsWith("#") ? "comment" : take(text, line);
      if (reason) skip(reason, line);
      cutAt = reason === BROKEN ? line : undefined;
    } catch (error) {
      throw error instanceof FieldError ? error.at(`${source.name}:${line}`) : error;
    }
  });
  if (cutAt) throw new InputError(`${source.name}:${cutAt}: the last record ends early. Is the file cut off?`);
}

/** `jobOf` gives the job of a record, or why it holds none. */
export async function readRecords(
  bytes: Bytes,
  source: LogSource,
  { format, unit = "processors", others }: { format: LogFormat; unit?: Log["unit"]; others: readonly string[] },
  jobOf: (text: string) => LogRow | string,
): Promise<Log> {
  const builder = new LogBuilder(source.name, format, others);
  const take = (text: string, line: number): string | undefined => {
    const job = jobOf(text);
    if (typeof job === "string") return job;
    builder.add(job, line);
    return undefined;
  };
  await forEachRecord(bytes, source, take, (reason, line) => builder.dropped.add(reason, line));
  return withoutRepeats(builder.finish({ unit }));
}
