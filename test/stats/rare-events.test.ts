import { describe, expect, test } from "vitest";
import { coverageOf, erlangWait, systems } from "../../bench/coverage-cells.js";
import { run } from "../../src/index.js";
import { tableOf } from "../../src/report/table.js";
import { growthForEvents, isRare, rarelyDiffer } from "../../src/stats/rare-events.js";

const servers = (load, settings, more = {}) => ({ ...systems.servers16.scenario(1, load), run: settings, ...more });
const first = async (scenario) => (await run(scenario)).results[0];

describe("a sample", () => {
  /** So many batches, of which `quiet` are at rest. */
  const sample = (batches, quiet, rest = 0) => {
    const denominators = Array.from({ length: batches }, (_, i) => 100 + i);
    return { numerators: denominators.map((jobs, i) => jobs * rest + (i < quiet ? 0 : 1 + i)), denominators };
  };

  test.each([
    [30, 1, false],
    [30, 2, true],
    [5, 0, false],
    [5, 1, true],
    [1000, 900, false],
    [1000, 910, true],
  ])("of %i batches with %i quiet ones is rare: %s", (batches, quiet, expected) => {
    for (const rest of [0, 1]) expect(isRare(sample(batches, quiet, rest))).toBe(expected);
  });

  test("can rest at any value that most batches share", () => {
    expect([30, 20, 0].map((quiet) => isRare(sample(30, quiet, 0.7)))).toEqual([true, true, false]);
  });

  test("needs a run that expects 200 events", () => {
    expect(growthForEvents(sample(30, 15))).toBeCloseTo(200 / (30 * Math.LN2), 9);
    expect(growthForEvents(sample(30, 30))).toBe(200);
  });

  test("can be common while its differences from another are rare", () => {
    const base = sample(30, 0);
    const changed = (count) => ({ ...base, numerators: base.numerators.map((sum, i) => sum + (i < count ? 0.5 : 0)) });
    expect([0, 20, 30].map((count) => rarelyDiffer(changed(count), base))).toEqual([true, true, false]);
  });
});

describe("where few jobs wait", () => {
  test("a run to a precision goes on until it has seen waits, and holds Erlang's answer", async () => {
    expect(100 * erlangWait(128, 0.7)).toBeCloseTo(0.000216, 6);
    const length = { metric: "wait", precision: 0.9 };
    const cell = { system: systems.servers16, cv: 1, load: 0.5, length, seeds: 100 };
    const { ok, scores } = await coverageOf(cell, { exactOnly: true });
    expect([ok, scores.get("wait").given]).toEqual([100, 100]);
    expect(scores.get("wait").held).toBeGreaterThanOrEqual(90);
  });

  test.each([{ jobs: 3e4 }, { jobs: 1000, replications: 10 }])("%j is too short for wait alone", async (length) => {
    const report = await run(servers(0.3, length));
    const { status, metrics } = report.results[0];
    expect(status).toBe("ok");
    expect(metrics.response.ci).toHaveLength(2);
    for (const name of ["wait", "areaWait", "boundedSlowdown", "slowdownRatio"])
      expect([metrics[name].ci, metrics[name].rare], name).toEqual([undefined, true]);
    expect(tableOf(report)).toMatch(/~0.*~ has no interval/s);
    const short = await first(servers(0.3, { ...length, metric: "wait" }));
    expect(short).toMatchObject({ status: "too-short", reason: expect.stringContaining("too rare") });
    expect(short.jobsNeeded).toBeGreaterThan(10 * short.jobs);
  });

  test("a run that sees no wait gives up long before its limit", async () => {
    const result = await first(servers(0.05, { metric: "wait", maxJobs: 1e9 }));
    expect(result).toMatchObject({ status: "too-short", metrics: { wait: { mean: 0, rare: true } } });
    expect(result.jobs).toBeLessThan(1e8);
  });

  test("a search for the sustainable load does not wait for waits", async () => {
    const scenario = { ...systems.servers128.scenario(1, 0.5), run: { sustainable: 1.001, maxJobs: 2e5 } };
    expect((await first(scenario)).metrics.sustainableLoad.ci[0]).toBeGreaterThanOrEqual(0.5);
  });

  test("two policies that never happened to differ have no interval on their ratio", async () => {
    const { results } = await run(servers(0.1, { jobs: 3e4 }, { policies: ["fcfs", "sjf"], baseline: "fcfs" }));
    expect(results.map(({ metrics }) => metrics.response.ratio)).toEqual([{ mean: 1, ci: [1, 1] }, { mean: 1 }]);
  });
});

describe("an interval of no width", () => {
  test("is given for what a policy never does", async () => {
    const scenario = servers(0.7, { metric: "wait" }, { policies: ["fcfs", "eq", "easy"], baseline: "fcfs" });
    const [fcfs, eq, easy] = (await run(scenario)).results;
    expect(eq).toMatchObject({ status: "ok", metrics: { wait: { ci: [0, 0], ratio: { ci: [0, 0] } } } });
    expect(fcfs.metrics.backfilled.ci).toEqual([0, 0]);
    expect(easy.metrics.backfilled).toEqual({ mean: 0, rare: true });
  });

  test("is given where nothing is random, and not where only the runtime is fixed", async () => {
    const fixed = (more) =>
      servers(0.1, { jobs: 3e4 }, { workload: { model: "custom", load: 0.1, runtime: 5, ...more } });
    expect(await first(fixed({ arrivals: 1 }))).toMatchObject({ status: "ok", metrics: { response: { ci: [5, 5] } } });
    expect(await first(fixed())).toMatchObject({ status: "too-short", metrics: { response: { mean: 5, rare: true } } });
  });
});
