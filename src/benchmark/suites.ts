// What a benchmark runs: the standard set, or the cells of a scenario.
import { counted } from "../base/counted.js";
import type { Platform } from "../platform/platform.js";
import { cellName } from "../results/result.js";
import { planRun, type RunPlan } from "../run/plan.js";
import type { Scenario } from "../scenario/types.js";
import { counting, rigid, YARDSTICK_CASES, type YardstickCase } from "./workloads.js";

export interface Suite {
  /** The work, in words. */
  work: string;
  /** Each plan has one cell. */
  cases: { name: string; plan: RunPlan }[];
  /** The work that is timed on so many workers. */
  scaled(workers: number): RunPlan;
  scaledWork: string;
}

function shared({ name, scenario }: YardstickCase, jobs: number): [string, Scenario] {
  return [name, scenario(jobs)];
}

/**
 * A case for each part of the kernel, each some tenths of a second long. The lengths are fixed, so that every
 * computer gives the same answers. Stored benchmarks are matched by name: other work needs another name.
 */
const STANDARD_SET: readonly (readonly [name: string, scenario: Scenario])[] = [
  shared(YARDSTICK_CASES.asp, 8e6),
  shared(YARDSTICK_CASES.eq, 4e6),
  shared(YARDSTICK_CASES.easy, 4e6),
  shared(YARDSTICK_CASES.deepEasy, 2e6),
  ["fcfs, C_v 5", { workload: rigid(5, 0.7), policies: ["fcfs"], run: counting(8e6) }],
  ["conservative, C_v 2", { workload: rigid(2, 0.7), policies: ["conservative"], run: counting(1e6) }],
  [
    "easy, all jobs at once",
    { workload: { ...rigid(5), arrivals: 0 }, policies: ["easy"], run: { jobs: 2e5, replications: 1 } },
  ],
  [
    "first-fit, 16x22 mesh",
    {
      machine: { mesh: [16, 22], allocator: "first-fit" },
      workload: rigid(2, 0.3),
      policies: ["fcfs"],
      run: counting(1e6),
    },
  ],
  [
    "spin-block, process level",
    { workload: { model: "choi03", programs: ["cg"], copies: 6 }, policies: ["spin-block"], run: { replications: 4 } },
  ],
];

/** Each worker gets a cell of its own, so that a round takes as long on many cores as on few. */
export async function standardSuite(platform: Platform, mostWorkers: number): Promise<Suite> {
  const cases: Suite["cases"] = [];
  for (const [name, scenario] of STANDARD_SET) cases.push({ name, plan: await planRun(scenario, platform, {}) });
  const seeds = Array.from({ length: mostWorkers }, (_, i) => i + 1);
  const sweep = await planRun({ ...STANDARD_SET[0][1], sweep: { "run.seed": seeds } }, platform, {});
  return {
    work: "The standard set",
    cases,
    scaled: (workers) => ({ ...sweep, cells: sweep.cells.slice(0, workers) }),
    scaledWork: `a cell of ${cases[0].name} for each`,
  };
}

/** Each cell is a case, and the workers share the whole scenario. */
export function scenarioSuite(plan: RunPlan): Suite {
  const cases = plan.cells.map((planned) => ({
    name: cellName(planned.cell.policy.label, planned.cell.point),
    plan: { ...plan, cells: [{ ...planned, cell: { ...planned.cell, baseline: undefined } }] },
  }));
  return {
    work: `A scenario of ${counted(cases.length, "cells")}`,
    cases,
    scaled: () => plan,
    scaledWork: "the whole scenario",
  };
}
