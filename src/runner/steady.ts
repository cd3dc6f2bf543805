// The rounds of a steady run. A cell grows by continuing all its streams, never by adding one.
import { type Cuts, Doubling, FixedLength, type Window } from "../stats/batching.js";
import { precisionOf } from "../stats/interval.js";
import { isOverloaded, leastJobs, roughly } from "../stats/length.js";
import type { Lab } from "./experiment.js";
import type { Outcome } from "./outcome.js";
import { judge, type SteadyDesign, withPairing } from "./steady-judge.js";
import type { OverloadTask, SteadyReport, SteadyTask } from "./steady-task.js";

/** A fixed length below this is over too soon to be worth watching. */
const WATCHABLE_JOBS = 8_000_000;

async function saturated({ spec, backlog }: SteadyDesign, lab: Lab): Promise<Outcome> {
  const task: OverloadTask = { kind: "overload", spec, backlog };
  const { arrived, utilization } = await lab.execute("overload", task, 16 * backlog);
  return {
    status: "saturated",
    reason: "the queue grows without bound",
    jobs: arrived,
    warmup: 0,
    metrics: { utilization: { mean: utilization } },
  };
}

class Streams {
  reports: SteadyReport[] = [];

  constructor(
    private readonly design: SteadyDesign,
    private readonly cuts: (stream: number) => Cuts,
    private readonly lab: Lab,
  ) {}

  /** Brings every stream to the end of the window. False as soon as one runs away. */
  async advance(window: Window, options: Pick<SteadyTask, "drain" | "keep">): Promise<boolean> {
    const { spec, burden, mostJobs, streams } = this.design;
    const round = new AbortController();
    const tasks = Array.from({ length: streams }, async (_, index): Promise<SteadyReport> => {
      const before: SteadyReport | undefined = this.reports[index];
      const ruling = this.cuts(index);
      const task: SteadyTask = {
        kind: "steady",
        spec,
        index,
        ruling,
        window,
        burden,
        mostJobs,
        snapshot: before?.snapshot,
        ...options,
      };
      // A stream that ran out of memory kept no state. Run again, it stops at the same job.
      const report = await this.lab.execute(
        `s${index}-${window.end}`,
        task,
        ruling.boundaries[window.end] - (before?.arrived ?? 0),
        round.signal,
      );
      if (report.end === "runaway") round.abort();
      return report;
    });
    try {
      this.reports = await Promise.all(tasks);
    } catch (error) {
      if (!round.signal.aborted) throw error;
    }
    return !round.signal.aborted;
  }

  get isOutOfMemory(): boolean {
    return this.reports.some((report) => report.end === "memory");
  }
}

export async function runFixedLength(design: SteadyDesign, jobs: number, lab: Lab): Promise<Outcome> {
  if (isOverloaded(design.burden)) return saturated(design, lab);
  const plan = new FixedLength(jobs, design.streams, design.warmup);
  const streams = new Streams(design, (stream) => plan.cuts(stream), lab);
  const isWatched = lab.preview && jobs >= WATCHABLE_JOBS && design.spec.code?.savable !== false;
  for (let part = 1; isWatched && part < 15 && !streams.isOutOfMemory; part++) {
    if (!(await streams.advance(plan.window(part), { drain: false, keep: true }))) return saturated(design, lab);
    lab.preview?.(judge(design, streams.reports, plan.window(part), (jobs * part) / 15));
  }
  const window = plan.window();
  if (!(await streams.advance(window, { drain: true, keep: false }))) return saturated(design, lab);
  return withPairing(judge(design, streams.reports, window, jobs), design, streams.reports, [[jobs, window]]);
}

/** How many jobs an outcome needs to be good enough; no more than it has, if it is. */
export type Need = (outcome: Outcome, jobs: number) => number;

export function needForPrecision({ metric }: SteadyDesign, precision: number): Need {
  return ({ metrics, jobsNeeded = 0 }, jobs) => {
    const { mean = 0, ci } = metrics[metric] ?? {};
    const shortfall = ci ? precisionOf(mean, ci) / precision : 0;
    return ci ? jobs * shortfall * shortfall : Math.max(jobsNeeded, 2 * jobs);
  };
}

function levelsOf(design: SteadyDesign, maxJobs: number) {
  const jobsAt = (level: number): number => Doubling.jobsAt(level, design.streams, design.warmup);
  const highestWithin = (jobs: number): number => {
    let level = 0;
    while (jobsAt(level + 1) <= Math.min(jobs, maxJobs)) level++;
    return level;
  };
  const least = leastJobs(design.burden, design.streams);
  // Where even the cap is too short, a brief run gives the mean and says so.
  const first = least > jobsAt(highestWithin(maxJobs)) ? highestWithin(1e8) : highestWithin(2 * least - 1);
  return { jobsAt, highestWithin, first, last: highestWithin(maxJobs), least };
}

/** A first guess at the length of a run to a precision, from the theory of one server. */
export function guessJobs(design: SteadyDesign, precision: number, maxJobs: number): number {
  if (isOverloaded(design.burden)) return 16 * design.backlog;
  const { jobsAt, first } = levelsOf(design, maxJobs);
  return Math.min(maxJobs, jobsAt(first) * Math.max(1, 0.01 / (precision * precision)));
}

export async function runUntil(design: SteadyDesign, need: Need, maxJobs: number, lab: Lab): Promise<Outcome> {
  if (isOverloaded(design.burden)) return saturated(design, lab);
  const { jobsAt, highestWithin, first, last, least } = levelsOf(design, maxJobs);
  const plan = new Doubling(design.streams, last, design.warmup);
  const streams = new Streams(design, (stream) => plan.cuts(stream), lab);
  for (let level = first; ; ) {
    const [window, jobs] = [plan.window(level), jobsAt(level)];
    if (!(await streams.advance(window, { drain: true, keep: level < last }))) return saturated(design, lab);
    const outcome = judge(design, streams.reports, window, jobs);
    const needed = need(outcome, jobs);
    const neverEmpties =
      design.spec.regenerative && outcome.reason?.includes("empties") && jobs > Math.max(16 * least, 1e7);
    if (needed <= jobs || level === last || least > jobsAt(last) || streams.isOutOfMemory || neverEmpties) {
      const windows = Array.from({ length: level + 1 }, (_, each) => [jobsAt(each), plan.window(each)] as const);
      const reason = outcome.reason ?? "it reached run.maxJobs before its precision";
      const shortfall = needed > jobs && ({ status: "too-short", reason, jobsNeeded: roughly(needed) } as const);
      return withPairing({ ...outcome, ...shortfall }, design, streams.reports, windows);
    }
    lab.preview?.(outcome);
    lab.expect(jobsAt(highestWithin(2 * needed)));
    // Far from its goal, a run skips the levels at which it could not stop.
    level = Math.max(level + 1, highestWithin(needed / 3));
  }
}
