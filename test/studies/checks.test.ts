import { describe, expect, it } from "vitest";
import { run } from "../../src/index.js";
import { above, alike, below, between, every, lower, most, saturated, some } from "../../src/studies/checks.js";
import { difference, exactly, least, ratio, unknown } from "../../src/studies/quantity.js";
import { Readings } from "../../src/studies/readings.js";

const around = (mean, margin, name = "x") => ({ name, where: [], mean, low: mean - margin, high: mean + margin });
const [yes, no, open] = [below(around(1, 0.1), 2), below(around(3, 0.1), 2), below(around(2, 0.1), 2)];

describe("a check", () => {
  it("shows enough digits to tell its interval from its limit", () => {
    expect(below(around(0.9925, 0.0091), 1).text).toContain("(0.9834 to 1.002)");
  });

  it("is decided only by an interval that clears its limit", () => {
    expect([yes, no, open].map((check) => check.holds)).toEqual([true, false, null]);
    expect([1, 3, 2].map((mean) => above(around(mean, 0.1), 2).holds)).toEqual([false, true, null]);
    expect([0, 1, 1.5, 2, 3].map((mean) => between(around(mean, 0.1), 1, 2).holds)).toEqual([
      false,
      null,
      true,
      null,
      false,
    ]);
  });

  it("fails a strict comparison on an exact tie", () => {
    expect(lower(exactly("a", 2), exactly("b", 2)).holds).toBe(false);
  });

  it("never decides on a value without an interval, however far off", () => {
    expect(lower(unknown("a", "too short", [], 1), exactly("b", 1e9)).holds).toBe(null);
    expect(saturated(unknown("a", "too short", [], 1), false).holds).toBe(null);
  });

  it("counts a saturated policy as worse than a stable one, and two as not comparable", () => {
    const overrun = exactly("a", Infinity);
    expect(lower(around(5, 1), overrun).holds).toBe(true);
    expect(lower(overrun, around(5, 1)).holds).toBe(false);
    expect(alike(overrun, around(5, 1)).holds).toBe(false);
    expect(lower(overrun, overrun)).toMatchObject({ holds: null, text: expect.stringContaining("both are saturated") });
  });

  it("cannot divide by what may be zero", () => {
    expect(above(ratio(exactly("a", 1), around(0.1, 0.2)), 1).holds).toBe(null);
  });

  it.each([
    [some, [no, open, yes], true],
    [some, [no, open], null],
    [some, [no, no], false],
    [some, [], null],
    [most, [yes, yes, no], true],
    [most, [yes, open, no], null],
    [most, [yes, yes, no, no], false],
    [every, [yes, yes], true],
    [every, [yes, open], null],
    [every, [open, no], false],
    [every, [], null],
  ])("combines in three values (%#)", (combine, checks, holds) => {
    expect(combine(checks).holds).toBe(holds);
  });

  it("takes the extremes of intervals that are not paired", () => {
    expect(ratio(around(6, 2), around(3, 1))).toMatchObject({ mean: 2, low: 1, high: 4 });
    expect(difference(around(6, 2), around(3, 1))).toMatchObject({ mean: 3, low: 0, high: 6 });
    expect(least("m", [around(6, 5), around(3, 1)])).toMatchObject({ mean: 3, low: 1, high: 4 });
  });
});

describe("a paired interval", () => {
  const scenario = { workload: { model: "chiang94", cv: 2 }, policies: ["asp", "asp:max=20"], baseline: "asp" };
  const readings = async (given) => new Readings("f", await run(given, { workers: 1 }));

  it("is the one that the library gives for its baseline", async () => {
    const at = await readings({ ...scenario, run: { jobs: 1e5, batches: true } });
    const { low, high } = ratio(at.of("asp:max=20"), at.of("asp"));
    const { ci } = at.results[1].metrics.response.ratio;
    expect(low).toBeCloseTo(ci[0], 10);
    expect(high).toBeCloseTo(ci[1], 10);
  });

  it("is not made from runs of different lengths", async () => {
    const at = await readings({ ...scenario, run: { batches: true }, sweep: { "run.jobs": [1e5, 2e5] } });
    const [short, long] = at.each().map((point) => point.of("asp"));
    expect(ratio(short, long)).toMatchObject({ low: short.low / long.high, high: short.high / long.low });
  });

  it("covers an exact ratio of differences about 95 times in 100", async () => {
    // On one processor FCFS has a mean response of 1 + load (1 + cv^2) / (2 (1 - load)), and EQ of 1 / (1 - load).
    const at = await readings({
      machine: { processors: 1 },
      workload: { model: "chiang94", cv: 2, meanParallelism: 1 },
      policies: ["fcfs", "eq"],
      run: { jobs: 5e4, batches: true },
      sweep: { "run.seed": Array.from({ length: 100 }, (_, i) => i), "workload.load": [0.25, 0.5] },
    });
    const covered = at.each("run.seed").filter((seed) => {
      const [light, heavy] = seed.each().map((point) => difference(point.of("fcfs"), point.of("eq")));
      const { low, high, doubt } = ratio(heavy, light);
      return !doubt && low < 3 && 3 < high;
    });
    expect(covered.length).toBeGreaterThanOrEqual(89);
    expect(covered.length).toBeLessThan(100);
  });
});
