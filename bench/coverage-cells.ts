// The cells of the coverage study, and how often their intervals hold the truth.

import { rigid } from "../src/benchmark/workloads.js";
import { type Report, run, type Scenario } from "../src/index.js";

export interface System {
  name: string;
  scenario(cv: number, load: number): Pick<Scenario, "machine" | "workload" | "policies">;
  /** The true mean response, where theory gives it. */
  exact?(cv: number, load: number): number;
}

function oneServer(policy: string): System["scenario"] {
  return (cv, load) => ({
    machine: { processors: 1 },
    workload: { model: "custom", load, runtime: { distribution: "hyperexponential", mean: 1, cv } },
    policies: [policy],
  });
}

export const systems = {
  fcfs: {
    name: "one server, fcfs",
    scenario: oneServer("fcfs"),
    exact: (cv, load) => 1 + (load * (1 + cv * cv)) / (2 * (1 - load)),
  },
  eq: { name: "one server, eq", scenario: oneServer("eq"), exact: (_, load) => 1 / (1 - load) },
  asp: {
    name: "chiang94, asp:max=20",
    scenario: (cv, load) => ({ workload: { model: "chiang94", cv, load }, policies: ["asp:max=20"] }),
  },
  easy: { name: "128 processors, easy", scenario: (cv, load) => ({ workload: rigid(cv, load), policies: ["easy"] }) },
  strict: { name: "128 processors, fcfs", scenario: (cv, load) => ({ workload: rigid(cv, load), policies: ["fcfs"] }) },
} satisfies Record<string, System>;

export interface CoverageCell {
  system: System;
  cv: number;
  load: number;
  /** "shortest" is the fewest jobs for which parsched gives an interval at all: the hardest case. */
  length: "shortest" | Scenario["run"];
  seeds: number;
}

export interface Coverage {
  truth: number;
  /** The mean number of jobs in a run. */
  jobs: number;
  ok: number;
  held: number;
  saturated: number;
}

/** Far from the seeds of the runs that are judged. */
const REFERENCE_SEED = 1_000_000;
/** A reference run is this many times as long as a judged one, so its own error costs about 0.1 points of coverage. */
const REFERENCE_LENGTH = 100;

export async function coverageOf(
  { system, cv, load, length, seeds }: CoverageCell,
  workers?: number,
): Promise<Coverage> {
  const scenario = system.scenario(cv, load);
  const go = async (more: Partial<Scenario>): Promise<Report["results"]> =>
    (await run({ ...scenario, ...more }, { workers })).results;
  const settings =
    length === "shortest" ? { jobs: (await go({ run: { jobs: 100, streams: 8 } }))[0].jobsNeeded, streams: 8 } : length;
  const results = await go({ run: settings, sweep: { "run.seed": Array.from({ length: seeds }, (_, i) => i + 1) } });
  const jobs = results.reduce((sum, result) => sum + result.jobs, 0) / seeds;
  const reference = async (): Promise<number> =>
    (await go({ run: { jobs: Math.round(REFERENCE_LENGTH * jobs), seed: REFERENCE_SEED } }))[0].metrics.response
      ?.mean ?? NaN;
  const truth = system.exact?.(cv, load) ?? (await reference());
  const intervals = results.flatMap(({ status, metrics }) =>
    status === "ok" && metrics.response?.ci ? [metrics.response.ci] : [],
  );
  return {
    truth,
    jobs,
    ok: intervals.length,
    held: intervals.filter(([low, high]) => low <= truth && truth <= high).length,
    saturated: results.filter((result) => result.status === "saturated").length,
  };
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
