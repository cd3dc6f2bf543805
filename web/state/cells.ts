import { pointText } from "../../src/charts/figures.js";
import { plain } from "../../src/report/figures.js";
import type { Expansion } from "../../src/scenario/expand.js";
import type { Scenario } from "../../src/scenario/types.js";

/** Of either engine. */
export type Cell = Expansion["cells"][number];

/** More jobs than this make a chart slow to move. */
export const MOST_JOBS_DRAWN = 250_000;

export function cellName(policy: string, point: Cell["point"]): string {
  return [plain(policy), pointText(point)].filter(Boolean).join(" · ");
}

export function logOf({ workload }: Cell): string | undefined {
  return workload.model ? undefined : workload.values.trace;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** One cell as a scenario of its own. A model gives so many jobs to an empty machine, so that every job is seen. */
export function scenarioOfCell(cell: Cell, jobs: number): Scenario {
  const { machine, workload, policy, run } = cell;
  const length = workload.model
    ? { jobs: "mixture" in cell ? run.jobs : jobs, replications: 1 }
    : { jobs: Math.min(run.jobs ?? Infinity, MOST_JOBS_DRAWN) };
  return {
    machine: machine as Scenario["machine"],
    workload: workload.values,
    policies: [{ ...policy.parameters, name: policy.entry.name, label: policy.label }],
    run: { ...length, seed: run.seed, maxMemory: run.maxMemory },
  };
}
