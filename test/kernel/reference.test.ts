// Results of other simulators, and cases that are worked out by hand.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { schedule } from "../../src/index.js";
import { dataFile, withData } from "../support/environment.js";
import { simulate } from "../twin/index.js";
import { logFile, replayOf, resultsOf, rowsOf } from "./harness.js";

describe.each([0, 1e9])("small cases from time %d", (origin) => {
  // A job is its submit time, size, runtime and estimate.
  test.each([
    ["the extra processors are given once", 10, "easy", "0,6,100 1,8,100 2,2,500 3,2,500", [0, 100, 2, 200]],
    ["running jobs are taken by expected end", 10, "easy", "0,4,100 90,4,50 91,6,100 92,2,40", [0, 90, 100, 140]],
    ["plans use the estimate", 10, "easy", "0,6,100 1,10,100 2,4,50,500", [0, 100, 200]],
    ["jobs that end together leave together", 4, "fpfs", "0,2,10 0,2,10 1,4,5 2,2,5", [0, 0, 10, 15]],
    ["no small job slips past the head", 10, "fcfs", "0,7,10 1,7,10 2,1,10", [0, 10, 10]],
  ])("%s", async (_, processors, name, text, starts) => {
    const jobs = text.split(" ").map((job) => {
      const [submit, size, runtime, estimate] = job.split(",").map(Number);
      return { submit: origin + submit, size, runtime, estimate };
    });
    const { rows } = await rowsOf(replayOf({ policy: name, machine: { processors } }), { files: logFile(jobs) });
    for (const runs of [rows, simulate(jobs, { name }, { processors })])
      expect(runs.map((run) => run.start - origin)).toEqual(starts);
  });
});

withData("real logs", () => {
  const KTH = "traces/swf/KTH-SP2-1996-2.1-cln.swf.gz";

  test.each([
    ["kth", "fcfs", KTH],
    ["kth", "easy", KTH],
    ["kth", "conservative", KTH],
    ["kth-tie-free", "easy", "reference/kth-tie-free.swf.gz"],
    ["kth-tie-free", "conservative", "reference/kth-tie-free.swf.gz"],
  ])("%s under %s, job for job", async (name, policy, trace) => {
    const lines = `${gunzipSync(readFileSync(dataFile(`reference/${name}.${policy}.csv.gz`)))}`.trim().split("\n");
    const expected = new Map(lines.slice(1).map((line) => line.split(",").map(Number)));
    const { id, start } = await schedule({ workload: { trace: dataFile(trace) }, policies: [policy] });
    expect(start.length).toBe(expected.size);
    expect(Array.from(id).filter((each, i) => start[i] !== expected.get(Number(each)))).toEqual([]);
  });

  test.each([
    ["KTH-SP2-1996-2.1-cln", "fcfs", 28_467, "353949.93", "6818.3216"],
    ["KTH-SP2-1996-2.1-cln", "easy", 28_467, "6837.49", "92.7299"],
    ["KTH-SP2-1996-2.1-cln", "easy:backfill=shortest", 28_467, "5906.13", "69.4245"],
    ["KTH-SP2-1996-2.1-cln", "conservative", 28_467, "7319.37", "89.0070"],
    ["CTC-SP2-1996-3.1-cln", "easy", 77_205, "13941.97", "48.8338"],
    ["NASA-iPSC-1993-3.1-cln", "easy", 18_066, "4.07", "1.0119"],
    ["LLNL-Thunder-2007-1.1-cln", "easy", 113_613, "317.44", "4.3836"],
    ["cqsim-theta-2023", "easy", 8393, "33502.06", "77.7969"],
  ])("the means of %s under %s", async (log, policy, ...expected) => {
    const [{ jobs, metrics }] = await resultsOf({
      workload: { trace: dataFile(`traces/swf/${log}.swf.gz`) },
      policies: [policy],
    });
    expect([jobs, metrics.wait.mean.toFixed(2), metrics.boundedSlowdown.mean.toFixed(4)]).toEqual(expected);
  });

  const everyPolicy = {
    fcfs: 37895.0951,
    sjf: 1698.983,
    ljf: 59909.2338,
    fpfs: 878.518,
    "fpfs:order=largest": 889.5756,
    "fpfs:waitLimit=6000": 30312.3768,
    easy: 745.1366,
    "easy:backfill=shortest": 737.1583,
    "easy:order=shortest": 569.8455,
    conservative: 692.6508,
    "scan-up": 4252.6162,
    "scan-down": 11820.8435,
    "static:size=16": 589.1818,
    asp: 461.295,
    "asp:max=20": 321.8923,
    "asp+:max=20": 330.3948,
    avg: 377.194,
    savg: 348.5504,
    pws: 417.0474,
    "adaptive-avg": 383.2796,
    "adaptive-savg": 351.6085,
    "adaptive-pws": 456.7905,
    "a+mm": 444.1702,
    sdf: 403.1774,
    "sdf:max=20": 295.6636,
    "sdf-avg": 349.2786,
    "two-level:quantum=2000,reserved=16,max=16": 300.8638,
    eq: 223.4017,
    "eq-avg": 224.9556,
  };

  test.each([
    [{ processors: 96 }, everyPolicy],
    [
      { mesh: [8, 12], allocator: "first-fit" },
      { fcfs: 127278.3551, "scan-up": 26094.1757 },
    ],
    [
      { mesh: [8, 12], allocator: "frame-sliding" },
      { fcfs: 152155.3787, "scan-up": 31229.0437 },
    ],
  ])("the mean response of each policy on one log, on %j", async (machine, expected) => {
    const workload = { trace: dataFile("reference/mixed.csv.gz"), beta: 70 };
    const results = await resultsOf({ machine, workload, policies: Object.keys(expected) });
    expect(
      Object.fromEntries(results.map(({ policy, metrics }) => [policy, Number(metrics.response.mean.toFixed(4))])),
    ).toEqual(expected);
  });
});
