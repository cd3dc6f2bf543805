// The tasks of a centre: a replication that is tallied, and one that is recorded run by run.

import { floorLog2, twoTo } from "../../base/math/elementary.js";
import type { Task } from "../../estimators/tasks.js";
import { LOGGED_JOB_FLOATS as JOB, LOGGED_JOB_WIDTH, REQUEST_FLOATS, REQUEST_WIDTH } from "../../kernel/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { Pacer } from "../pacer.js";
import { type CentreTables, Simulation, timersOf } from "./simulation.js";

interface Replication {
  tables: CentreTables;
  seed: number;
  index: number;
}

export interface TallyTask extends Task<TallyReport>, Replication {
  kind: "tally";
  slowdownBound: number;
  /** Ways to divide the measured jobs, for the comparison with the log. Each gives every job's part. */
  divisions: { group: Int32Array; parts: number }[];
}

export interface RunsTask extends Task<{ runs: Float64Array; nodes: Float64Array }>, Replication {
  kind: "runs";
}

/** Sums over the jobs of a group. */
export interface Tally {
  jobs: number;
  wait: number;
  response: number;
  boundedSlowdown: number;
  area: number;
  areaWait: number;
  backfilled: number;
  maxWait: number;
  maxResponse: number;
  /** How many jobs had about each wait and each response. */
  waits: Map<number, number>;
  responses: Map<number, number>;
}

export interface TallyReport {
  gauges: Simulation["gauges"];
  groups: Tally[];
  /** The seconds waited for each reason, group by group. */
  reasons: Float64Array;
  /** The sum of the waits in each part of each division, and its jobs. */
  divisions: { waits: Float64Array; jobs: Float64Array }[];
  neverStarted: number;
}

/** Percentiles are exact up to 2 to this power seconds, and above that to so many bits. */
const BITS = 12;

function count(histogram: Map<number, number>, time: number): void {
  const step = time < 1 << BITS ? 1 : twoTo(floorLog2(time) + 1 - BITS);
  const bin = Math.round(time / step) * step;
  histogram.set(bin, (histogram.get(bin) ?? 0) + 1);
}

function tallied(simulation: Simulation, task: TallyTask): TallyReport {
  const { rules, requests } = task.tables;
  const sums = {
    jobs: 0,
    wait: 0,
    response: 0,
    boundedSlowdown: 0,
    area: 0,
    areaWait: 0,
    backfilled: 0,
    maxWait: 0,
    maxResponse: 0,
  };
  const groups = Array.from(
    { length: rules.groups },
    (): Tally => ({ ...sums, waits: new Map(), responses: new Map() }),
  );
  const divisions = task.divisions.map(({ parts }) => ({
    waits: new Float64Array(parts),
    jobs: new Float64Array(parts),
  }));
  const report = {
    gauges: simulation.gauges,
    groups,
    reasons: simulation.output("reasons").slice(),
    divisions,
    neverStarted: 0,
  };
  const jobs = simulation.output("jobs");
  for (let at = 0, place = -1; at < jobs.length; at += LOGGED_JOB_WIDTH) {
    if (jobs[at + JOB.group] < 0) continue;
    place++;
    if (jobs[at + JOB.start] < 0) {
      report.neverStarted++;
      continue;
    }
    const tally = groups[jobs[at + JOB.group]];
    const runtime = jobs[at + JOB.runtime];
    const wait = jobs[at + JOB.start] - jobs[at + JOB.eligible];
    const response = jobs[at + JOB.end] - jobs[at + JOB.eligible];
    const area = runtime * requests[jobs[at + JOB.request] * REQUEST_WIDTH + REQUEST_FLOATS.cpus];
    tally.jobs++;
    tally.wait += wait;
    tally.response += response;
    tally.boundedSlowdown += Math.max(1, response / Math.max(runtime, task.slowdownBound));
    tally.area += area;
    tally.areaWait += area * wait;
    tally.backfilled += jobs[at + JOB.backfilled];
    tally.maxWait = Math.max(tally.maxWait, wait);
    tally.maxResponse = Math.max(tally.maxResponse, response);
    count(tally.waits, wait);
    count(tally.responses, response);
    for (let i = 0; i < divisions.length; i++) {
      divisions[i].waits[task.divisions[i].group[place]] += wait;
      divisions[i].jobs[task.divisions[i].group[place]]++;
    }
  }
  return report;
}

export async function runCentreTask(task: TallyTask | RunsTask, kernel: Kernel, pacer: Pacer): Promise<object> {
  const { tables, seed, index, snapshot } = task;
  const simulation = snapshot
    ? Simulation.restore(kernel, snapshot)
    : Simulation.start(kernel, tables, timersOf(tables, seed, index), task.kind === "runs");
  await simulation.runToEnd(pacer);
  if (task.kind === "tally") return tallied(simulation, task);
  return { runs: simulation.output("runs").slice(), nodes: simulation.output("runNodes").slice() };
}
