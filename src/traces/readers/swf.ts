// The Standard Workload Format (Chapin et al. 1999), read from bytes without making strings.
import { parseNumber } from "../../scenario/check.js";
import { InputError, quote } from "../../scenario/errors.js";
import { decodeText } from "../../scenario/text.js";
import { isUnixTime } from "../builder.js";
import { type Bytes, LF } from "../bytes.js";
import { categoryOf, MISSING, NumberColumn, type Numbers } from "../columns.js";
import { forEachBlock } from "../lines.js";
import { checkJobCount, type Log, Reasons, type Source, withoutRows } from "../log.js";

export const SWF_FIELDS = [
  "id",
  "submit",
  "wait",
  "runtime",
  "allocated",
  "cpuTime",
  "memory",
  "size",
  "estimate",
  "requestedMemory",
  "status",
  "user",
  "group",
  "executable",
  "queue",
  "partition",
  "precedingJob",
  "thinkTime",
] as const;
export type SwfField = (typeof SWF_FIELDS)[number];

const FIELDS = 18;
/** A row of a batch holds the fields and then the line's number. */
const WIDTH = 19;
const BATCH_ROWS = 256;
const [SPACE, HASH, MINUS, POINT, ZERO, SEMICOLON] = [32, 35, 45, 46, 48, 59];
/** A whole number of so many digits, divided by a power of ten, is rounded just as the decimal is. */
const EXACT_DIGITS = 15;

class SwfParser {
  readonly header = new Map<string, number>();
  readonly columns = Array.from({ length: WIDTH }, () => new NumberColumn());
  /** Whether lines go on after the last field, as those of some converters do. The first job decides. */
  hasTails?: boolean;
  private readonly batch = new Float64Array(WIDTH * BATCH_ROWS);
  private rows = 0;

  constructor(private readonly name: string) {}

  parse(bytes: Uint8Array, firstLine: number): number {
    let line = firstLine;
    for (let at = 0; at < bytes.length; line++) at = this.parseLine(bytes, at, line) + 1;
    return line;
  }

  flush(): void {
    for (const [i, column] of this.columns.entries()) column.append(this.batch, i, WIDTH, this.rows);
    this.rows = 0;
    checkJobCount(this.columns[0].length, this.name);
  }

  /** Returns where the line's LF is. */
  private parseLine(bytes: Uint8Array, from: number, line: number): number {
    const { batch } = this;
    const row = this.rows * WIDTH;
    let at = from;
    let byte = bytes[at];
    let field = 0;
    for (; ; field++) {
      while (byte <= SPACE && byte !== LF) byte = bytes[++at];
      if (byte === LF || field === FIELDS) break;
      const start = at;
      const isNegative = byte === MINUS;
      if (isNegative) byte = bytes[++at];
      const digitsFrom = at;
      let value = 0;
      for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = 10 * value + (byte - ZERO);
      if (byte === POINT && at > digitsFrom) {
        let scale = 1;
        for (byte = bytes[++at]; (byte - ZERO) >>> 0 < 10; byte = bytes[++at], scale *= 10)
          value = 10 * value + (byte - ZERO);
        value /= scale;
      }
      if (byte > SPACE || at === digitsFrom || at - digitsFrom > EXACT_DIGITS) {
        if (field === 0 && (bytes[start] === SEMICOLON || bytes[start] === HASH)) return this.comment(bytes, start);
        while (byte > SPACE) byte = bytes[++at];
        batch[row + field] = this.unusualNumber(bytes, start, at, field, line);
      } else batch[row + field] = isNegative ? 0 - value : value;
    }
    if (field === 0) return at;
    const hasTail = byte !== LF && byte !== SEMICOLON && byte !== HASH;
    this.hasTails ??= hasTail;
    if (field < FIELDS || (hasTail && !this.hasTails)) throw this.wrongCount(field, line);
    batch[row + FIELDS] = line;
    if (++this.rows === BATCH_ROWS) this.flush();
    return byte === LF ? at : bytes.indexOf(LF, at);
  }

  private wrongCount(fields: number, line: number): InputError {
    const [found, cause] = fields < FIELDS ? [`only ${fields}`, "Is the file cut off?"] : ["more", "Are two joined?"];
    return new InputError(
      `${this.name}:${line}: a line of SWF has ${FIELDS} fields, and this one has ${found}. ${cause} Mend or remove the line.`,
    );
  }

  private comment(bytes: Uint8Array, from: number): number {
    const end = bytes.indexOf(LF, from);
    const text = decodeText(bytes.subarray(from, Math.min(end, from + 200)));
    const [, label, value] = /^.\s*(MaxProcs|MaxNodes|UnixStartTime)\s*:\s*(\d+(?:,\d{3}\b)*)/i.exec(text) ?? [];
    if (label && !this.header.has(label.toLowerCase()))
      this.header.set(label.toLowerCase(), Number(value.replaceAll(",", "")));
    return end;
  }

  private unusualNumber(bytes: Uint8Array, from: number, end: number, field: number, line: number): number {
    let text = "";
    for (let at = from; at < end; at++) text += String.fromCharCode(bytes[at]);
    const value = text.length < 400 ? parseNumber(text) : NaN;
    if (Number.isFinite(value)) return value;
    throw new InputError(
      `${this.name}:${line}: field ${field + 1} (${SWF_FIELDS[field]}) is ${quote(decodeText(bytes.subarray(from, end)))}, which is not a number. SWF has decimal points, and -1 where a value is missing.`,
    );
  }
}

/**
 * A job that was preempted may have a line for each part, with status 2, 3 or 4, and perhaps one for the whole.
 * Some logs put exit codes there, so only lines that share a job number are parts.
 */
function withWholeJobs(log: Log): Log {
  const { status, id, runtime } = log;
  const isPart = status?.names.map((name) => ["2", "3", "4"].includes(name));
  if (!status || !isPart?.includes(true)) return log;
  const parts = new Map<number | string, number[]>();
  for (let row = 0; row < log.length; row++) if (isPart[status.codes[row]]) parts.set(id[row], []);
  for (let row = 0; row < log.length; row++) parts.get(id[row])?.push(row);
  const surplus = new Set<number>();
  const summed = Float64Array.from(runtime);
  for (const rows of parts.values()) {
    const pieces = rows.filter((row) => isPart[status.codes[row]]);
    const hasWhole = pieces.length < rows.length;
    for (const row of pieces.slice(hasWhole ? 0 : 1)) {
      surplus.add(row);
      if (!hasWhole) summed[pieces[0]] = Math.max(0, summed[pieces[0]]) + Math.max(0, runtime[row]);
    }
  }
  return surplus.size === 0 ? log : withoutRows({ ...log, runtime: summed }, surplus, "part of another job");
}

function requestedElseAllocated(requested: Numbers | undefined, allocated: Numbers | undefined): Numbers | undefined {
  if (!requested || !allocated) return requested ?? allocated;
  const size = allocated instanceof Float64Array ? Float64Array.from(requested) : requested;
  for (let row = 0; row < size.length; row++) if (size[row] <= 0) size[row] = allocated[row];
  return size;
}

export async function readSwf(bytes: Bytes, { name }: Source): Promise<Log> {
  const parser = new SwfParser(name);
  await forEachBlock(bytes, name, (block, line) => parser.parse(block, line));
  parser.flush();
  const { header, columns } = parser;
  const { length } = columns[0];
  const column = (field: SwfField): NumberColumn => columns[SWF_FIELDS.indexOf(field)];
  const others = (
    ["allocated", "cpuTime", "memory", "requestedMemory", "group", "executable", "precedingJob", "thinkTime"] as const
  ).flatMap((field) => {
    const values = column(field).finish();
    return values ? [[field, values] as const] : [];
  });
  const submit = column("submit").finishFilled();
  const start = header.get("unixstarttime");
  return withWholeJobs({
    name,
    format: "swf",
    unit: "processors",
    processors: header.get("maxprocs") || header.get("maxnodes") || undefined,
    epoch: isUnixTime(submit[0]) ? 0 : start && isUnixTime(start) ? start : undefined,
    length,
    line: columns[FIELDS].finishFilled(),
    id: column("id").finishFilled(),
    submit,
    runtime: column("runtime").finishFilled(),
    size:
      requestedElseAllocated(column("size").finish(), column("allocated").finish()) ??
      new Int32Array(length).fill(MISSING),
    estimate: column("estimate").finishFilled(),
    wait: column("wait").finish(),
    user: categoryOf(column("user").finish()),
    queue: categoryOf(column("queue").finish()),
    partition: categoryOf(column("partition").finish()),
    status: categoryOf(column("status").finish()),
    others: new Map(others),
    dropped: new Reasons(),
    warnings: parser.hasTails
      ? [`${name}: its lines go on after the ${FIELDS} fields of SWF. The rest is not read.`]
      : [],
  });
}
