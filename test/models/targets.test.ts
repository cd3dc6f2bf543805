// The statistics that the papers publish, or that an independent generator gave.
import { describe, expect, test } from "vitest";
import {
  correlation,
  expectMean,
  expectQuantiles,
  expectShare,
  expectWithin,
  isPowerOfTwo,
  mean,
  runtimesOf,
  sample,
  variation,
} from "./sample.js";

const JOBS = 500_000;
const isSerial = (size) => size === 1;
/** Of a share that is given to a tenth of a percent. */
const ROUNDING = 0.0005;

describe("feitelson96", () => {
  test("on 352 processors", async () => {
    const { size, runtime, area, resolved } = await sample({ model: "feitelson96" }, JOBS);
    const chances = {
      1: 0.3058,
      2: 0.1978,
      3: 0.0102,
      4: 0.128,
      8: 0.0828,
      9: 0.0096,
      10: 0.009,
      16: 0.0536,
      32: 0.0347,
      64: 0.0224,
      128: 0.0145,
      256: 0.0094,
      352: 0.001,
    };
    for (const [value, chance] of Object.entries(chances))
      expectShare(size, (n) => n === Number(value), chance, `size ${value}`, 0.00005);
    expectWithin(resolved.meanRuntime, 1289.49, 1e-3, "the derived mean runtime");
    expectMean(runtime, 1289.49, "the mean runtime");
    expectWithin(variation(runtime), 3.05, 0.02, "its cv");
    expectQuantiles(runtime, [58, 159, 393, 837, 1710, 21_200], 0.025, 0, "runtime");
    expectWithin(correlation(size, runtime), 0.19, 0.05, "the correlation");
    expectMean(area, 70_800, "the mean area");
  });

  test.each([
    [128, 11.54, 2.02, 0.322, 0.885],
    [352, 22.75, 2.43, 0.306, 0.849],
    [1024, 60.4, 2.76, 0.288, 0.808],
  ])("has its sizes on %d processors", async (processors, average, cv, serial, powers) => {
    const { size } = await sample({ model: "feitelson96" }, JOBS / 2, { processors });
    expectMean(size, average, "the mean");
    expectWithin(variation(size), cv, 0.015, "the cv");
    expectShare(size, isSerial, serial, "serial jobs", ROUNDING);
    expectShare(size, isPowerOfTwo, powers, "powers of two", ROUNDING);
  });

  test("repeats a job by Zipf's law, each run as the last would end", async () => {
    const { submit, runtime, gap } = await sample({ model: "feitelson96", repetitions: true }, JOBS / 2);
    const runs = new Map();
    let late = 0;
    for (const [i, time] of runtime.entries()) {
      const { count = 0, due = submit[i] } = runs.get(time) ?? {};
      late = Math.max(late, Math.abs(submit[i] - due));
      runs.set(time, { count: count + 1, due: submit[i] + time });
    }
    expect(late).toBeLessThan(1e-3);
    expect(gap.every((time) => time >= 0)).toBe(true);
    const counts = [...runs.values()].map(({ count }) => count);
    for (const [i, chance] of [0.7455, 0.1318, 0.0478].entries())
      expectShare(counts, (count) => count === i + 1, chance, `${i + 1} runs`);
  });
});

describe("downey97", () => {
  test("has log-uniform work and parallelism", async () => {
    const { demand, runtime, size } = await sample({ model: "downey97" }, JOBS / 2);
    expectMean(demand, 44_239, "the mean work");
    expectShare(demand, (work) => work < Math.exp(5), 0.2, "work below e^5");
    expectShare(
      demand,
      (work, i) => work / runtime[i] < Math.sqrt(352),
      0.5,
      "parallelism below the root of the machine",
    );
    expect(size.every((n, i) => n >= demand[i] / runtime[i] - 1e-3 && n <= 352)).toBe(true);
  });

  test("has the rigid jobs of Lo et al.", async () => {
    const { size, runtime } = await sample({ model: "downey97", variant: "rigid" }, JOBS);
    expectMean(size, 61.26, "the mean size");
    expectShare(size, isPowerOfTwo, 0.169, "powers of two", ROUNDING);
    expectShare(size, isSerial, 0, "serial jobs");
    expectQuantiles(size, [3, 6, 23, 87, 191, 307], 0.01, 0.5, "size");
    expectMean(runtime, 7142.72, "the mean runtime");
    expectQuantiles(runtime, [189, 468, 2115, 9559, 23_629, 40_671], 0.02, 0, "runtime");
    expect(Math.abs(correlation(size, runtime))).toBeLessThan(0.006);
  });
});

test.each([
  ["naive1", 97.75, 0.071],
  ["naive2", 47.1, 0.203],
])("%s has a mean size of %d", async (model, average, powers) => {
  const { size, runtime } = await sample({ model, meanRuntime: 4 }, JOBS / 2, { processors: 352 });
  expectMean(size, average, "the mean size");
  expectShare(size, isPowerOfTwo, powers, "powers of two", ROUNDING);
  expectMean(runtime, 4, "the mean runtime");
});

describe("lublin99 matches the authors' program", () => {
  // The targets are samples too, of a million jobs or, for batch jobs, 150,000.
  test.each([
    {
      jobTypes: "combined",
      size: [12.15, 1.76, 0.243, 0.869],
      time: 4353,
      gap: 919,
      r: 0.172,
      load: 0.714,
      times: [7, 19, 107, 6983, 14_622, 33_922],
      gaps: [18, 41, 115, 377, 1236, 13_395],
      day: 0.64,
      slots: [0.5078, 0.1758, 0.1649, 0.8208, 1.7332, 1.8321, 1.3976, 0.5637],
    },
    {
      jobTypes: "batch",
      size: [13.89, 1.62, 0.293, 0.969],
      time: 9502,
      gap: 3534,
      r: 0.1,
      load: 0.362,
      times: [26, 92, 816, 17_841, 27_608, 53_958],
      gaps: [15, 40, 152, 728, 3643, 77_830],
      day: 0.62,
      slots: [0.5462, 0.2354, 0.3472, 1.0353, 1.6405, 1.6448, 1.2586, 0.5939],
    },
    {
      jobTypes: "interactive",
      size: [8.04, 1.14, 0.154, 0.846],
      time: 243,
      gap: 626,
      r: 0.041,
      load: 0.037,
      times: [3, 5, 13, 44, 179, 3520],
      gaps: [7, 16, 46, 162, 602, 8856],
      day: 0.64,
      slots: [0.5135, 0.1679, 0.1187, 0.7225, 1.728, 1.881, 1.4626, 0.5728],
    },
    {
      jobTypes: "both",
      size: [8.92, 1.38, 0.175, 0.864],
      time: 1636,
      gap: 532,
      r: 0.149,
      load: 0.4,
      times: [3, 6, 18, 89, 901, 32_524],
      gaps: [7, 17, 51, 185, 688, 8548],
      day: 0.64,
      slots: [],
    },
  ])("for $jobTypes jobs", async (target) => {
    const { size, runtime, gap, submit, resolved } = await sample(
      { model: "lublin99", jobTypes: target.jobTypes },
      2 * JOBS,
    );
    expectWithin(mean(size), target.size[0], 0.01, "the mean size");
    expectWithin(variation(size), target.size[1], 0.015, "its cv");
    expectShare(size, isSerial, target.size[2], "serial jobs", 0.002);
    expectShare(size, isPowerOfTwo, target.size[3], "powers of two", 0.002);
    expectWithin(mean(runtime), target.time, 0.04, "the mean runtime");
    expectWithin(mean(gap), target.gap, 0.04, "the mean gap");
    expectWithin(resolved.load, target.load, 0.04, "the load");
    expect(Math.abs(correlation(size, runtime) - target.r)).toBeLessThan(0.008);
    // The program rounds gaps down to whole seconds.
    expectQuantiles(gap.map(Math.floor), target.gaps, 0.04, 1, "gap");
    // Where the two types meet, a quantile of a million jobs varies by 3% from seed to seed, so take more.
    const runtimes = new Float64Array(runtime.length * (target.jobTypes === "both" ? 8 : 1));
    runtimes.set(runtime);
    for (let seed = 2; seed * runtime.length <= runtimes.length; seed++) {
      const more = await runtimesOf({ model: "lublin99", jobTypes: target.jobTypes }, runtime.length, seed);
      runtimes.set(more, (seed - 1) * runtime.length);
    }
    expectQuantiles(runtimes, target.times, 0.04, 0.5, "runtime");
    expect(runtime.every((time) => Number.isInteger(time) && time >= 1 && time <= 162_754)).toBe(true);

    const slot = submit.map((time) => Math.floor((time % 86_400) / 1800));
    expectWithin(
      mean(slot, (each) => Number(each >= 16 && each < 36)),
      target.day,
      0.02,
      "the share from 8 to 18 o'clock",
    );
    for (const [i, weight] of target.slots.entries()) {
      const at = [0, 9, 10, 16, 24, 28, 36, 47][i];
      expectWithin(
        48 * mean(slot, (each) => Number(each === at)),
        weight,
        0.06 / Math.sqrt(weight),
        `the weight of slot ${at}`,
      );
    }
  });
});

describe("chiang94", () => {
  test.each([
    ["constant", false, 1],
    ["two-point", false, 0],
    ["two-point", true, 0],
    ["spread", false, 0],
    ["spread", true, 0],
  ])("with %s parallelism, correlated: %s", async (parallelism, correlated, atMean) => {
    const workload = { model: "chiang94", cv: 3, parallelism, meanParallelism: 40, correlated };
    const { size, demand, runtime, gap } = await sample(workload, JOBS / 2);
    expectMean(size, 40, "the mean size");
    expectMean(gap, 1 / 0.7, "the mean gap");
    const unit = demand.map((work, i) => work / (correlated ? (100 * size[i]) / 40 : 100));
    expectMean(unit, 1, "the mean demand");
    expectMean(
      unit.map((x) => x * x),
      10,
      "its second moment",
    );
    expectWithin(
      mean(demand, (work, i) => work / runtime[i] / ((301 * size[i]) / (300 + size[i]))),
      1,
      1e-6,
      "the speedup",
    );
    if (parallelism !== "spread") return expectShare(size, (n) => n > 1 && n < 100, atMean, "sizes between the ends");
    // A geometric tail that has this mean when it is cut off at 100.
    const stays = 0.977633;
    expectWithin((1 - stays ** 100) / (1 - stays), 40, 0.005, "the oracle's mean");
    for (const most of [1, 10, 99]) expectShare(size, (n) => n > most, stays ** most, `sizes above ${most}`, 0.001);
  });
});
