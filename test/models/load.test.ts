import { expect, test } from "vitest";
import { run } from "../../src/index.js";

const size = { distribution: "log-uniform", min: 1, max: 300 };
const runtime = { distribution: "lognormal", mean: 50, cv: 2 };

test.each([
  [{ model: "chiang94", cv: 2 }],
  [{ model: "chiang94", cv: 2, correlated: true, parallelism: "two-point", beta: [{ beta: 2 }, { beta: 900 }] }],
  [{ model: "downey97" }],
  [{ model: "downey97", variant: "rigid" }],
  [{ model: "downey97", variant: "rigid" }, { processors: 1 << 20 }],
  [{ model: "feitelson96" }],
  [{ model: "feitelson96", repetitions: true }, { processors: 64 }],
  [{ model: "naive1" }],
  [{ model: "naive2" }, { mesh: [5, 40] }],
  [{ model: "lublin99" }],
  [{ model: "lublin99", jobTypes: "both" }, { processors: 100 }],
  [{ model: "lublin99", jobTypes: "batch" }, { processors: 16 }],
  [{ model: "lublin99" }, { processors: 100_000 }],
  [{ model: "custom", size, runtime, arrivals: { distribution: "hyperexponential", cv: 4 } }],
  [{ model: "custom", size, runtime, arrivals: { distribution: "uniform", min: 1, max: 9 } }],
  [{ model: "custom", size, runtime, powerOfTwo: 0.9, correlation: 0.5 }],
  [{ model: "custom", size, runtime, powerOfTwo: 0.1, correlation: -1 }],
  [{ model: "custom", size: { distribution: "exponential", mean: 3e6 } }, { processors: 1 << 24 }],
  [{ model: "custom", width: size, height: 3 }, { mesh: [30, 8] }],
])("%j on %j brings the load that is asked for", async (workload, machine) => {
  // Busy time is demand on partitions of one processor, and size x runtime on equal shares with linear speedup.
  const byDemand = workload.model === "chiang94" || (workload.model === "downey97" && !workload.variant);
  const scenario = { machine, workload: { ...workload, load: 0.2 }, policies: [byDemand ? "static:size=1" : "eq"] };
  const { results } = await run(
    { ...scenario, run: { jobs: workload.model === "lublin99" || workload.repetitions ? 1e5 : 5e4, replications: 20 } },
    { workers: 1 },
  );
  const { mean, ci } = results[0].metrics.utilization;
  expect(results[0].resolved.load).toBe(0.2);
  expect(ci[1] - ci[0]).toBeLessThan(0.012);
  expect(Math.abs(mean - 0.2)).toBeLessThan(ci[1] - ci[0]);
});
