import type { LoggedJobs, StreamSpec } from "../kernel/job-stream.js";
import { roughly } from "../stats/length.js";
import { type Batch, batchOf } from "../stats/tallies.js";
import type { Lab } from "./experiment.js";
import type { FiniteReport, FiniteTask } from "./finite-task.js";
import { measure, type Outcome, pairingSamples, pooledPercentiles, type Reading } from "./outcome.js";

/** Replications of a model from an empty machine, or one or more replays of a log. */
export interface FiniteDesign {
  spec: StreamSpec;
  reading: Reading;
  jobs: number;
  replications: number;
  /** The fewest jobs, over all replications, on which an interval can be trusted. */
  leastJobs: number;
  mostJobs: number;
  shake?: number;
}

/** Short replications travel together, in tasks of about this many jobs. */
const JOBS_PER_TASK = 262_144;
const MOST_PER_TASK = 256;

function summarize({ spec, reading, jobs, leastJobs }: FiniteDesign, reports: readonly FiniteReport[]): Outcome {
  const rows = reports.flatMap((report) => report.rows);
  const batches = (group?: number): Batch[] => rows.map((row) => batchOf(row, spec.groups, 0, 1, group));
  const { exact } = reports[0];
  const needed = Math.max(2, Math.ceil(roughly(leastJobs / jobs)));
  const withIntervals = rows.length >= needed;
  const percentiles = exact
    ? (group = -1) => exact[group + 1]
    : pooledPercentiles(reports.flatMap((report) => report.histograms));
  const outcome: Outcome = {
    status: "ok",
    warmup: 0,
    ...measure(reading, { batches, percentiles, withIntervals, inSequence: false }),
    ...(reading.paired && { pairing: [{ jobs: jobs * rows.length, samples: pairingSamples(reading, batches) }] }),
  };
  if (exact || withIntervals) return outcome;
  return {
    ...outcome,
    status: "too-short",
    reason: `an interval needs at least ${needed} replications of this length`,
    jobsNeeded: needed * jobs,
  };
}

export async function runReplications(design: FiniteDesign, log: LoggedJobs | undefined, lab: Lab): Promise<Outcome> {
  const { spec, jobs, replications, mostJobs, shake } = design;
  const perTask = Math.max(1, Math.min(MOST_PER_TASK, Math.floor(JOBS_PER_TASK / jobs)));
  const done: FiniteReport[] = [];
  const reports = Array.from({ length: Math.ceil(replications / perTask) }, async (_, i) => {
    const [first, count] = [i * perTask, Math.min(perTask, replications - i * perTask)];
    const task: FiniteTask = { kind: "finite", spec, first, count, jobs, mostJobs, log, shake };
    const report = await lab.execute(`r${first}`, task, count * jobs);
    done.push(report);
    const isMilestone = (done.length & (done.length - 1)) === 0;
    if (isMilestone && done.length * perTask < replications) lab.preview?.(summarize(design, done));
    return report;
  });
  return summarize(design, await Promise.all(reports));
}
