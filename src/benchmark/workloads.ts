// The workloads of the yardstick, bench/yardstick.cpp, as its header gives them.
import type { Scenario } from "../scenario/types.js";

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

/** Work that the yardstick can do too. */
export interface YardstickCase {
  name: string;
  scenario(jobs: number): Scenario;
  /** The yardstick's arguments for the same work. */
  args(jobs: number): string[];
}

function yardstickCase(policy: string, cv: number, workload: Scenario["workload"]): YardstickCase {
  return {
    name: `${policy}, C_v ${cv}`,
    scenario: (jobs) => ({ workload, policies: [policy], run: counting(jobs) }),
    args: (jobs) => [policy.split(":")[0], `${jobs}`, `${cv}`],
  };
}

export const YARDSTICK_CASES = {
  asp: yardstickCase("asp:max=20", 30, chiang),
  eq: yardstickCase("eq", 30, chiang),
  easy: yardstickCase("easy", 5, rigid(5, 0.7)),
  deepEasy: yardstickCase("easy", 30, rigid(30, 0.7)),
};

/** The length of a race with the yardstick, beside which the start of a process is small. */
export const YARDSTICK_JOBS = 5e7;
