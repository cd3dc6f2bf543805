// The pure functions of src/stats, against values worked out by hand.
import { describe, expect, test } from "vitest";
import { BATCH_FLOATS, BATCH_WIDTH, TALLY_FLOATS } from "../../src/kernel/abi.js";
import { Doubling, FixedLength, streamsFor } from "../../src/stats/batching.js";
import {
  deviationsOf,
  intervalOf,
  lagCorrelation,
  meanOf,
  pairedRatio,
  precisionOf,
  spread,
} from "../../src/stats/interval.js";
import { batchOf, coarsened, field, SUM_WIDTH, sampleOf } from "../../src/stats/tallies.js";

const sample = (numerators, denominators = numerators.map(() => 1)) => ({ numerators, denominators });
const near = (values) => values.map((value) => expect.closeTo(value, 3));

describe("intervals", () => {
  test("a mean is a ratio of sums, not a mean of ratios", () => {
    expect(meanOf(sample([10, 10], [1, 9]))).toBe(2);
    expect(deviationsOf(sample([10, 10], [1, 9]))).toEqual([1.6, -1.6]);
  });

  test("symmetric batches get Student's interval", () => {
    // The variance is 2.5, and t is 2.7764 on 4 degrees of freedom.
    expect(intervalOf(sample([1, 2, 3, 4, 5]), false)).toEqual(near([1.0368, 4.9632]));
  });

  test("batches in sequence are widened for their correlation", () => {
    expect(lagCorrelation([-2, -1, 0, 1, 2])).toBe(0.4);
    expect(intervalOf(sample([11, 12, 13, 14, 15]), true)[1] - 13).toBeCloseTo(1.9632 * Math.sqrt(1.4 / 0.6), 3);
  });

  test("skewed batches lengthen the side of their tail, and shorten neither", () => {
    // The standard error is 2.
    const [low, high] = intervalOf(sample([20, 20, 20, 20, 30]), false);
    expect(22 - low).toBeCloseTo(2 * 2.7764, 3);
    expect(high - 22).toBeGreaterThan(2 * 2.7764 * 1.5);
  });

  test("spreading a sample keeps its mean and scales its interval", () => {
    const wide = spread(sample([11, 12, 13, 14, 15]), 2);
    expect(intervalOf(wide, false)).toEqual(near([13 - 3.9265, 13 + 3.9265]));
    expect(precisionOf(10, [8, 13])).toBe(0.25);
  });

  test("error that two cells share cancels in their ratio", () => {
    expect(pairedRatio(sample([2, 8, 4]), sample([1, 4, 2]), true, false)).toEqual({ mean: 2, ci: [2, 2] });
    expect(pairedRatio(sample([2, 8]), sample([1, 4, 2.5]), true, false)).toEqual({ mean: 2 });
    expect(pairedRatio(sample([2, 8]), sample([0, 0]), true, false)).toBeUndefined();
  });
});

describe("batch plans", () => {
  const counted = (plan, window, streams) =>
    Array.from({ length: streams }, (_, stream) => plan.batchPlan(stream).boundaries).reduce(
      (sum, boundaries) => sum + boundaries[window.end] - boundaries[window.first],
      0,
    );

  test.each([1, 3, 8])("a fixed length over %i streams counts exactly its jobs, in at least 120 batches", (streams) => {
    const plan = new FixedLength(1_000_003, streams);
    expect(counted(plan, plan.window(), streams)).toBe(1_000_003);
    expect(streams * (plan.window().edges.length - 1)).toBeGreaterThanOrEqual(120);
  });

  test.each([undefined, 1000])("with a warm-up of %s, each level counts twice the last in whole periods", (warmup) => {
    const plan = new Doubling(8, 5, warmup);
    const { histogramPeriods } = plan.batchPlan(0);
    for (let level = 0; level <= 5; level++) {
      const window = plan.window(level);
      expect(counted(plan, window, 8)).toBe((warmup ? 32_768 : 30_720) * 2 ** level);
      for (const edge of [window.first, window.end])
        expect(histogramPeriods[edge]).not.toBe(histogramPeriods[edge - 1]);
    }
  });

  test("a short run has fewer streams", () => {
    expect([1e3, 5e6, 1e7, 1e9].map(streamsFor)).toEqual([1, 2, 4, 8]);
  });
});

describe("tallies", () => {
  const row = (time, groups) => {
    const numbers = new Array(BATCH_WIDTH + SUM_WIDTH * groups.length).fill(0);
    numbers[BATCH_FLOATS.time] = time;
    numbers[BATCH_FLOATS.busyTime] = 3 * time;
    for (const [group, sums] of groups.entries())
      for (const name in sums) numbers[BATCH_WIDTH + SUM_WIDTH * group + TALLY_FLOATS[name]] = sums[name];
    return numbers;
  };
  const rows = Float64Array.from([
    ...row(10, [
      { jobs: 1, wait: 4, maxWait: 4 },
      { jobs: 2, wait: 6, maxWait: 5 },
    ]),
    ...row(30, [{ jobs: 3, wait: 9, maxWait: 7 }, {}]),
  ]);
  const figures = (batch) => ["time", "jobs", "wait", "maxWait"].map((name) => field(batch, name));

  test("sums add over rows and groups, and maxima do not", () => {
    expect(figures(batchOf(rows, 2, 0, 2))).toEqual([40, 6, 19, 7]);
    expect(figures(batchOf(rows, 2, 0, 2, 1))).toEqual([40, 2, 6, 5]);
  });

  test("coarser batches join neighbours, and a metric is a ratio in each", () => {
    const batches = [0, 1, 0, 1].map((at) => batchOf(rows, 2, at, at + 1));
    expect(sampleOf(coarsened(batches, 2), "wait", 4)).toEqual(sample([19, 19], [6, 6]));
    expect(meanOf(sampleOf(batches, "utilization", 4))).toBe(0.75);
  });
});
