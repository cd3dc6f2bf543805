// A process-level run in the form of a job-level schedule. Its jobs may overlap on their nodes.
import type { Schedule } from "../../results/schedule.js";
import type { Timeline, TimelineJob } from "../../results/timeline.js";

/** How many nodes have a job on them, from each start and each end on. */
function busyNodes(jobs: readonly TimelineJob[]): Schedule["busy"] {
  const changes = jobs.flatMap(({ start, end, nodes }) => [
    { time: start, nodes, change: 1 },
    { time: end, nodes, change: -1 },
  ]);
  const levels = new Map<number, number>();
  const busy = new Map<number, number>();
  for (const { time, nodes, change } of changes.sort((a, b) => a.time - b.time)) {
    for (const node of nodes) {
      const level = (levels.get(node) ?? 0) + change;
      if (level > 0) levels.set(node, level);
      else levels.delete(node);
    }
    busy.set(time, levels.size);
  }
  return { time: [...busy.keys()], processors: [...busy.values()] };
}

/** A job's runtime and its estimate are its time alone, and its size is its number of processes. */
export function scheduleFrom({ policy, point, jobs, nodes: all }: Timeline): Schedule {
  const column = (key: "submit" | "start" | "end" | "alone"): Float64Array =>
    Float64Array.from(jobs, (job) => job[key]);
  const endings = new Map(jobs.map((job, i) => [job.end, i]));
  const nodes: Schedule["nodes"] = { job: [], first: [], count: [] };
  for (const [i, job] of jobs.entries()) {
    for (const [k, node] of job.nodes.entries()) {
      if (node === job.nodes[k - 1] + 1) nodes.count[nodes.count.length - 1]++;
      else {
        nodes.job.push(i);
        nodes.first.push(node);
        nodes.count.push(1);
      }
    }
  }
  return {
    policy,
    point,
    machine: { processors: all.length },
    id: Float64Array.from(jobs, (_, i) => i + 1),
    program: jobs.map((job) => job.name),
    submit: column("submit"),
    start: column("start"),
    end: column("end"),
    processors: Float64Array.from(jobs, (job) => job.nodes.length),
    runtime: column("alone"),
    estimate: column("alone"),
    size: Int32Array.from(jobs, (job) => job.processes),
    backfilled: new Uint8Array(jobs.length),
    killed: new Uint8Array(jobs.length),
    waitForProcessors: Float64Array.from(jobs, (job) => job.start - job.submit),
    startedAfter: Int32Array.from(jobs, (job) => (job.start > job.submit ? (endings.get(job.start) ?? -1) : -1)),
    busy: busyNodes(jobs),
    nodes,
  };
}
