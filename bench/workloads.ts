// The yardstick's workloads, as its header gives them.
import type { Scenario } from "../src/index.js";

export const chiang: Scenario["workload"] = { model: "chiang94", cv: 30, load: 0.7 };

/** For 128 processors. */
export function rigid(cv: number, load?: number): Scenario["workload"] {
  return {
    model: "custom",
    load,
    runtime: { distribution: "hyperexponential", mean: 100, cv },
    size: { distribution: "uniform", min: 1, max: 32 },
  };
}

/** Exactly so many jobs, with no warm-up beside them. */
export function counting(jobs: number): Scenario["run"] {
  return { jobs, warmup: 0 };
}
