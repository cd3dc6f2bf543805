import { describe, expect, test } from "vitest";
import { drawJobs } from "../../src/engines/jobs/draw.js";
import { JobStream } from "../../src/engines/jobs/job-stream.js";
import { definePolicy, run } from "../../src/index.js";
import { Kernel } from "../../src/kernel/kernel.js";
import { tableOf } from "../../src/report/table.js";
import { planRun } from "../../src/run/plan.js";
import { corrector, folded, varianceShare } from "../../src/stats/control-variates.js";
import { meanOf } from "../../src/stats/interval.js";
import { builds } from "../kernel/harness.js";

const CV = 12;
const twoStages = { distribution: "hyperexponential", mean: 1, cv: CV };
const oneServer = (runtime = twoStages, more = {}) => ({
  machine: { processors: 1 },
  workload: { model: "custom", load: 0.7, runtime, ...more },
});
const wide = {
  workload: { model: "custom", load: 0.7, runtime: twoStages, size: { distribution: "uniform", min: 1, max: 32 } },
};
const FIXED = { jobs: 1e6, reduceVariance: true };

const resultsOf = async (scenario, options) => (await run(scenario, { workers: 1, ...options })).results;
const cellOf = async (scenario) => (await planRun(scenario, builds.release, {})).cells[0];
const width = ({ ci }) => ci[1] - ci[0];

function expectWithin({ mean, ci }, truth) {
  // Twice a 95% interval, so that no seed fails by chance.
  expect(Math.abs(mean - truth)).toBeLessThan(ci[1] - ci[0]);
}

describe("controls", () => {
  const noise = Array.from({ length: 120 }, (_, i) => [Math.sin(i * i) + 0.3, Math.cos(7 * i * i)]);
  const sampleOf = (values) => ({ numerators: values.map((each) => 2 * each), denominators: values.map(() => 2) });

  test("that explain everything leave the true mean, though two are the same and one is always 0", () => {
    const sample = sampleOf(noise.map(([a, b]) => 5 + 3 * a - b));
    const corrected = corrector(
      noise.map(([a, b]) => [a, b, a, 0]),
      30,
    )(sample);
    expect(meanOf(sample)).toBeGreaterThan(5.5);
    expect(meanOf(corrected)).toBeCloseTo(5, 4);
    expect(varianceShare(folded(corrected, 30), folded(sample, 30))).toBeLessThan(1e-8);
  });

  test("of a fold get their slopes from the other folds alone", () => {
    const values = noise.map(([a]) => a);
    const [usual, wild] = [values, values.with(0, 1000)].map((each) => corrector(noise, 30)(sampleOf(each)).numerators);
    expect(wild[1]).toBeCloseTo(usual[1], 9);
    expect(wild[4]).not.toBeCloseTo(usual[4], 1);
  });
});

describe("a model whose long jobs are drawn apart is the same model", () => {
  const JOBS = 2 ** 21;
  test.each([
    twoStages,
    { ...twoStages, max: 300 },
    { distribution: "bounded-pareto", shape: 1.1, min: 1, max: 5000 },
    { distribution: "lognormal", mean: 1, cv: 30, max: 2000 },
    { distribution: "weibull", mean: 1, cv: 9 },
    { distribution: "gamma", mean: 1, cv: 9 },
  ])("%j", async (runtime) => {
    const { spec, workload } = await cellOf({ ...oneServer(runtime), policies: ["fcfs"] });
    expect(spec.workload.call).toBe("withLongJobs");
    const mean = workload.meanRuntime;
    const bounds = [0.1, 3, 20, 60, 120, 250].map((each) => each * mean);
    const counts = bounds.map(() => 0);
    for (const block of drawJobs(new Kernel(await builds.release.kernel()), spec.workload, 1, JOBS))
      for (const time of block.runtime) for (let i = 0; time > bounds[i]; i++) counts[i]++;
    for (const [i, bound] of bounds.entries()) {
      const expected = JOBS * (1 - workload.model.partialDemand(0, bound));
      expect(Math.abs(counts[i] - expected), `above ${bound}`).toBeLessThan(4.5 * Math.sqrt(expected) + 1e-6);
    }
  });
});

test.each([
  ["asp", { model: "chiang94", cv: CV }],
  ["sdf", { model: "chiang94", cv: CV, correlated: true }],
  ["savg", { ...wide.workload, beta: 20 }],
])("the controls of %s have mean 0", async (policy, workload) => {
  const { spec } = await cellOf({ workload, policies: [policy] });
  const boundaries = Array.from({ length: 201 }, (_, i) => 20_000 * i);
  const start = { index: 0, batchPlan: { boundaries, histogramPeriods: [0] }, jobs: boundaries.at(-1) };
  const stream = JobStream.start(new Kernel(await builds.release.kernel()), spec, start);
  stream.advance(Infinity, 1e9);
  const rows = stream.controls(200);
  const scores = rows[0].map(
    (_, j) => rows.reduce((sum, row) => sum + row[j], 0) / Math.hypot(...rows.map((row) => row[j])),
  );
  expect(scores.filter(Number.isFinite).length).toBeGreaterThanOrEqual(9);
  expect(scores.filter((score) => Math.abs(score) > 3.5)).toEqual([]);
});

describe("on one server, with a narrower interval than the plain estimator's", () => {
  const inOrder = 1 + (0.7 * (1 + CV * CV)) / 0.6;
  test.each([
    ["fcfs", "multi-fidelity", inOrder],
    ["asp", "controls", inOrder],
  ])("%s finds the exact response by %s", async (policy, estimator, truth) => {
    const sweep = { "run.reduceVariance": [true, false] };
    const [reduced, plain] = await resultsOf({ ...oneServer(), policies: [policy], run: { jobs: 2e6 }, sweep });
    expect([reduced.estimator, reduced.jobs, plain.estimator, plain.worthJobs]).toEqual([
      estimator,
      2e6,
      "plain",
      undefined,
    ]);
    expect(reduced.worthJobs).toBeGreaterThan(4 * reduced.jobs);
    expectWithin(reduced.metrics.response, truth);
    expectWithin(reduced.metrics.utilization, 0.7);
    expect(width(reduced.metrics.response)).toBeLessThan(width(plain.metrics.response) / 2);
  });
});

describe("the estimator", () => {
  const chosen = async (scenario, policy, settings) =>
    (await resultsOf({ ...scenario, policies: [policy], run: settings }))[0].estimator;
  const bursty = oneServer(twoStages, { arrivals: { distribution: "gamma", cv: 2 } });
  const mine = definePolicy({
    name: "mine",
    schedule(view) {
      while (view.queue.length > 0 && view.fits(view.queue[0])) view.start(view.queue[0]);
    },
  });

  test.each([
    ["to a precision", oneServer(), { precision: 0.2 }, "multi-fidelity"],
    ["to a precision, if told not to", oneServer(), { precision: 0.3, reduceVariance: false }, "plain"],
    ["of a fixed length", oneServer(), { jobs: 1e6 }, "plain"],
    ["too short for an interval", oneServer(), { jobs: 1e5, reduceVariance: true }, "plain"],
    ["at a low C_v", oneServer({ ...twoStages, cv: 5 }), { precision: 0.2 }, "plain"],
    ["whose arrivals are not Poisson", bursty, FIXED, "plain"],
  ])("of a run %s", async (_, scenario, settings, estimator) =>
    expect(await chosen(scenario, "fcfs", settings)).toBe(estimator),
  );

  test("of a user's scheduler is plain, on the jobs that the other policies see", async () => {
    const scenario = { ...oneServer(), policies: ["fcfs", "asp", mine] };
    const { cells } = await planRun(scenario, builds.release, {});
    const kernel = new Kernel(await builds.release.kernel());
    const drawn = cells.map(({ spec }) =>
      Array.from(drawJobs(kernel, spec.workload, 1, 2000), (block) => [...block.runtime]),
    );
    expect(drawn.slice(1)).toEqual([drawn[0], drawn[0]]);
    expect(cells.map(({ design, spec }) => Boolean(design.coarse ?? spec.hasControls))).toEqual([true, true, false]);
  });

  test.each([
    [{ ...oneServer(), run: { reduceVariance: true, method: "regenerative" } }, /works on batch means/],
    [{ ...oneServer(), run: { reduceVariance: true, jobs: 9, replications: 9 } }, /applies to a steady run/],
  ])("cannot be asked for where it has no meaning", (scenario, message) =>
    expect(resultsOf({ ...scenario, policies: ["fcfs"] })).rejects.toThrow(message),
  );
});

test("reduced results have ratios, groups and a note, and the same bits on workers and while watched", async () => {
  const scenario = {
    ...wide,
    policies: ["fcfs", "easy", "sdf"],
    baseline: "easy",
    run: { precision: 0.2, sizeClasses: [8] },
  };
  const report = await run(scenario, { workers: 1 });
  expect(await resultsOf(scenario, { workers: 2, onProgress: () => {} })).toEqual(report.results);
  const [fcfs, easy, sdf] = report.results;
  expect([fcfs, easy, sdf].map(({ estimator }) => estimator)).toEqual(["multi-fidelity", "multi-fidelity", "controls"]);
  expect(fcfs.metrics.response.ratio.ci[0]).toBeGreaterThan(1.5);
  expect(fcfs.groups.map(({ metrics }) => metrics.wait.ci.length)).toEqual([2, 2]);
  expect(tableOf(report)).toMatch(
    /Variance was reduced in 3 cells \(multi-fidelity and controls\): .* jobs are worth about/,
  );
});

describe("a lognormal with C_v 10", () => {
  const lognormal = { distribution: "lognormal", mean: 1, cv: 10 };

  test("has no mean in reach, says what is, and gives utilization its interval", async () => {
    const scenario = { ...oneServer(lognormal), policies: ["fcfs"] };
    const [{ status, reason, metrics }] = await resultsOf({ ...scenario, run: { jobs: 5e6 } });
    expect([status, metrics.response.ci]).toEqual(["too-short", undefined]);
    expect(reason).toMatch(/out of reach.*percentiles, utilization.*"max"/);
    expectWithin(metrics.utilization, 0.7);
    const [bounded] = await resultsOf({ ...scenario, run: { metric: "utilization", jobs: 5e6 } });
    expect([bounded.status, bounded.metrics.response.ci, bounded.metrics.response.rare]).toEqual([
      "ok",
      undefined,
      true,
    ]);
  });

  test("cut off at a max has the mean wait of Pollaczek and Khinchine", async () => {
    const scenario = { ...oneServer({ ...lognormal, max: 100 }), policies: ["fcfs"] };
    // E[min(X, 100)] and E[min(X, 100)^2], from the normal distribution function.
    const [first, second] = [0.92217051, 20.633835];
    const [{ status, metrics, resolved }] = await resultsOf(scenario);
    expect(status).toBe("ok");
    expect(resolved.meanRuntime).toBeCloseTo(first, 6);
    expectWithin(metrics.wait, (0.7 * second) / (0.6 * first));
  });
});

test.each([
  [{ arrivals: { distribution: "exponential", max: 5 } }, /has a "max", so it needs a "mean"/],
  [
    { runtime: { ...twoStages, max: 9 }, size: { distribution: "uniform", min: 1, max: 4 }, correlation: 0.5 },
    /makes ties/,
  ],
])("a max is refused in %j", (workload, message) =>
  expect(resultsOf({ workload: { model: "custom", ...workload }, policies: ["fcfs"] })).rejects.toThrow(message),
);
