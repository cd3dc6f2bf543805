import { expect, test } from "vitest";
import { compareWith, parseBenchmark } from "../../src/benchmark/comparison.js";
import { inTurns, pairedRatio, roundsWithin, spreadOf } from "../../src/benchmark/rounds.js";
import { scenarioSuite, standardSuite } from "../../src/benchmark/suites.js";
import { benchmarkText } from "../../src/benchmark/text.js";
import { measureThroughput, workerCounts } from "../../src/benchmark/throughput.js";
import { run } from "../../src/index.js";
import { node } from "../../src/platform/node/platform.js";
import { planRun } from "../../src/run/plan.js";

test("trials take turns, and a ratio is taken within each round", async () => {
  const order = [];
  const trial = (name, times) => (round) => order.push(name) && times[round];
  const [over, under] = await inTurns(3, [trial("a", [2, 30, 12]), trial("b", [1, 10, 2])]);
  expect(order.join("")).toBe("ababab");
  expect(pairedRatio(over, under)).toEqual({ median: 3, min: 2, max: 6 });
  expect(spreadOf([10, 9, 1, 2])).toEqual({ median: 5.5, min: 1, max: 10 });
});

test.each([
  [4, 6],
  [60, 3],
  [0.1, 15],
])("rounds of %s s fill 25 s with %s", async (seconds, expected) => {
  let clock = 5000;
  const rounds = roundsWithin(25, 3, 15, () => clock);
  const [outcomes] = await inTurns(rounds, [() => (clock += 1000 * seconds)]);
  expect(outcomes).toHaveLength(expected);
});

test("workers double up to the most", () => {
  expect([1, 2, 6, 8].map(workerCounts)).toEqual([[], [1, 2], [1, 2, 4, 6], [1, 2, 4, 8]]);
});

test("the standard set has one cell in each case, and one for each worker", async () => {
  const { cases, scaled } = await standardSuite(node, 4);
  expect(cases.filter(({ plan }) => plan.cells.length !== 1)).toEqual([]);
  expect(new Set(cases.map(({ name }) => name)).size).toBe(cases.length);
  expect(new Set(scaled(3).cells.map(({ key }) => key)).size).toBe(3);
});

const measured = async (scenario, options, platform = node) =>
  measureThroughput(scenarioSuite(await planRun(scenario, node, {})), platform, { workers: 1, rounds: 1, ...options });

test("each cell is a case, with the answer that a run gives and the jobs that it simulated", async () => {
  const scenario = {
    workload: { model: "lublin99" },
    policies: ["fcfs", "easy"],
    baseline: "easy",
    run: { jobs: 500, replications: 4, metric: "wait" },
  };
  const { cases, scaling } = await measured(scenario, { rounds: 3 });
  const { results } = await run(scenario);
  expect(cases.map(({ name, jobs, events, answer }) => [name, jobs, events, answer.mean])).toEqual(
    results.map(({ policy, metrics }) => [policy, 2000, 4000, metrics.wait.mean]),
  );
  const [fastest, middle, slowest] = cases[0].seconds.toSorted((a, b) => a - b);
  expect(cases[0]).toMatchObject({
    jobsPerSecond: 2000 / middle,
    eventsPerSecond: 4000 / middle,
    spread: { min: 2000 / slowest, max: 2000 / fastest },
  });
  expect(scaling).toEqual([]);
});

test("at process level the events are the kernel's", async () => {
  const steps = (repeat) => [{ repeat, steps: [{ compute: 1e-3 }, { collective: "barrier" }] }];
  const of = async (repeat) => {
    const workload = { model: "programs", jobs: [{ program: "custom", count: 2, steps: steps(repeat) }] };
    return (await measured({ workload, policies: ["gang"] })).cases[0];
  };
  const [short, long] = [await of(10), await of(100)];
  expect([short.jobs, long.jobs]).toEqual([2, 2]);
  expect(long.events / short.events).toBeGreaterThan(8);
});

test("a step of scaling uses just its number of workers, which start only once", async () => {
  let [started, busy, step] = [0, 0, ""];
  const most = {};
  const spawn = () => {
    const thread = node.spawn();
    started++;
    return {
      ...thread,
      post(message) {
        if (message.task) most[step] = Math.max(most[step] ?? 0, ++busy);
        thread.post(message);
      },
      listen: (listener) =>
        thread.listen((message) => {
          if (message.report) busy--;
          listener(message);
        }),
    };
  };
  const scenario = { workload: { model: "chiang94" }, policies: ["asp"], run: { jobs: 1e4, streams: 8 } };
  const onTrial = (name) => (step = name);
  const { scaling } = await measured(scenario, { workers: 3, rounds: 2, onTrial }, { ...node, spawn });
  expect([started, most]).toEqual([3, { "1 worker": 1, "2 workers": 2, "3 workers": 3 }]);
  expect(scaling.map(({ workers }) => workers)).toEqual([1, 2, 3]);
  expect(scaling[0].speedup).toEqual({ median: 1, min: 1, max: 1 });
});

const timed = (name, jobsPerSecond, mean = 5) => ({
  name,
  jobs: 1e6,
  jobsPerSecond,
  eventsPerSecond: 2 * jobsPerSecond,
  spread: { min: 0.9 * jobsPerSecond, max: 1.1 * jobsPerSecond },
  seconds: [1, 1, 1],
  answer: { metric: "response", mean, status: "ok", means: {} },
});
const machine = { processor: "Z80", cores: 1, system: "CP/M", runtime: "Node 20" };
const benchmarkOf = (...cases) => ({ parsched: "1.0", machine, timed: "simulation", work: "Work", cases, scaling: [] });

test("a comparison goes by name, and calls a change only beyond the spreads", () => {
  const earlier = benchmarkOf(timed("gone", 1), timed("c", 1e7), timed("b", 1e7), timed("a\x1b[2J", 1e7));
  const now = benchmarkOf(timed("a\x1b[2J", 2e7), timed("b", 1.1e7, 6), timed("c", 5e5), timed("new", 1));
  const comparison = compareWith(now, parseBenchmark(JSON.stringify(earlier), "old.json"));
  expect(comparison).toMatchObject({ onlyNow: ["new"], onlyEarlier: ["gone"], sameClock: true });
  expect(benchmarkText(now, comparison)).toContain(`
a [2J       10.0 M      20.0 M    2.00   faster         same
b           10.0 M      11.0 M    1.10  unclear  was 5.00000
c           10.0 M     500,000  0.0500   slower         same
`);
  expect(compareWith({ ...now, timed: "process" }, parseBenchmark(JSON.stringify(now), "f")).sameClock).toBe(false);
});

test("a busy computer is named", () => {
  const text = (cpuShare) => benchmarkText({ ...benchmarkOf(timed("a", 1)), cpuShare });
  expect(text(0.5)).toContain("got 50% of a core");
  expect(text(0.99)).not.toContain("busy");
});

test.each([
  ["", "file is empty"],
  ["Case  Jobs/s", "is not JSON"],
  ["null", "no list of cases"],
  ['{"results": []}', "no list of cases"],
  ['{"cases": [{"name": "a", "jobsPerSecond": 1}, {"name": "b"}]}', "cases[1] needs"],
  ['{"version": 2, "cases": []}', "a later release"],
])("a stored benchmark %j is refused", (text, message) => {
  expect(() => parseBenchmark(text, "old.json")).toThrow(message);
});
