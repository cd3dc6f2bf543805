// Utilization of overloaded meshes in %, against an independent simulation of the same rules.
import { describe, expect, test } from "vitest";
import { resultsOf } from "./harness.js";

const effort = Number(process.env.PARSCHED_EFFORT ?? 1);

/** Each expected figure is a mean of `theirRuns` runs, so it has an error of its own. Four standard errors are allowed. */
async function expectUtilizations(cells, workload, jobs, theirRuns, expected) {
  const replications = (theirRuns > 20 ? 40 : 12) * effort;
  const found = [];
  for (const [i, [machine, policy]] of cells.entries()) {
    const [{ metrics }] = await resultsOf({ machine, workload, policies: [policy], run: { jobs, replications } });
    const { mean, ci } = metrics.utilization;
    const error = ((100 * (ci[1] - ci[0])) / 4) * Math.sqrt(1 + replications / theirRuns);
    found.push(100 * mean);
    expect.soft(error).toBeLessThan(1.5);
    expect
      .soft(Math.abs(100 * mean - expected[i]), `${policy} on ${JSON.stringify(machine)}: ${100 * mean}`)
      .toBeLessThan(4 * error + 0.05);
  }
  if (effort > 1) console.log(found.map((each, i) => `${each.toFixed(1)} (${expected[i]})`).join(", "));
  return found;
}

const runtime = { distribution: "exponential", mean: 1 };
const listOf = (most, weight) => {
  const values = Array.from({ length: most }, (_, i) => i + 1);
  return { distribution: "weighted", values, weights: values.map(weight) };
};

describe("the fragmentation experiment of Lo et al. 1997", () => {
  const inRanges = (numerators, chances) =>
    listOf(32, (side) => {
      const i = numerators.findIndex((top) => side <= top);
      return chances[i] / (numerators[i] - (numerators[i - 1] ?? 0));
    });
  const beyond = (side) => (side === 1 ? 1 : side > 32 ? 0 : Math.exp(-side / 16));
  const cells = [
    { allocator: "paging" },
    { allocator: "first-fit" },
    { allocator: "best-fit" },
    { allocator: "frame-sliding" },
    { allocator: "frame-sliding", rows: "restart" },
  ].map((settings) => [{ mesh: [32, 32], ...settings }, "fcfs"]);

  test.each([
    ["uniform", { distribution: "uniform", min: 1, max: 32 }, [72.5, 45.7, 45.9, 40.0, 42.1]],
    ["exponential", listOf(32, (side) => beyond(side) - beyond(side + 1)), [68.7, 41.7, 41.7, 35.3, 37.7]],
    ["increasing", inRanges([16, 24, 28, 32], [0.2, 0.2, 0.2, 0.4]), [70.1, 60.6, 60.6, 58.3, 59.2]],
    ["decreasing", inRanges([4, 8, 16, 32], [0.4, 0.2, 0.2, 0.2]), [77.2, 39.0, 39.3, 30.1, 32.8]],
  ])("%s sides", async (_, side, expected) => {
    const workload = { model: "custom", arrivals: { ...runtime, mean: 0.1 }, runtime, width: side, height: side };
    await expectUtilizations(cells, workload, 1000, 100, expected);
  });
});

describe("the experiments of Lo et al. 1998", () => {
  const cellsOn = (mesh, shape) => [
    [{ mesh }, "scan-up"],
    [{ mesh }, "fcfs"],
    ...["scan-up", "fcfs"].flatMap((policy) =>
      ["first-fit", "frame-sliding"].map((allocator) => [{ mesh, allocator, shape }, policy]),
    ),
  ];

  test.each([
    [undefined, "least-area", [78.2, 76.0, 54.0, 50.3, 46.7, 43.4]],
    [0.517, "least-area", [84.3, 75.3, 62.6, 59.0, 50.8, 47.6]],
    [1, "least-area", [96.6, 75.1, 94.8, 94.7, 65.5, 62.7]],
    [1, "near-square", [96.6, 75.1, 69.4, 69.2, 49.0, 46.4]],
  ])("with powerOfTwo %s and the %s rule", async (powerOfTwo, shape, expected) => {
    const workload = {
      model: "custom",
      load: 1,
      runtime,
      size: listOf(1024, (size) => Math.exp(-size / 220)),
      powerOfTwo,
    };
    await expectUtilizations(cellsOn([32, 32], shape), workload, 10_000, 3, expected);
  });

  test.each([
    [{ model: "naive1" }, [75.5, 72.3, 53.0, 47.5, 47.2, 41.7]],
    [{ model: "naive2" }, [82.7, 75.8, 51.8, 43.2, 42.5, 33.6]],
    [{ model: "downey97", variant: "rigid" }, [75.0, 67.8, 55.1, 52.0, 40.0, 34.8]],
    [{ model: "feitelson96" }, [74.4, 63.3, 61.3, 58.7, 40.0, 33.4]],
  ])("the ranking under %j", async (workload, expected) => {
    await expectUtilizations(cellsOn([16, 22]), { ...workload, load: 1 }, 10_000, 5, expected);
  });
});
