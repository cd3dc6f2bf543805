import { Fingerprint } from "../math/hash.js";
import { InputError } from "../scenario/errors.js";
import { limits, withCommas } from "../scenario/limits.js";

const LINES_KEPT = 5;

/** Counts rows by reason, and remembers the first lines of each. */
export class Reasons {
  readonly counts: Record<string, number> = {};
  readonly lines: Record<string, number[]> = {};

  add(reason: string, line: number): void {
    this.counts[reason] = (this.counts[reason] ?? 0) + 1;
    this.lines[reason] ??= [];
    if (this.lines[reason].length < LINES_KEPT) this.lines[reason].push(line);
  }
}

/** A column of few distinct texts. Code 0 is the empty text, which means unknown. */
export interface Category {
  codes: Int32Array;
  names: readonly string[];
}

/** The rows of a log in file order, as columns. A missing number is NaN. */
export interface Log {
  name: string;
  /** The machine's size, if the log states it. */
  processors?: number;
  length: number;
  line: Float64Array;
  id: Float64Array | readonly string[];
  submit: Float64Array;
  runtime: Float64Array;
  size: Float64Array;
  estimate: Float64Array;
  user?: Category;
  queue?: Category;
  partition?: Category;
  status?: Category;
}

/** A column of numbers that grows as rows are read. */
export class NumberColumn {
  private values = new Float64Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Float64Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  finish(): Float64Array {
    return this.values.subarray(0, this.length);
  }
}

export class CategoryColumn {
  private readonly codes = new NumberColumn();
  private readonly known = new Map<string | number, number>([["", 0]]);

  push(value: string | number): void {
    if (!this.known.has(value)) this.known.set(value, this.known.size);
    this.codes.push(this.known.get(value) as number);
  }

  /** Undefined if no row has a value. */
  finish(): Category | undefined {
    return this.known.size > 1
      ? { codes: Int32Array.from(this.codes.finish()), names: [...this.known.keys()].map(String) }
      : undefined;
  }
}

export function checkJobCount(count: number, name: string): void {
  if (count > limits.traceJobs)
    throw new InputError(`${name}: a trace may hold at most ${withCommas(limits.traceJobs)} jobs. Split it.`);
}

/** Of the jobs and not of the bytes, so a log has one checksum whether or not it is compressed. */
export function checksumOf(log: Log): string {
  const sum = new Fingerprint();
  for (const column of [log.submit, log.runtime, log.size, log.estimate]) sum.addColumn(column);
  for (const category of [log.user, log.queue, log.partition, log.status])
    if (category) sum.addColumn(category.codes).addText(category.names.join("\n"));
  return sum.toString();
}
