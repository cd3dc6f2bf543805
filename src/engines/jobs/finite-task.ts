// Runs streams from an empty machine until their last job has left: replications, or a replay.

import type { Task } from "../../estimators/tasks.js";
import { Pause, Recording } from "../../kernel/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import { exactPercentiles, type Percentiles } from "../../stats/percentiles.js";
import type { TimeHistogram } from "../../stats/tallies.js";
import { shaken } from "../../traces/transform.js";
import type { Pacer } from "../pacer.js";
import { JobStream, type LoggedJobs, type StreamSpec } from "./job-stream.js";
import { tooManyJobs } from "./memory-limit.js";
import { recordTimes } from "./recorder.js";

export interface FiniteTask extends Task<FiniteReport> {
  kind: "finite";
  spec: StreamSpec;
  /** The replications to run. */
  first: number;
  count: number;
  /** The number of jobs in each replication. */
  jobs: number;
  mostJobs: number;
  log?: LoggedJobs;
  /** How far to move the log's submit times. Without it a log is replayed as it is, with exact percentiles. */
  shake?: number;
}

export interface FiniteReport {
  /** The tallies of each replication. */
  rows: Float64Array[];
  histograms: TimeHistogram[][];
  /** The exact percentiles of wait and response: for all jobs, and then for each group. */
  exact?: Percentiles[][];
}

export const ONE_BATCH = { boundaries: [0], histogramPeriods: [0] } as const;

export async function runToEnd(stream: JobStream, mostJobs: number, pacer: Pacer, resumable: boolean): Promise<void> {
  const left = ({ arrived, population } = stream.gauges()): number => arrived - population;
  for (let done = left(); ; ) {
    const finished = stream.advance(Infinity, pacer.budget) === Pause.finished;
    const gauges = stream.gauges();
    if (gauges.population > mostJobs) throw tooManyJobs(mostJobs);
    const pause = pacer.afterSlice(
      left(gauges) - done,
      !finished,
      resumable && !finished ? () => stream.save() : undefined,
    );
    if (pause) await pause;
    if (finished) return;
    done = left(gauges);
  }
}

function exactByGroup(
  columns: readonly Float64Array[],
  group: Int32Array | undefined,
  groups: number,
): Percentiles[][] {
  const members: number[][] = Array.from({ length: group ? groups : 0 }, () => []);
  group?.forEach((each, job) => {
    members[each].push(job);
  });
  const ofGroups = members.map((jobs) =>
    columns.map((column) => exactPercentiles(Float64Array.from(jobs, (job) => column[job]))),
  );
  return [columns.map(exactPercentiles), ...ofGroups];
}

export async function runFinite(task: FiniteTask, kernel: Kernel, pacer: Pacer): Promise<FiniteReport> {
  const { spec, jobs, snapshot } = task;
  const isExact = task.log !== undefined && task.shake === undefined;
  const report: FiniteReport = { rows: [], histograms: [] };
  for (let index = task.first; index < task.first + task.count; index++) {
    const log = task.log && task.shake !== undefined ? shaken(task.log, task.shake, spec.seed, index) : task.log;
    const start = { index, batchPlan: ONE_BATCH, jobs, recording: isExact ? Recording.jobs : Recording.none };
    const stream = snapshot ? JobStream.restore(kernel, spec, snapshot) : JobStream.start(kernel, spec, start, log);
    const times = isExact ? recordTimes(kernel, jobs) : undefined;
    // Only a task of one replication of a model is ever resumed.
    await runToEnd(stream, task.mostJobs, pacer, task.count === 1 && !log);
    report.rows.push(stream.rows(1));
    if (times) report.exact = exactByGroup([times.wait, times.response], log?.group, spec.groups);
    else report.histograms.push(stream.histograms(0, 1));
  }
  return report;
}
