// From the rows of a log to the jobs that are replayed: filters, then sizes, correlation and load.

import { InputError, listOf, quote } from "../base/errors.js";
import { limits, withCommas } from "../base/limits.js";
import { checkPowerOfTwo } from "../catalog/models/size-changes.js";
import type { TraceValues } from "../catalog/workload.js";
import { type Jobs, offeredLoad, sortedBy, totalWork } from "./jobs.js";
import { type Log, type LogFormat, RowCounts } from "./log.js";
import { type RecordedWait, recordedWaitOf } from "./recorded.js";
import { overestimate, setCorrelation, setPowerOfTwoShare, stretch } from "./transform.js";

/** What became of the rows of a log. */
export interface LogInput {
  name: string;
  format: LogFormat;
  /** What sizes count. */
  unit: Log["unit"];
  checksum: string;
  read: number;
  used: number;
  skipped: Record<string, number>;
  repaired: Record<string, number>;
  /** The first few lines for each reason. */
  lines: Record<string, number[]>;
  /** The share of work lost by killing jobs at their estimates. */
  workLost: number;
  /** The share of work lost by cutting jobs to the wall time. */
  workCut?: number;
  /** The recorded waits of the jobs that were used. It is absent if their arrivals, sizes or runtimes were dealt anew. */
  recordedWait?: RecordedWait;
}

export interface Replay {
  jobs: Jobs;
  input: Omit<LogInput, "checksum">;
  /** The offered load, which is infinite if all jobs come at once. */
  load: number;
  /** The factor on the gaps between submits. */
  stretch: number;
}

export interface ReplaySettings extends TraceValues {
  processors: number;
  seed: number;
  /** Use only the first so many. */
  jobs?: number;
}

const FILTERS = [
  ["clusters", "cluster"],
  ["partitions", "partition"],
  ["queues", "queue"],
  ["statuses", "status"],
] as const;

/** For each filter that is set, a test that gives the reason to leave a row out. */
function categoryFilters(log: Log, settings: ReplaySettings): ((row: number) => string | undefined)[] {
  return FILTERS.flatMap(([key, column]) => {
    const { codes, names = [""], aliases } = log[column] ?? {};
    const wanted = settings[key]?.map((name) => (names.includes(name) ? name : (aliases?.get(name) ?? name)));
    if (!wanted) return [];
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

/** The first submit time of a log. */
export function originOf({ submit }: Pick<Log, "submit">): number {
  let first = Infinity;
  for (let row = 0; row < submit.length; row++) if (submit[row] >= 0 && submit[row] < first) first = submit[row];
  return first;
}

/** The rows that can be replayed, in submit order. */
export function usableRows(log: Log, settings: ReplaySettings, skipped: RowCounts): Int32Array {
  const { submit, size, runtime, estimate } = log;
  const { from = 0, until = Infinity, processors } = settings;
  const origin = from > 0 || until < Infinity ? originOf(log) : 0;
  const filters = categoryFilters(log, settings);
  const longest = settings.overWallTime === "reject" ? (settings.wallTime ?? Infinity) : Infinity;
  const reasonToSkip = (row: number): string | undefined => {
    if (submit[row] < 0) return "no submit time";
    if (submit[row] - origin < from || submit[row] - origin >= until) return "outside the window";
    for (let i = 0; i < filters.length; i++) if (filters[i](row)) return filters[i](row);
    if (size[row] <= 0) return "no size";
    if (size[row] % 1 !== 0) return "fractional size";
    if (size[row] > processors) return "larger than the machine";
    if (runtime[row] < 0) return "no runtime";
    if (runtime[row] === 0) return "zero runtime";
    if (Math.max(submit[row], runtime[row], estimate[row]) > limits.time) return "time out of range";
    return longest < Infinity && timeAsked(runtime[row], estimate[row], settings) > longest
      ? "over the wall time"
      : undefined;
  };
  // Columns of 32 bits hold neither fractions nor times out of range, so most rows need few checks.
  const isNarrow = [submit, size, runtime, estimate].every((column) => column instanceof Int32Array);
  const takesAll = isNarrow && filters.length === 0 && from === 0 && until === Infinity && longest === Infinity;
  const rows = new Int32Array(log.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    const isPlain = takesAll && submit[row] >= 0 && size[row] > 0 && size[row] <= processors && runtime[row] > 0;
    const reason = isPlain ? undefined : reasonToSkip(row);
    if (reason === undefined) rows[count++] = row;
    else skipped.add(reason, log.line[row]);
  }
  const sorted = sortedBy(rows.subarray(0, count), submit);
  for (const row of sorted.subarray(settings.jobs ?? count)) skipped.add("beyond run.jobs", log.line[row]);
  return sorted.subarray(0, settings.jobs);
}

/** What a job asks of the wall time: its estimate, or without a logged one, the time that it will run. */
function timeAsked(runtime: number, estimate: number, { estimates, overrun }: ReplaySettings): number {
  if (estimate <= 0) return runtime;
  const ran = overrun === "kill" ? Math.min(runtime, estimate) : runtime;
  return estimates === "logged" ? Math.max(ran, estimate) : ran;
}

function jobsAt(log: Log, row: Int32Array): Jobs {
  const { length } = row;
  const [submit, runtime, estimate] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)];
  const [size, user] = [new Int32Array(length), new Int32Array(length)];
  const users = log.user?.codes;
  for (let i = 0; i < length; i++) {
    const at = row[i];
    submit[i] = log.submit[at];
    runtime[i] = log.runtime[at];
    estimate[i] = log.estimate[at];
    size[i] = log.size[at];
    if (users) user[i] = users[at];
  }
  return { submit, runtime, estimate, size, user, killed: new Uint8Array(length), row };
}

/** Makes every runtime fit its estimate, and every estimate the wall time. Returns the work that each took away. */
function repair(jobs: Jobs, log: Log, settings: ReplaySettings, repaired: RowCounts): [lost: number, cut: number] {
  const { runtime, estimate, size, killed } = jobs;
  const { wallTime = Infinity } = settings;
  const isAsLogged = settings.estimates === "logged" && wallTime === Infinity;
  let lost = 0;
  let cut = 0;
  for (let i = 0; i < size.length; i++) {
    if (isAsLogged && runtime[i] <= estimate[i]) continue;
    const line = log.line[jobs.row[i]];
    if (estimate[i] <= 0) {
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
      killed[i] = 1;
    }
    if (runtime[i] > wallTime) {
      repaired.add("cut to the wall time", line);
      cut += size[i] * (runtime[i] - wallTime);
      runtime[i] = wallTime;
      killed[i] = 1;
    }
    estimate[i] = settings.estimates === "logged" ? Math.min(estimate[i], wallTime) : runtime[i];
  }
  return [lost, cut];
}

/** The counts with the lines to look at, as in "9 zero runtime (lines 4, 7, 8, ...)". */
export function reasonsText(counts: Record<string, number>, lines: Record<string, number[]>): string {
  return Object.entries(counts)
    .map(([reason, count]) => {
      const some = [...lines[reason].slice(0, 3), ...(count > 3 ? ["..."] : [])];
      return `${withCommas(count)} ${reason} (${count === 1 ? "line" : "lines"} ${some.join(", ")})`;
    })
    .join(", ");
}

export function noUsableJob({ name }: Log, { counts, lines }: RowCounts): InputError {
  const remedy =
    counts["still running"] || counts["never ran"]
      ? "Export a period in which jobs ended."
      : "Check the file, the machine's size and any filters.";
  return new InputError(`${name}: no job can be replayed: ${reasonsText(counts, lines)}. ${remedy}`);
}

export function prepareReplay(log: Log, settings: ReplaySettings): Replay {
  const { processors, seed, estimates } = settings;
  const [skipped, repaired] = [log.dropped.copy(), new RowCounts()];
  const row = usableRows(log, settings, skipped);
  if (row.length === 0) throw noUsableJob(log, skipped);
  const jobs = jobsAt(log, row);
  const logged = totalWork(jobs);
  const [lost, cut] = repair(jobs, log, settings, repaired);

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
  const isAsLogged = [settings.load, settings.powerOfTwo, settings.correlation].every((each) => each === undefined);
  const recordedWait = isAsLogged ? recordedWaitOf(log, row) : undefined;
  const lines = { ...skipped.lines, ...repaired.lines };
  return {
    jobs,
    input: {
      name: log.name,
      format: log.format,
      unit: log.unit,
      read: log.length + log.dropped.total,
      used: row.length,
      skipped: skipped.counts,
      repaired: repaired.counts,
      lines,
      workLost: lost / logged,
      ...(cut > 0 && { workCut: cut / logged }),
      ...(recordedWait && { recordedWait }),
    },
    load,
    stretch: settings.load === undefined ? 1 : natural / load,
  };
}
