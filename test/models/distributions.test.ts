import { describe, expect, test } from "vitest";
import { correlation, expectMean, expectShare, expectWithin, isPowerOfTwo, mean, sample } from "./sample.js";

const JOBS = 200_000;
const custom = (settings, processors = 128) => sample({ model: "custom", ...settings }, JOBS, { processors });

const below = (x, scale) => -Math.expm1(-x / scale);

/** The integral of a density up to x, taken over log x. */
function integral(density, x) {
  let sum = 0;
  for (let u = Math.log(x) - 0.001; u > Math.log(x) - 150; u -= 0.002)
    sum += 0.002 * Math.exp(u) * density(Math.exp(u));
  return sum;
}

function hyperexponential(average, cv, p = (1 + Math.sqrt((cv * cv - 1) / (cv * cv + 1))) / 2) {
  const h = (cv * cv - 1) / 2;
  const [short, long] = [1 - Math.sqrt((h * (1 - p)) / p), 1 + Math.sqrt((h * p) / (1 - p))];
  return (x) => p * below(x, average * short) + (1 - p) * below(x, average * long);
}

const gamma = (shape, scale) => (x) => {
  const density = (t) => t ** (shape - 1) * Math.exp(-t);
  return integral(density, x / scale) / integral(density, 200);
};

const lognormal = (mu, variance) => (x) =>
  integral((t) => Math.exp(-((Math.log(t) - mu) ** 2) / (2 * variance)) / (t * Math.sqrt(2 * Math.PI * variance)), x);

// Each with its mean, its second moment and its distribution function.
const LAWS = [
  [{ distribution: "uniform", min: 2, max: 8 }, 5, 28, (x) => (x - 2) / 6],
  [
    { distribution: "log-uniform", min: 1, max: 1000 },
    999 / Math.log(1000),
    999_999 / (2 * Math.log(1000)),
    (x) => Math.log10(x) / 3,
  ],
  [{ distribution: "exponential", mean: 3 }, 3, 18, (x) => below(x, 3)],
  [{ distribution: "hyperexponential", mean: 3, cv: 4 }, 3, 9 * 17, hyperexponential(3, 4)],
  [{ distribution: "hyperexponential", mean: 3, cv: 2, p: 0.7 }, 3, 9 * 5, hyperexponential(3, 2, 0.7)],
  [{ distribution: "lognormal", mean: 3, cv: 1 }, 3, 18, lognormal(Math.log(3) - Math.LN2 / 2, Math.LN2)],
  [{ distribution: "gamma", mean: 3, cv: 0.5 }, 3, 9 * 1.25, gamma(4, 0.75)],
  [{ distribution: "gamma", mean: 3, shape: 0.5 }, 3, 27, gamma(0.5, 6)],
  [{ distribution: "weibull", mean: 3, shape: 2 }, 3, 36 / Math.PI, (x) => below(x * x, 36 / Math.PI)],
  [{ distribution: "weibull", mean: 3, cv: Math.sqrt(5) }, 3, 54, (x) => below(Math.sqrt(x / 1.5), 1)],
  [
    { distribution: "bounded-pareto", shape: 1, min: 2, max: 200 },
    (2 * Math.log(100)) / 0.99,
    400,
    (x) => (1 - 2 / x) / 0.99,
  ],
  [
    { distribution: "bounded-pareto", shape: 2, min: 1, max: 10 },
    1.8 / 0.99,
    (2 * Math.LN10) / 0.99,
    (x) => (1 - 1 / (x * x)) / 0.99,
  ],
];

test.each(LAWS)("%j has its moments and quantiles, as runtime, gap and size", async (law, first, second, cdf) => {
  const { runtime, gap, size, area, resolved } = await custom({ runtime: law, arrivals: law, size: law }, 20);
  expectWithin(resolved.meanRuntime, first, 1e-9, "the derived mean");
  for (const values of [runtime, gap]) {
    expectMean(values, first, "the mean");
    expectMean(
      values.map((x) => x * x),
      second,
      "the second moment",
    );
    const sorted = values.toSorted();
    for (const level of [0.001, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999])
      expect
        .soft(Math.abs(cdf(sorted[level * JOBS]) - level))
        .toBeLessThan(4.5 * Math.sqrt((level * (1 - level)) / JOBS));
  }
  if (law.distribution !== "uniform") expectShare(size, (n) => n <= 3, cdf(3.5), "sizes up to 3");
  expectMean(area, resolved.load * 20 * first, "the work that the load stands for");
  for (const other of [gap, size, runtime.map((_, i) => runtime[(i + 1) % JOBS])])
    expect.soft(Math.abs(correlation(runtime, other))).toBeLessThan(0.015);
});

test("a weighted list and a constant give their values", async () => {
  const { runtime, size, gap } = await custom({
    runtime: { distribution: "weighted", values: [1, 2.5, 7, 9], weights: [1, 6, 0, 3] },
    size: { distribution: "weighted", values: [0.2, 2.5, 1000] },
    arrivals: 4,
  });
  for (const [value, chance] of [
    [1, 0.1],
    [2.5, 0.6],
    [7, 0],
    [9, 0.3],
  ])
    expectShare(runtime, (t) => t === value, chance, `runtime ${value}`);
  for (const value of [1, 3, 128]) expectShare(size, (n) => n === value, 1 / 3, `size ${value}`);
  expect(new Set(gap)).toEqual(new Set([4]));
});

test("a uniform size includes both ends", async () => {
  const { size } = await custom({ size: { distribution: "uniform", min: 3, max: 6 } });
  for (const value of [3, 4, 5, 6]) expectShare(size, (n) => n === value, 0.25, `size ${value}`);
});

test("a gamma runtime at cv 30 stays above zero and keeps its mean", async () => {
  const { runtime } = await custom({ runtime: { distribution: "gamma", mean: 5, cv: 30 } });
  expect(runtime.every((time) => time > 0)).toBe(true);
  expectMean(runtime, 5, "the mean");
});

describe("custom", () => {
  const size = { distribution: "uniform", min: 1, max: 100 };

  test.each([0, 0.03, 0.5, 1])("gives a share of %d to the powers of two", async (powerOfTwo) => {
    const jobs = await custom({ size, powerOfTwo }, 100);
    expectShare(jobs.size, isPowerOfTwo, powerOfTwo, "the share");
    expect(jobs.size.every((n) => n >= 1 && n <= 100)).toBe(true);
  });

  test.each([-1, -0.4, 0, 0.6, 1])("gives a rank correlation of %d and keeps both distributions", async (wanted) => {
    const jobs = await custom({ size, correlation: wanted });
    expect(
      correlation(
        jobs.size,
        jobs.runtime.map((time) => below(time, 100)),
      ),
    ).toBeCloseTo(wanted, 2);
    expectMean(jobs.runtime, 100, "the mean runtime");
    for (const most of [1, 20, 99]) expectShare(jobs.size, (n) => n <= most, most / 100, `sizes up to ${most}`);
  });

  test.each([0.5, 3, 100])("gives estimates by the f-model with f = %d", async (f) => {
    const { runtime, estimate } = await custom({ estimates: { f } });
    expect(estimate.every((time, i) => time >= runtime[i] && time <= (f + 1) * runtime[i])).toBe(true);
    expectMean(
      runtime.map((time, i) => time / estimate[i]),
      Math.log(1 + f) / f,
      "the accuracy",
    );
    const fixed = await custom({ estimates: { f, random: false } });
    expect(mean(fixed.estimate, (time, i) => Number(time === (f + 1) * runtime[i]))).toBe(1);
  });
});
