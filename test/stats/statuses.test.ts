import { describe, expect, test } from "vitest";
import { chanceOfAtMost, coverageOf, systems } from "../../bench/coverage-cells.js";
import { run } from "../../src/index.js";

const server = (cv, load, settings, more = {}) => ({ ...systems.fcfs.scenario(cv, load), run: settings, ...more });
const first = async (scenario) => (await run(scenario)).results[0];
const seeds = (count) => ({ sweep: { "run.seed": Array.from({ length: count }, (_, i) => i + 1) } });

describe("coverage", () => {
  test.each([
    ["at the shortest length that gets an interval", { cv: 5, load: 0.7, length: "shortest", seeds: 200 }],
    ["stopped by precision", { cv: 1, load: 0.7, length: { precision: 0.05 }, seeds: 200 }],
    ["by the regenerative method", { cv: 1, load: 0.7, length: { jobs: 5e4, method: "regenerative" }, seeds: 200 }],
  ])("holds the exact answer %s", async (_, cell) => {
    const { ok, scores } = await coverageOf({ system: systems.fcfs, ...cell }, { exactOnly: true });
    const { held } = scores.get("response");
    expect(ok).toBeGreaterThan(0.9 * cell.seeds);
    expect(held / ok).toBeGreaterThanOrEqual(0.92);
    // An interval that always holds would be too wide to be of use.
    expect(held).toBeLessThan(ok);
  });

  test("of a paired ratio, which is narrower than its parts", async () => {
    const variants = { base: {}, busier: { "workload.load": 0.72 } };
    const { results } = await run(server(1, 0.7, { jobs: 5e4 }, { ...seeds(100), variants, baseline: "base" }));
    const ratios = results.slice(100).map(({ metrics }) => metrics.response);
    const truth = 0.3 / 0.28;
    expect(ratios.filter(({ ratio }) => ratio.ci[0] <= truth && truth <= ratio.ci[1]).length).toBeGreaterThanOrEqual(
      90,
    );
    for (const { mean, ci, ratio } of ratios)
      expect(ratio.ci[1] - ratio.ci[0]).toBeLessThan((ci[1] - ci[0]) / mean / 2);
  });

  test("is judged by the binomial tail", () => {
    expect(chanceOfAtMost(1, 3, 0.5)).toBeCloseTo(0.5, 12);
    expect(chanceOfAtMost(42, 50, 0.92)).toBeCloseTo(0.0438, 3);
  });
});

describe("too-short", () => {
  test("10^5 jobs at C_v 70 get a mean, no interval, and a length that then suffices", async () => {
    const short = await first(server(70, 0.5, { jobs: 1e5 }));
    expect(short).toMatchObject({ status: "too-short", jobs: 1e5 });
    expect(short.metrics.response.mean).toBeGreaterThan(0);
    expect(short.metrics.response.ci).toBeUndefined();
    expect((await first(server(70, 0.5, { jobs: short.jobsNeeded }))).status).toBe("ok");
  });

  test("a run that reaches its cap keeps an interval that can be trusted", async () => {
    const capped = await first(server(1, 0.7, { precision: 0.001, maxJobs: 1e6 }));
    expect(capped).toMatchObject({ status: "too-short", reason: expect.stringContaining("run.maxJobs") });
    expect(capped.jobs).toBeLessThanOrEqual(1e6);
    expect(capped.metrics.response.ci).toHaveLength(2);
    expect(capped.jobsNeeded).toBeGreaterThan(5e7);
  });

  test("the cap on memory is no evidence of growth", async () => {
    const result = await first(server(30, 0.9, { jobs: 5e6, maxMemory: 1 }));
    expect(result).toMatchObject({ status: "too-short", reason: expect.stringContaining("run.maxMemory") });
  });

  test("a machine that never empties cannot use the regenerative method", async () => {
    const result = await first({ workload: { model: "custom" }, policies: ["fcfs"], run: { method: "regenerative" } });
    expect(result).toMatchObject({ status: "too-short", reason: expect.stringContaining("empties too rarely") });
  });

  test("one replication has no interval", async () => {
    const result = await first(server(1, 0.5, { jobs: 1000, replications: 1 }));
    expect(result).toMatchObject({ kind: "finite", status: "too-short", jobsNeeded: 2000 });
  });
});

describe("saturated", () => {
  test("pws at N = P and beta 70 cannot keep up at load 0.7, and eq can", async () => {
    const workload = { model: "chiang94", parallelism: "constant", meanParallelism: 100, beta: 70, load: 0.7 };
    const [pws, eq] = (await run({ workload, policies: ["pws", "eq"] })).results;
    expect(pws.status).toBe("saturated");
    expect(Object.keys(pws.metrics)).toEqual(["utilization"]);
    expect(pws.metrics.utilization.mean).toBeGreaterThan(0.98);
    expect(eq.status).toBe("ok");
  });

  test("one server at C_v 30 never is at load 0.9, and always is at 1.01", async () => {
    const statuses = async (load) =>
      (await run(server(30, load, { jobs: 4e6 }, seeds(12)))).results.map((result) => result.status);
    expect(await statuses(0.9)).not.toContain("saturated");
    expect(new Set(await statuses(1.01))).toEqual(new Set(["saturated"]));
  });

  test("a finite run never is", async () => {
    expect((await first(server(1, 3, { jobs: 20_000, replications: 5 }))).status).toBe("ok");
  });
});

describe("the length of a run", () => {
  test("precision is half-width over mean, and 5% by default", async () => {
    for (const [settings, precision] of [
      [{}, 0.05],
      [{ precision: 0.01 }, 0.01],
    ]) {
      const { mean, ci } = (await first(server(3, 0.6, settings))).metrics.response;
      expect((ci[1] - ci[0]) / 2 / mean).toBeLessThanOrEqual(precision);
      expect((ci[1] - ci[0]) / 2 / mean).toBeGreaterThan(precision / 3);
    }
  });

  test("the warm-up grows with the run, unless it is set", async () => {
    expect(await first(server(1, 0.5, { jobs: 150_000 }))).toMatchObject({ jobs: 150_000, warmup: 10_000 });
    expect(await first(server(1, 0.5, { jobs: 100_003, warmup: 77, streams: 4 }))).toMatchObject({
      jobs: 100_003,
      warmup: 77,
    });
    const precise = await first(server(1, 0.5, { precision: 0.005 }));
    expect(precise.warmup * 15).toBe(precise.jobs);
  });

  test("cells of different lengths are compared on the jobs they share", async () => {
    const variants = { quick: { "run.precision": 0.05 }, long: { "run.precision": 0.005 } };
    const [quick, long] = (await run(server(1, 0.5, {}, { variants, baseline: "quick" }))).results;
    expect(long.jobs).toBeGreaterThan(quick.jobs);
    expect(long.metrics.response.ratio).toEqual({ mean: 1, ci: [1, 1] });
  });
});

test("the sustainable load of one server is where 1 / (1 - load) meets the bound", async () => {
  const { sustainableLoad, slowdownRatio } = (await first(server(1, 0.5, { sustainable: 6.9, precision: 0.02 })))
    .metrics;
  expect(sustainableLoad.mean).toBe(0.85);
  expect(sustainableLoad.ci[0]).toBeLessThanOrEqual(1 - 1 / 6.9);
  expect(sustainableLoad.ci[1]).toBeGreaterThanOrEqual(1 - 1 / 6.9);
  expect(slowdownRatio.mean).toBeLessThanOrEqual(6.9);
});

test("a log that is shaken gets an interval around its one outcome", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => `${100 * i},${50 + ((i * 37) % 400)},${1 + ((i * 7) % 5)}`);
  const files = { log: new Blob([`submit,runtime,size\n${rows.join("\n")}\n`]) };
  const replay = async (settings) =>
    (
      await run(
        { workload: { trace: "log" }, machine: { processors: 10 }, policies: ["easy"], run: settings },
        { files },
      )
    ).results[0];
  const [once, shaken, still] = await Promise.all(
    [{}, { replications: 10 }, { replications: 3, shake: 0 }].map(replay),
  );
  expect(once.metrics.wait.ci).toBeUndefined();
  expect(shaken).toMatchObject({ kind: "replay", status: "ok", jobs: 30_000 });
  expect(shaken.metrics.wait.ci[0]).toBeLessThan(shaken.metrics.wait.ci[1]);
  expect(still.metrics.wait.mean).toBeCloseTo(once.metrics.wait.mean, 9);
});
