import type { JobRecords } from "../kernel/recorder.js";
import { InputError } from "../scenario/errors.js";
import { limits, withCommas } from "../scenario/limits.js";
import { FixedLength } from "../stats/batching.js";
import type { Log } from "../traces/log.js";
import { shaken } from "../traces/transform.js";
import { mostJobsOf } from "./job-cell.js";
import type { ScheduleTask } from "./schedule-task.js";
import type { PlannedCell } from "./study.js";
import type { Executor } from "./task.js";
import { waitsForProcessors } from "./waiting.js";

/** What happened to each job of one cell, as columns in arrival order. Of several streams or replications, it is the first. */
export interface Schedule extends JobRecords {
  policy: string;
  point: Record<string, unknown>;
  machine: { processors: number; mesh?: readonly [number, number]; contiguous?: boolean };
  /** The log's own, or counted from 1. */
  id: ArrayLike<number | string>;
  /** 1 if it was stopped at its estimate or at the wall time. */
  killed: Uint8Array;
  /** The part of its wait in which too few processors were idle. For the rest of it, the policy held it back. */
  waitForProcessors: Float64Array;
  /** At process level, the name of each job. */
  program?: readonly string[];
  /** In a replay: the log, and the row of each job in it. */
  source?: { log: Log; row: Int32Array };
}

export interface ScheduleOptions {
  /** Also record the stretches of constant allocation, which differ from the jobs under eq and two-level. */
  stretches?: boolean;
  /** Record each job's nodes even on a machine that is no mesh or hypercube. */
  nodes?: boolean;
}

/** The jobs that a cell's schedule holds, by serial. It refuses a cell that has none. */
export function scheduledRange({ cell, workload, design }: PlannedCell): { first: number; count: number } {
  const { jobs, sustainable } = cell.run;
  if (sustainable)
    throw new InputError(
      "a search for the sustainable load has no single schedule. Run it again at the load that it finds.",
      ["run", "sustainable"],
    );
  if (!workload.model) return { first: 0, count: workload.jobs.submit.length };
  if (jobs === undefined)
    throw new InputError("a schedule of a model needs a length. Give --jobs, or run.jobs.", ["run"]);
  const boundaries = design ? new FixedLength(jobs, design.streams, design.warmup).cuts(0).boundaries : [0, 0, jobs];
  const [first, end] = [boundaries[1], boundaries[boundaries.length - 1]];
  if (end > limits.scheduleJobs)
    throw new InputError(`a schedule may hold at most ${withCommas(limits.scheduleJobs)} jobs. Lower run.jobs.`, [
      "run",
      "jobs",
    ]);
  return { first, count: end - first };
}

export async function recordSchedule(
  planned: PlannedCell,
  executor: Executor,
  options: ScheduleOptions,
  signal?: AbortSignal,
): Promise<Schedule> {
  const { cell, workload, kind } = planned;
  const { machine } = workload;
  const { first, count } = scheduledRange(planned);
  const withNodes = (options.nodes || machine.topology !== "flat") && cell.policy.entry.family !== "malleable";
  const spec = { ...planned.spec, allocator: withNodes ? machine.allocator.build(machine.values, machine) : null };
  const log = workload.model
    ? undefined
    : cell.run.replications
      ? shaken(workload.jobs, cell.run.shake, spec.seed, 0)
      : workload.jobs;
  const task: ScheduleTask = {
    kind: "schedule",
    spec,
    first,
    count,
    endless: kind === "steady",
    stretches: options.stretches ?? false,
    mostJobs: mostJobsOf(cell),
    log,
  };
  const records = await executor.execute({
    task,
    key: "",
    jobs: count,
    onJobs: () => {},
    signal: signal ?? new AbortController().signal,
  });

  const source = log && !workload.model ? { log: workload.log, row: log.row } : undefined;
  const id = source
    ? Array.from(source.row, (row) => source.log.id[row])
    : Float64Array.from({ length: count }, (_, i) => first + i + 1);
  return {
    ...records,
    policy: cell.policy.label,
    point: cell.point,
    machine: { processors: machine.processors, mesh: machine.mesh, contiguous: Boolean(machine.allocator.contiguous) },
    id,
    killed: log?.killed ?? new Uint8Array(count),
    waitForProcessors: waitsForProcessors(records, machine.processors),
    source,
  };
}
