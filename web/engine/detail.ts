// A schedule, made ready to be drawn.
import type { Blocks } from "../../src/charts/gantt.js";
import { coverOf, type Steps } from "../../src/charts/steps.js";
import type { Schedule } from "../../src/runner/schedule.js";

export type Jobs = Omit<Schedule, "source" | "nodes" | "stretches" | "busy">;

/** Its times count from the first submit. */
export interface RunDetail {
  jobs: Jobs;
  isLog: boolean;
  /** When the last job ended. */
  end: number;
  /** Their owners are places in `jobs`. */
  blocks: Blocks;
  waiting: Steps;
  inSystem: Steps;
  utilization: Steps;
}

function blocksOf({ nodes, stretches, start, end, processors }: Schedule): Blocks {
  const pick = (column: ArrayLike<number>, places: readonly number[]): Float64Array =>
    Float64Array.from(places, (i) => column[i]);
  const isReshaped = stretches !== undefined && new Set(stretches.job).size < stretches.job.length;
  if (nodes.job.length > 0 && !isReshaped) {
    const [owner, first, count] = [nodes.job, nodes.first, nodes.count].map((column) => Int32Array.from(column));
    return { owner, first, count, start: pick(start, nodes.job), end: pick(end, nodes.job) };
  }
  if (!stretches) return { owner: Int32Array.from(start.keys()), start, end, count: processors };
  const order = [...stretches.job.keys()].sort((a, b) => stretches.job[a] - stretches.job[b]);
  return {
    owner: pick(stretches.job, order),
    start: pick(stretches.start, order),
    end: pick(stretches.end, order),
    count: pick(stretches.processors, order),
  };
}

export function detailOf(schedule: Schedule): RunDetail {
  const origin = schedule.submit[0];
  const shifted = <T extends Float64Array | number[]>(times: T): T => times.map((time) => time - origin) as T;
  const { stretches: given } = schedule;
  const moved: Schedule = {
    ...schedule,
    submit: shifted(schedule.submit),
    start: shifted(schedule.start),
    end: shifted(schedule.end),
    stretches: given && { ...given, start: shifted(given.start), end: shifted(given.end) },
  };
  const { source, nodes: _nodes, stretches: _stretches, busy, ...jobs } = moved;
  const inSystem = coverOf(jobs.submit, jobs.end);
  return {
    jobs,
    isLog: source !== undefined,
    end: inSystem.time.at(-1) ?? 1,
    blocks: blocksOf(moved),
    waiting: coverOf(jobs.submit, jobs.start),
    inSystem,
    utilization: {
      time: Float64Array.from(shifted(busy.time)),
      value: Float64Array.from(busy.processors, (processors) => processors / jobs.machine.processors),
    },
  };
}
