import { expect, test } from "vitest";
import { InputError } from "../../src/index.js";
import { logFile, resultsOf } from "./harness.js";

const files = logFile([
  { submit: 0, size: 1, runtime: 5 },
  { submit: 1, size: 2, runtime: 5 },
]);
const mesh = { mesh: [8, 8] };
const firstFit = { ...mesh, allocator: "first-fit" };
const sides = { model: "custom", width: 2, height: 2 };

test.each([
  ...["easy", "conservative", "asp", "static:size=4", "two-level:quantum=5", "eq"].map((policy) => [
    [policy.split(":")[0], "first-fit"],
    { machine: firstFit, policy },
  ]),
  [["easy++", "buddy"], { machine: { hypercube: 4 }, policy: "easy++" }],
  [["easy++", "chiang94"], { policy: "easy++" }],
  [["easy++", "log.csv"], { policy: "easy++", machine: { processors: 4 }, workload: { trace: "log.csv" } }],
  [["first-fit", "100 processors"], { machine: { allocator: "first-fit" } }],
  [["best-fit", "hypercube"], { machine: { hypercube: 3, allocator: "best-fit" } }],
  [["buddy", "8x8 mesh"], { machine: { ...mesh, allocator: "buddy" } }],
  [["mesh", "hypercube"], { machine: { ...mesh, hypercube: 6 } }],
  [["processors", "mesh"], { machine: { ...mesh, processors: 65 } }],
  [["rows", "first-fit"], { machine: { ...firstFit, rows: "restart" } }],
  [["shape", "paging"], { machine: { ...mesh, shape: "near-square" } }],
  [["static", "100 processors"], { policy: "static:size=101" }],
  [["two-level", "100 processors"], { policy: "two-level:reserved=100" }],
  [["two-level", "no second partition"], { policy: "two-level", machine: { processors: 1 } }],
  [["two-level", "custom"], { policy: "two-level", workload: { model: "custom", runtime: 5 } }],
  [["two-level", "chiang94"], { policy: "two-level", workload: { model: "chiang94", cv: 1 } }],
  [["max", "fcfs"], { policy: "fcfs:max=3" }],
  [["backfill", "fpfs"], { policy: "fpfs:backfill=shortest" }],
  [["beta", "downey97"], { workload: { model: "downey97", beta: 5 } }],
  [["cv", "lublin99"], { workload: { model: "lublin99", cv: 5 } }],
  [["powerOfTwo", "naive1"], { workload: { model: "naive1", powerOfTwo: 1 } }],
  [["naive1", "100 processors"], { workload: { model: "naive1" }, machine: { processors: 100 } }],
  [["lublin99", "16 processors"], { workload: { model: "lublin99" }, machine: { processors: 8 } }],
  [["meanParallelism", "100 processors"], { workload: { model: "chiang94", meanParallelism: 101 } }],
  [["cv 5", "workload.p"], { workload: { model: "chiang94", p: 0.5 } }],
  [["width", "128 processors"], { workload: sides }],
  [["width", "size"], { workload: { ...sides, size: 4 }, machine: mesh }],
  [["width", "correlation"], { workload: { ...sides, correlation: 1 }, machine: mesh }],
  [["width", "height"], { workload: { model: "custom", width: 2 }, machine: mesh }],
  [["correlation", "runtime"], { workload: { model: "custom", runtime: 5, correlation: 1 } }],
  [["correlation", "size"], { workload: { model: "custom", size: 4, correlation: 1 } }],
  [["powerOfTwo", "2 processors"], { workload: { model: "custom", powerOfTwo: 0.5 }, machine: { processors: 2 } }],
  [
    ["arrivals", "limit of 1000"],
    { workload: { model: "custom", arrivals: { distribution: "weighted", values: [0, 1], weights: [1e18, 1] } } },
  ],
  [["load", "arrivals"], { workload: { model: "custom", arrivals: 0, load: 0.5 } }],
  [["cv", "shape"], { workload: { model: "custom", runtime: { distribution: "gamma", mean: 1, cv: 1, shape: 1 } } }],
  [["externalFragmentation", "mesh"], { run: { metric: "externalFragmentation" } }],
  [["regenerative", "lublin99"], { workload: { model: "lublin99" }, run: { method: "regenerative" } }],
])("%j are refused together", async (parts, { machine, workload = { model: "chiang94" }, policy = "fcfs", run }) => {
  const error = await resultsOf({ machine, workload, policies: [policy], run: { jobs: 100, ...run } }, { files }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  for (const part of parts) expect(error.message).toContain(part);
});

test.each(["2h", { distribution: "uniform", min: 1, max: "1m" }, { distribution: "weighted", values: [1, "1m"] }])(
  "a size of %j is not read as seconds",
  (size) =>
    expect(resultsOf({ workload: { model: "custom", size }, policies: ["fcfs"], run: { jobs: 100 } })).rejects.toThrow(
      /workload\.size.* must be .*number/,
    ),
);
