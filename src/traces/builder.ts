import type { Warning } from "../base/warnings.js";
import { CategoryColumn, MISSING, NumberColumn, TextColumn } from "./columns.js";
import { CATEGORIES, checkJobCount, type Log, type LogFormat, RowCounts } from "./log.js";

/** One job as a reader found it. A number that is NaN or left out is missing. */
export interface LogRow extends Partial<Record<(typeof CATEGORIES)[number], string>> {
  id?: string;
  submit: number;
  runtime: number;
  size: number;
  estimate?: number;
  wait?: number;
  /** The cells of the other columns, in the order of the builder's titles. */
  others?: readonly string[];
}

/** From here on, a clock is taken to be Unix time: 1980. */
const FIRST_UNIX_TIME = 315_532_800;

export function isUnixTime(time: number): boolean {
  return time >= FIRST_UNIX_TIME && time < 16 * FIRST_UNIX_TIME;
}

const known = (value = NaN): number => (value >= 0 ? value : MISSING);

/** Collects the jobs of a log one at a time. */
export class LogBuilder {
  readonly dropped = new RowCounts();
  /** The warnings by their text, so that each is given once. */
  readonly warnings = new Map<string, Warning>();
  private readonly line = new NumberColumn();
  private readonly submit = new NumberColumn();
  private readonly runtime = new NumberColumn();
  private readonly size = new NumberColumn();
  private readonly estimate = new NumberColumn();
  private readonly wait = new NumberColumn();
  private readonly categories = CATEGORIES.map(() => new CategoryColumn());
  private readonly others: TextColumn[];
  /** Numbers, until one comes that is not. */
  private ids: NumberColumn | string[] = new NumberColumn();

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

  add(entry: LogRow, line: number): void {
    this.line.push(line);
    checkJobCount(this.length, this.name);
    this.addId(entry.id || `${this.length}`);
    this.submit.push(known(entry.submit));
    this.runtime.push(known(entry.runtime));
    this.size.push(known(entry.size));
    this.estimate.push(known(entry.estimate));
    this.wait.push(known(entry.wait));
    for (let i = 0; i < CATEGORIES.length; i++) this.categories[i].push(entry[CATEGORIES[i]] ?? "");
    for (let i = 0; i < this.others.length; i++) this.others[i].push(entry.others?.[i] ?? "");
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
      epoch: isUnixTime(submit.find((time) => time >= 0) ?? 0) ? 0 : undefined,
      length: this.length,
      line: this.line.finishFilled(),
      id: Array.isArray(this.ids) ? this.ids : this.ids.finishFilled(),
      submit,
      runtime: this.runtime.finishFilled(),
      size: this.size.finishFilled(),
      estimate: this.estimate.finishFilled(),
      wait: this.wait.finish(),
      ...Object.fromEntries(CATEGORIES.map((name, i) => [name, this.categories[i].finish()])),
      others: new Map(others),
      dropped: this.dropped,
      warnings: [...this.warnings.values()],
    };
  }

  private addId(id: string): void {
    if (!Array.isArray(this.ids) && !/^(0|[1-9]\d{0,14})$/.test(id))
      this.ids = Array.from(this.ids.finishFilled(), String);
    if (Array.isArray(this.ids)) this.ids.push(` ${id}`.slice(1));
    else this.ids.push(Number(id));
  }
}
