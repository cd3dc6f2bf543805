// The cells of the coverage study, and how often their intervals hold the truth.

import { rigid } from "../src/benchmark/workloads.js";
import { type MetricName, metricNames } from "../src/catalog/metrics.js";
import { type Result, run, type Scenario } from "../src/index.js";

type Means = Partial<Record<MetricName, number>>;

export interface System {
  name: string;
  scenario(cv: number, load: number): Pick<Scenario, "machine" | "workload" | "policies">;
  /** The true means in the steady state, where theory gives them. */
  exact?(cv: number, load: number): Means;
}

function servers(processors: number, policy: string): System["scenario"] {
  return (cv, load) => ({
    machine: { processors },
    workload: { model: "custom", load, runtime: { distribution: "hyperexponential", mean: 1, cv } },
    policies: [policy],
  });
}

/** What follows from the mean wait under fcfs, where a job takes one processor and its wait does not depend on its runtime. */
function meansInOrder(processors: number, cv: number, load: number, wait: number): Means {
  const response = wait + 1;
  return {
    wait,
    response,
    slowdownRatio: response,
    areaWait: wait,
    areaResponse: response + cv * cv,
    utilization: load,
    jobsInSystem: processors * load * response,
  };
}

/** The mean wait of M/M/c by Erlang's C formula, for a mean runtime of 1. */
export function erlangWait(processors: number, load: number): number {
  let blocked = 1;
  for (let k = 1; k <= processors; k++) blocked = (processors * load * blocked) / (k + processors * load * blocked);
  return blocked / (1 - load * (1 - blocked)) / (processors * (1 - load));
}

/** Many servers make waiting rare. The exact means are those at C_v 1. */
function manyServers(processors: number): System {
  return {
    name: `${processors} servers, fcfs`,
    scenario: servers(processors, "fcfs"),
    exact: (cv, load) => (cv === 1 ? meansInOrder(processors, cv, load, erlangWait(processors, load)) : {}),
  };
}

export const systems = {
  fcfs: {
    name: "one server, fcfs",
    scenario: servers(1, "fcfs"),
    exact: (cv, load) => meansInOrder(1, cv, load, (load * (1 + cv * cv)) / (2 * (1 - load))),
  },
  eq: {
    name: "one server, eq",
    scenario: servers(1, "eq"),
    exact: (cv, load) => ({
      response: 1 / (1 - load),
      slowdownRatio: 1 / (1 - load),
      areaResponse: (1 + cv * cv) / (1 - load),
      utilization: load,
      jobsInSystem: load / (1 - load),
    }),
  },
  servers16: manyServers(16),
  servers128: manyServers(128),
  asp: {
    name: "chiang94, asp:max=20",
    scenario: (cv, load) => ({ workload: { model: "chiang94", cv, load }, policies: ["asp:max=20"] }),
  },
  easy: { name: "128 processors, easy", scenario: (cv, load) => ({ workload: rigid(cv, load), policies: ["easy"] }) },
  strict: { name: "128 processors, fcfs", scenario: (cv, load) => ({ workload: rigid(cv, load), policies: ["fcfs"] }) },
  mesh: {
    name: "16 x 8 mesh, first-fit",
    scenario: (cv, load) => ({
      machine: { mesh: [16, 8], allocator: "first-fit" },
      workload: rigid(cv, load),
      policies: ["fcfs"],
    }),
  },
  processes: {
    name: "process level, time-sharing",
    scenario: (cv, load) => ({
      machine: { preset: "transputer", network: "ring" },
      workload: { model: "programs", load, jobs: [{ program: "tree", processes: 4, cv, comm: "1ms" }] },
      policies: ["time-sharing"],
    }),
  },
} satisfies Record<string, System>;

export interface CoverageCell {
  system: System;
  cv: number;
  load: number;
  /** "shortest" is the fewest jobs for which parsched gives an interval at all: the hardest case. */
  length: "shortest" | Scenario["run"];
  seeds: number;
}

/** How many intervals were given, and how many of them held the truth. */
export interface Score {
  given: number;
  held: number;
}

export interface Coverage {
  /** The mean number of jobs in a run. */
  jobs: number;
  ok: number;
  saturated: number;
  /** Of the runs that said ok. A metric that is constant, and is said to be, has no score. */
  scores: Map<MetricName, Score>;
}

/** Far from the seeds of the runs that are judged. */
const REFERENCE_SEED = 1_000_000;
/** A reference run is this many times as long as a judged one, so its own error costs about 0.1 points of coverage. */
const REFERENCE_LENGTH = 100;

function scoreOf(results: readonly Result[], name: MetricName, truth: number): Score | undefined {
  const intervals = results.flatMap(({ metrics }) => (metrics[name]?.ci ? [metrics[name].ci] : []));
  const held = intervals.filter(([low, high]) => low <= truth && truth <= high).length;
  const isConstant = held > 0 && held === intervals.length && intervals.every(([low, high]) => low === high);
  return isConstant ? undefined : { given: intervals.length, held };
}

/** With `exactOnly` it judges only the metrics that theory gives, which spares the reference run. */
export async function coverageOf(
  { system, cv, load, length, seeds }: CoverageCell,
  { workers, exactOnly = false }: { workers?: number; exactOnly?: boolean } = {},
): Promise<Coverage> {
  const scenario = system.scenario(cv, load);
  const go = async (more: Partial<Scenario>): Promise<Result[]> =>
    (await run({ ...scenario, ...more }, { workers })).results;
  const settings =
    length === "shortest" ? { jobs: (await go({ run: { jobs: 100, streams: 8 } }))[0].jobsNeeded, streams: 8 } : length;
  const results = await go({ run: settings, sweep: { "run.seed": Array.from({ length: seeds }, (_, i) => i + 1) } });
  const jobs = results.reduce((sum, result) => sum + result.jobs, 0) / seeds;
  const longer =
    length !== "shortest" && length?.replications
      ? { ...length, replications: REFERENCE_LENGTH * length.replications }
      : { jobs: Math.round(REFERENCE_LENGTH * jobs) };
  const reference = exactOnly ? {} : (await go({ run: { ...longer, seed: REFERENCE_SEED } }))[0].metrics;
  const exact = results[0].kind === "steady" ? system.exact?.(cv, load) : undefined;
  const ok = results.filter(({ status }) => status === "ok");
  const scores = new Map<MetricName, Score>();
  for (const name of metricNames) {
    const truth = exact?.[name] ?? reference[name]?.mean;
    const score = truth === undefined ? undefined : scoreOf(ok, name, truth);
    if (score) scores.set(name, score);
  }
  return { jobs, ok: ok.length, saturated: results.filter(({ status }) => status === "saturated").length, scores };
}

/** The chance of so few hits or fewer, if each interval holds with this probability. */
export function chanceOfAtMost(hits: number, trials: number, probability: number): number {
  let term = probability ** trials;
  let above = 0;
  for (let k = trials; k > hits; k--) {
    above += term;
    term *= ((k / (trials - k + 1)) * (1 - probability)) / probability;
  }
  return 1 - above;
}
