// What a log says of the schedule that really ran.
import { withCommas } from "../base/limits.js";
import { exactPercentiles, type Percentiles } from "../stats/percentiles.js";
import { indices, sortedBy } from "./jobs.js";
import type { Log } from "./log.js";

export interface RecordedWait extends Percentiles {
  /** How many have one. */
  jobs: number;
  mean: number;
  max: number;
}

export function recordedWaitOf({ wait }: Log, rows: Int32Array): RecordedWait | undefined {
  if (!wait) return undefined;
  const waits = new Float64Array(rows.length);
  let jobs = 0;
  let sum = 0;
  let max = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = wait[rows[i]];
    if (value < 0) continue;
    waits[jobs++] = value;
    sum += value;
    if (value > max) max = value;
  }
  return jobs === 0 ? undefined : { jobs, mean: sum / jobs, ...exactPercentiles(waits.subarray(0, jobs)), max };
}

/** The most that these jobs held at once, or undefined if the log does not say when they started. */
export function recordedPeak({ submit, wait, runtime, size }: Log, rows: Int32Array): number | undefined {
  const started = rows.filter((row) => wait !== undefined && wait[row] >= 0);
  if (!wait || started.length === 0) return undefined;
  const start = Float64Array.from(started, (row) => submit[row] + wait[row]);
  const end = start.map((time, i) => time + runtime[started[i]]);
  const byEnd = sortedBy(indices(started.length), end);
  let [busy, peak, ended] = [0, 0, 0];
  for (const job of sortedBy(indices(started.length), start)) {
    // Sums of decimals are rounded, so an end and the start that follows it may cross by a hair.
    for (; end[byEnd[ended]] <= start[job] * (1 + 1e-15) + 1e-5; ended++) busy -= size[started[byEnd[ended]]];
    busy += size[started[job]];
    peak = Math.max(peak, busy, size[started[job]]);
  }
  return peak;
}

/** What to tell the user of a log that does not state the size of its machine. */
export function machineAdvice(log: Log, rows: Int32Array): string {
  const peak = recordedPeak(log, rows);
  const least = peak ?? rows.reduce((most, row) => Math.max(most, log.size[row]), 0);
  const evidence = peak
    ? `At its peak it records ${withCommas(peak)} ${log.unit} in use`
    : `Its largest job has ${withCommas(least)} ${log.unit}`;
  return `${log.name} does not say how large its machine is. ${evidence}. Give the size, as in --processors ${least}, or machine.processors.`;
}
