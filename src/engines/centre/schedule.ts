// The schedule of a centre, with a row for each run of a job.

import {
  LOGGED_JOB_FLOATS,
  LOGGED_JOB_WIDTH,
  REQUEST_FLOATS,
  REQUEST_WIDTH,
  RUN_FLOATS,
  RUN_WIDTH,
  RunOutcome,
} from "../../kernel/abi.js";
import type { Schedule } from "../../results/schedule.js";
import { indices, sortedBy } from "../../traces/jobs.js";
import { hostListOf } from "./config/host-list.js";
import { rangesAt } from "./records.js";
import type { Replay } from "./replay.js";

const OUTCOMES = { [RunOutcome.ended]: "", [RunOutcome.nodeFailed]: "NODE_FAIL", [RunOutcome.preempted]: "PREEMPTED" };

function busyOf(start: Float64Array, end: Float64Array, cpus: Float64Array): Schedule["busy"] {
  const changes = new Map<number, number>();
  for (const [run, held] of cpus.entries()) {
    changes.set(start[run], (changes.get(start[run]) ?? 0) + held);
    changes.set(end[run], (changes.get(end[run]) ?? 0) - held);
  }
  const time = [...changes.keys()].sort((a, b) => a - b);
  const processors: number[] = [];
  for (const each of time) processors.push((processors.at(-1) ?? 0) + (changes.get(each) as number));
  return { time, processors };
}

/** `runs` and `lists` are the kernel's records. Times are Unix times, and a run's `submit` is when it became eligible. */
export function scheduleOf(
  replay: Replay,
  runs: Float64Array,
  lists: Float64Array,
  withNodes: boolean,
): Omit<Schedule, "policy" | "point"> {
  const { centre, tables, arrivals, reasons } = replay;
  const { log, first, last } = replay.jobs;
  const inOrder = (order: Int32Array, name: keyof typeof RUN_FLOATS): Float64Array =>
    Float64Array.from(order, (run) => runs[run * RUN_WIDTH + RUN_FLOATS[name]]);
  const recorded = indices(runs.length / RUN_WIDTH);
  const [times, jobs] = [inOrder(recorded, "eligible"), inOrder(recorded, "job")];
  const order = recorded.toSorted((a, b) => times[a] - times[b] || jobs[a] - jobs[b]);
  const column = (name: keyof typeof RUN_FLOATS): Float64Array => inOrder(order, name);
  const [job, submit, start, end, cpus, outcome, listAt] = (
    ["job", "eligible", "start", "end", "cpus", "outcome", "nodes"] as const
  ).map(column);
  const ofJob = (name: keyof typeof LOGGED_JOB_FLOATS): Float64Array =>
    job.map((each) => tables.jobs[each * LOGGED_JOB_WIDTH + LOGGED_JOB_FLOATS[name]]);
  const rows = Int32Array.from(job, (each) => first[arrivals[each]]);
  const kinds = Array.from(job, (each) => log.kinds[log.kind[last[arrivals[each]]]]);
  const nodes: Schedule["nodes"] = { job: [], first: [], count: [] };
  for (const run of withNodes ? sortedBy(recorded, start) : []) {
    for (const [from, to] of rangesAt(lists, listAt[run])) {
      nodes.job.push(run);
      nodes.first.push(from);
      nodes.count.push(to - from);
    }
  }
  const hostsAt = (at: number): string =>
    hostListOf(rangesAt(lists, at).flatMap(([from, to]) => centre.nodes.all.slice(from, to).map(({ name }) => name)));
  return {
    machine: { processors: centre.nodes.total((hardware) => hardware.cpus) },
    id: Array.from(rows, (row) => log.id[row]),
    submit,
    start,
    end,
    processors: cpus,
    size: Int32Array.from(kinds, ({ asked }) => asked.cpus),
    runtime: ofJob("runtime"),
    estimate: ofJob("limit"),
    backfilled: Uint8Array.from(column("backfilled")),
    killed: Uint8Array.from(outcome, (each) => Number(each !== RunOutcome.ended)),
    startedAfter: new Int32Array(order.length).fill(-1),
    waitForProcessors: column("waitForResources"),
    busy: busyOf(start, end, cpus),
    nodes,
    centre: {
      reason: Array.from(column("reason"), (reason, run) => (start[run] > submit[run] ? reasons[reason] : "")),
      user: kinds.map(({ user }) => user),
      account: kinds.map(({ account }) => account),
      partition: Array.from(
        column("request"),
        (each) => centre.partitions[tables.requests[each * REQUEST_WIDTH + REQUEST_FLOATS.partition]].name,
      ),
      qos: kinds.map(({ qos }) => qos),
      memory: column("memory"),
      gpus: column("gpus"),
      nodeList: Array.from(listAt, hostsAt),
      killedBy: Array.from(outcome, (each) => OUTCOMES[each as keyof typeof OUTCOMES]),
      recordedWait: Float64Array.from(rows, (row) =>
        Math.max(0, log.start[row] - Math.max(log.submit[row], log.eligible[row])),
      ),
    },
  };
}
