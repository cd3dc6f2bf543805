import type { Warning, WarningCode } from "../base/warnings.js";
import { CategoryColumn, MISSING, NumberColumn, type Numbers } from "./columns.js";
import { IdColumn } from "./ids.js";
import { checkJobCount, type Log, type LogFormat, NAMED, type Named, RowCounts } from "./log.js";
import { TextColumn } from "./text-column.js";

/** The numbers of one job. One that is NaN or left out is missing. */
export interface JobNumbers {
  submit: number;
  runtime: number;
  size: number;
  estimate?: number;
  wait?: number;
  suspended?: number;
}

/** One job as a reader found it. */
export interface LogRow extends JobNumbers, Partial<Record<Named, string>> {
  id?: string;
  /** The cells of the other columns, in the order of the builder's titles. */
  others?: readonly string[];
}

/** From here on, a clock is taken to be Unix time: 1980. */
const FIRST_UNIX_TIME = 315_532_800;

export function isUnixTime(time: number): boolean {
  return time >= FIRST_UNIX_TIME && time < 16 * FIRST_UNIX_TIME;
}

/** Among Unix times, 0 is a time that has not come. As a date it may be shown in any zone, or on a spreadsheet's day 0. */
export function isZeroTime(time: number): boolean {
  return time <= 14 * 3600;
}

/** When a job joins the queue. Until it is eligible it is held, or waits for another job, and no policy could start it. */
export function queuedAt(submit: number, eligible: number, start: number): number {
  return eligible >= 0 && !(eligible < submit) && !(eligible > start) ? eligible : submit;
}

/** A prologue and an epilogue may take this long, in seconds. */
const LONGEST_OVERHEAD = 300;

/** For how long a job was suspended, judging by its runtime and the span from its start to its end. */
export function suspension(span: number, runtime: number): number {
  return span - runtime > LONGEST_OVERHEAD ? span - runtime : 0;
}

/** Whether the submits are Unix times. If they are, but for a few of 0, those are made missing. */
function settleClock(submit: Numbers): boolean {
  let [dated, zeros, others] = [0, 0, 0];
  for (let row = 0; row < submit.length; row++) {
    if (isUnixTime(submit[row])) dated++;
    else if (!isZeroTime(submit[row])) others++;
    else if (submit[row] >= 0) zeros++;
  }
  if (zeros > 0 && others === 0 && dated > zeros)
    for (let row = 0; row < submit.length; row++) if (isZeroTime(submit[row])) submit[row] = MISSING;
  return isUnixTime(submit.find((time) => time >= 0) ?? 0);
}

const known = (value = NaN): number => (value >= 0 ? value : MISSING);

/** Collects the jobs of a log one at a time. */
export class LogBuilder {
  readonly dropped = new RowCounts();
  readonly ids = new IdColumn();
  /** A column for each of `NAMED`. */
  readonly names = NAMED.map(() => new CategoryColumn());
  readonly others: TextColumn[];
  /** The warnings by their text, so that each is given once. */
  private readonly warnings = new Map<string, Warning>();
  private readonly line = new NumberColumn();
  private readonly submit = new NumberColumn();
  private readonly runtime = new NumberColumn();
  private readonly size = new NumberColumn();
  private readonly estimate = new NumberColumn();
  private readonly wait = new NumberColumn();
  private readonly suspended = new NumberColumn();

  constructor(
    private readonly name: string,
    private readonly format: LogFormat,
    private readonly otherTitles: readonly string[] = [],
  ) {
    this.others = otherTitles.map(() => new TextColumn());
  }

  get length(): number {
    return this.line.length;
  }

  warn(code: WarningCode, text: string): void {
    this.warnings.set(text, { code, text });
  }

  add(entry: LogRow, line: number): void {
    this.addNumbers(entry, line);
    this.ids.push(entry.id || `${this.length}`);
    for (const [i, column] of this.names.entries()) column.push(column.codeOf(entry[NAMED[i]] ?? ""));
    for (let i = 0; i < this.others.length; i++) this.others[i].push(entry.others?.[i] ?? "");
  }

  /** Begins a job whose id, names and other columns the caller then pushes itself. */
  addNumbers(job: JobNumbers, line: number): void {
    this.line.push(line);
    checkJobCount(this.length, this.name);
    this.submit.push(known(job.submit));
    this.runtime.push(known(job.runtime));
    this.size.push(known(job.size));
    this.estimate.push(known(job.estimate));
    this.wait.push(known(job.wait));
    this.suspended.push(job.suspended ? known(job.suspended) : MISSING);
  }

  finish(facts: Pick<Log, "unit" | "processors">): Log {
    const submit = this.submit.finishFilled();
    const others = this.otherTitles.flatMap((title, i) => {
      const column = this.others[i].finish();
      return column ? [[title, column] as const] : [];
    });
    return {
      name: this.name,
      format: this.format,
      ...facts,
      epoch: settleClock(submit) ? 0 : undefined,
      length: this.length,
      line: this.line.finishFilled(),
      ...this.ids.finish(),
      submit,
      runtime: this.runtime.finishFilled(),
      size: this.size.finishFilled(),
      estimate: this.estimate.finishFilled(),
      wait: this.wait.finish(),
      suspended: this.suspended.finish(),
      ...Object.fromEntries(NAMED.map((name, i) => [name, this.names[i].finish()])),
      others: new Map(others),
      dropped: this.dropped,
      warnings: [...this.warnings.values()],
    };
  }
}
