// A schedule, made ready to be drawn.
import type { Blocks } from "../../src/charts/gantt.js";
import { coverOf, type Steps } from "../../src/charts/steps.js";
import type { Schedule } from "../../src/results/schedule.js";

export type ScheduledJobs = Omit<Schedule, "source" | "nodes" | "stretches" | "busy">;

/** A run as the page draws it. Its times count from the first submit. */
export interface RunDetail {
  jobs: ScheduledJobs;
  isLog: boolean;
  /** When the last job ended. */
  end: number;
  /** The blocks of the Gantt chart. Their owners are places in `jobs`. */
  blocks: Blocks;
  /** On a mesh, the nodes of each job. */
  placed?: Blocks;
  waiting: Steps;
  inSystem: Steps;
  utilization: Steps;
}

function picked(column: ArrayLike<number>, places: readonly number[]): Float64Array {
  return Float64Array.from(places, (i) => column[i]);
}

/** Which nodes each job held, if it kept the same ones throughout. */
function placedBlocks({ nodes, stretches, start, end }: Schedule): Blocks | undefined {
  if (nodes.job.length === 0 || (stretches && new Set(stretches.job).size < stretches.job.length)) return undefined;
  const [owner, first, count] = [nodes.job, nodes.first, nodes.count].map((column) => Int32Array.from(column));
  return { owner, first, count, start: picked(start, nodes.job), end: picked(end, nodes.job) };
}

/** How many processors each job held, with the oldest job lowest. */
function stackedBlocks({ stretches = { job: [], start: [], end: [], processors: [] } }: Schedule): Blocks {
  const order = [...stretches.job.keys()].sort((a, b) => stretches.job[a] - stretches.job[b]);
  const [owner, start, end, count] = [stretches.job, stretches.start, stretches.end, stretches.processors].map(
    (column) => picked(column, order),
  );
  return { owner, start, end, count };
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
  const placed = placedBlocks(moved);
  const inSystem = coverOf(jobs.submit, jobs.end);
  return {
    jobs,
    isLog: source !== undefined,
    end: inSystem.time.at(-1) ?? 1,
    // Along one axis, a rectangle of a mesh would fall apart into stripes.
    blocks: placed && !jobs.machine.mesh ? placed : stackedBlocks(moved),
    placed: jobs.machine.mesh && placed,
    waiting: coverOf(jobs.submit, jobs.start),
    inSystem,
    utilization: {
      time: Float64Array.from(shifted(busy.time)),
      value: Float64Array.from(busy.processors, (processors) => processors / jobs.machine.processors),
    },
  };
}
