// From the rows of a log to the jobs that are replayed: filters, then sizes, correlation and load.
import type { TraceValues } from "../scenario/catalog/workload.js";
import { InputError, listOf, quote } from "../scenario/errors.js";
import { limits, withCommas } from "../scenario/limits.js";
import { checkPowerOfTwo } from "../scenario/models/size-changes.js";
import { type Jobs, offeredLoad, picked, sortedBy, totalWork } from "./jobs.js";
import { type Log, Reasons } from "./log.js";
import { overestimate, setCorrelation, setPowerOfTwoShare, stretch } from "./transform.js";

/** What became of the rows of a log. */
export interface LogInput {
  name: string;
  checksum: string;
  read: number;
  used: number;
  skipped: Record<string, number>;
  repaired: Record<string, number>;
  /** The first few lines for each reason. */
  lines: Record<string, number[]>;
  /** The share of work lost by killing jobs at their estimates. */
  workLost: number;
}

export interface Replay {
  jobs: Jobs;
  input: Omit<LogInput, "checksum">;
  /** Infinite if all jobs come at once. */
  load: number;
  /** By how much the gaps were multiplied. */
  stretch: number;
}

export interface ReplaySettings extends TraceValues {
  processors: number;
  seed: number;
  /** Use only the first so many. */
  jobs?: number;
}

const FILTERS = [
  ["partitions", "partition"],
  ["queues", "queue"],
  ["statuses", "status"],
] as const;

/** For each filter that is set, a test that gives the reason to leave a row out. */
function categoryFilters(log: Log, settings: ReplaySettings): ((row: number) => string | undefined)[] {
  return FILTERS.flatMap(([key, column]) => {
    const wanted = settings[key];
    if (!wanted) return [];
    const { codes, names = [""] } = log[column] ?? {};
    const absent = wanted.find((name) => !names.includes(name));
    if (!codes || absent !== undefined) {
      const present =
        names.length > 1 ? `It has ${listOf(names.slice(1, 13).map(quote), "and")}.` : `It records no ${key}.`;
      throw new InputError(`${log.name} has no job with ${column} ${quote(absent)}. ${present}`, ["workload", key]);
    }
    const kept = names.map((name) => wanted.includes(name));
    return [(row: number) => (kept[codes[row]] ? undefined : `other ${column}`)];
  });
}

function usableRows(log: Log, settings: ReplaySettings, skipped: Reasons): Int32Array {
  const { submit, size, runtime, estimate } = log;
  const { from = 0, until = Infinity, wallTime = Infinity, processors } = settings;
  const origin = submit.reduce((first, time) => (Number.isNaN(time) ? first : Math.min(first, time)), Infinity);
  const filters = categoryFilters(log, settings);
  const reasonToSkip = (row: number): string | undefined => {
    if (Number.isNaN(submit[row])) return "no submit time";
    if (submit[row] - origin < from || submit[row] - origin >= until) return "outside the window";
    for (const filter of filters) if (filter(row)) return filter(row);
    if (Number.isNaN(size[row])) return "no size";
    if (!Number.isInteger(size[row])) return "fractional size";
    if (size[row] > processors) return "larger than the machine";
    if (Number.isNaN(runtime[row])) return "no runtime";
    if (runtime[row] === 0) return "zero runtime";
    if (submit[row] > limits.time || runtime[row] > limits.time || estimate[row] > limits.time)
      return "time out of range";
    if (settings.overWallTime === "cut") return undefined;
    const asked = settings.estimates === "logged" ? estimate[row] || runtime[row] : runtime[row];
    return Math.max(asked, settings.overrun === "extend" ? runtime[row] : 0) > wallTime
      ? "over the wall time"
      : undefined;
  };
  const rows = new Int32Array(log.length);
  let count = 0;
  for (let row = 0; row < log.length; row++) {
    const reason = reasonToSkip(row);
    if (reason) skipped.add(reason, log.line[row]);
    else rows[count++] = row;
  }
  const sorted = sortedBy(rows.subarray(0, count), submit);
  for (const row of sorted.subarray(settings.jobs ?? count)) skipped.add("beyond run.jobs", log.line[row]);
  return sorted.subarray(0, settings.jobs);
}

/** Makes every runtime fit its estimate, and every estimate the wall time. Returns the work that overruns lost. */
function repair(jobs: Jobs, log: Log, settings: ReplaySettings, repaired: Reasons): number {
  const { runtime, estimate, size } = jobs;
  const { wallTime = Infinity } = settings;
  let lost = 0;
  for (let i = 0; i < size.length; i++) {
    const line = log.line[jobs.row[i]];
    if (Number.isNaN(estimate[i])) {
      if (settings.estimates === "logged") repaired.add("no estimate", line);
      estimate[i] = runtime[i];
    }
    if (runtime[i] > estimate[i] && settings.overrun === "extend") {
      repaired.add("estimate raised", line);
      estimate[i] = runtime[i];
    } else if (runtime[i] > estimate[i]) {
      repaired.add("killed at estimate", line);
      lost += size[i] * (runtime[i] - estimate[i]);
      runtime[i] = estimate[i];
    }
    if (runtime[i] > wallTime) repaired.add("cut to the wall time", line);
    runtime[i] = Math.min(runtime[i], wallTime);
    estimate[i] = settings.estimates === "logged" ? Math.min(estimate[i], wallTime) : runtime[i];
  }
  return lost;
}

export function countsText(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([reason, count]) => `${withCommas(count)} ${reason}`)
    .join(", ");
}

export function prepareReplay(log: Log, settings: ReplaySettings): Replay {
  const { processors, seed, estimates } = settings;
  const [skipped, repaired] = [new Reasons(), new Reasons()];
  const row = usableRows(log, settings, skipped);
  if (row.length === 0)
    throw new InputError(
      `${log.name}: no job can be replayed (${countsText(skipped.counts)}). Check the file, the machine's size and any filters.`,
    );
  const jobs: Jobs = {
    submit: picked(log.submit, row),
    runtime: picked(log.runtime, row),
    estimate: picked(log.estimate, row),
    size: Int32Array.from(row, (each) => log.size[each]),
    user: log.user ? picked(log.user.codes, row) : new Int32Array(row.length),
    row,
  };
  const logged = totalWork(jobs);
  const workLost = repair(jobs, log, settings, repaired) / logged;

  if (typeof estimates === "object") overestimate(jobs, estimates, settings.wallTime ?? Infinity, seed);
  if (settings.powerOfTwo !== undefined) {
    checkPowerOfTwo(settings.powerOfTwo, processors);
    setPowerOfTwoShare(jobs, settings.powerOfTwo, processors, seed);
  }
  if (settings.correlation !== undefined) setCorrelation(jobs, settings.correlation, seed);
  const natural = offeredLoad(jobs, processors);
  const load = settings.load ?? natural;
  if (settings.load !== undefined) {
    if (natural === Infinity)
      throw new InputError(
        `all jobs of ${log.name} come at once, so there are no gaps to stretch. Leave the load out.`,
        ["workload", "load"],
      );
    stretch(jobs, natural / load);
  }
  const lines = { ...skipped.lines, ...repaired.lines };
  return {
    jobs,
    input: {
      name: log.name,
      read: log.length,
      used: row.length,
      skipped: skipped.counts,
      repaired: repaired.counts,
      lines,
      workLost,
    },
    load,
    stretch: settings.load === undefined ? 1 : natural / load,
  };
}
