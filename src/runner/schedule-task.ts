// Runs the first stream of a cell again, and records every job.

import type { LoggedJobs } from "../kernel/job-stream.js";
import { JobStream, type Ruling, type StreamSpec } from "../kernel/job-stream.js";
import type { Kernel } from "../kernel/kernel.js";
import { Pause, Recording } from "../kernel/layout.js";
import { type JobRecords, recordJobs } from "../kernel/recorder.js";
import { ONE_BATCH, runToEnd } from "./finite-task.js";
import type { Pacer } from "./slices.js";
import { drainLimit, hasDrained } from "./steady-task.js";

export interface ScheduleTask {
  kind: "schedule";
  spec: StreamSpec;
  /** The jobs to record, by serial. */
  first: number;
  count: number;
  /** Whether more jobs follow them, as in a steady run. */
  endless: boolean;
  stretches: boolean;
  mostJobs: number;
  log?: LoggedJobs;
  snapshot?: undefined;
}

export async function runSchedule(task: ScheduleTask, kernel: Kernel, pacer: Pacer): Promise<JobRecords> {
  const { spec, first, count, endless } = task;
  const ruling: Ruling = endless ? { boundaries: [0, first, first + count], eras: [0, 0, 0] } : ONE_BATCH;
  const start = { index: 0, ruling, jobs: endless ? Infinity : count, recording: Recording.allocations };
  const stream = JobStream.start(kernel, { ...spec, regenerative: false }, start, task.log);
  const records = recordJobs(kernel, first, count, task.stretches);
  if (!endless) await runToEnd(stream, task.mostJobs, pacer, false);
  while (endless && !hasDrained(stream, spec.groups, { edges: [1, 2], first: 1, end: 2 })) {
    const pause = stream.advance(drainLimit(first + count), pacer.budget);
    if (pause === Pause.reachedArrivals || stream.gauges().population > task.mostJobs) break;
    await pacer.afterSlice(0, true);
  }
  return records;
}
