// Holds the engine to recorded runs of real Slurm: whole replays statistically, and single decisions exactly.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../src/index.js";
import { dataFile, needing } from "../support/environment.js";
import { mean, stateReader, tableIn } from "./support.js";

const RUNS = dataFile("centre/runs");
const withRuns = needing("PARSCHED_DATA to name a folder with centre/runs", existsSync(RUNS));
const folders = (existsSync(RUNS) ? readdirSync(RUNS) : [])
  .map((name) => join(RUNS, name))
  .filter((folder) => existsSync(join(folder, "sacct.txt")));

function scenarioIn(folder, more = {}) {
  const files = {
    conf: "slurm.conf",
    associations: "assoc.txt",
    qos: "qos.txt",
    events: "events.txt",
    reservations: "reservations.txt",
  };
  const slurm = Object.fromEntries(Object.entries(files).map(([key, name]) => [key, join(folder, name)]));
  return { machine: { slurm }, workload: { trace: join(folder, "sacct.txt") }, policies: ["slurm"], ...more };
}

const rowsIn = (folder) => tableIn(join(folder, "sacct.txt")).filter((row) => row.NodeList !== "None assigned");

/** The first wait of each job, by a column. */
function recordedWaits(folder, by) {
  const waits = {};
  const firsts = new Map(
    rowsIn(folder)
      .toReversed()
      .map((row) => [row.JobID, row]),
  );
  for (const row of firsts.values()) waits[row[by]] = [...(waits[row[by]] ?? []), row.Start - row.Eligible];
  return waits;
}

/** A time at which Slurm updated priorities. The ages that sprio shows are those of the latest update, in thousandths of two hours. */
function anUpdateIn(folder) {
  if (!existsSync(join(folder, "sprio.txt"))) return 0;
  const eligible = new Map(rowsIn(folder).map((row) => [row.JobID, Number(row.Eligible)]));
  const aged = tableIn(join(folder, "sprio.txt")).filter(
    ({ AGE, JOBID }) => AGE > 0 && AGE < 1000 && eligible.has(JOBID),
  );
  const agrees = (phase) =>
    aged.filter(
      ({ Time, JOBID, AGE }) => Math.abs((Time - ((Time - phase) % 300) - eligible.get(JOBID)) / 7.2 - AGE) <= 0.5,
    ).length;
  const scores = Array.from({ length: 300 }, (_, phase) => agrees(phase));
  return scores.indexOf(Math.max(...scores));
}

/** The seconds in which Slurm started jobs, without those in which it is unclear what it knew. */
function clearPasses(folder) {
  const rows = rowsIn(folder);
  const [starts, ends] = ["Start", "End"].map((column) => new Set(rows.map((row) => Number(row[column]))));
  const passOf = (row) => (row.Flags.includes("SchedBackfill") ? "backfill" : "main");
  const startedAt = (time) => rows.filter((row) => Number(row.Start) === time);
  const backfilledAt = (time) => startedAt(time).filter((row) => passOf(row) === "backfill");
  return [...starts].flatMap((time) => {
    const passes = new Set(startedAt(time).map(passOf));
    const [pass] = passes;
    // A real backfill pass may run on into the next second.
    const started = pass === "main" ? startedAt(time) : [...backfilledAt(time), ...backfilledAt(time + 1)];
    const isUnclear =
      pass === "backfill"
        ? [0, 1, 2, 3].some((ago) => ends.has(time - ago)) || backfilledAt(time - 1).length > 0
        : ends.has(time) || starts.has(time - 1) || starts.has(time + 1);
    return passes.size > 1 || isUnclear ? [] : [{ time, pass, ids: started.map((row) => row.JobID).sort() }];
  });
}

withRuns("recorded runs of Slurm", () => {
  test("the mean wait is within 12% on each and 5% on average, and the users' within 20%", async () => {
    const errors = [];
    for (const folder of folders) {
      const waits = recordedWaits(folder, "User");
      const all = Object.values(waits).flat();
      const { results } = await run(
        scenarioIn(folder, { run: { groupBy: "user" }, sweep: { "run.seed": [1, 2, 3, 4, 5] } }),
        { workers: 1 },
      );
      const userError = ({ groups }) =>
        groups.reduce(
          (sum, { name, jobs, metrics }) => sum + jobs * Math.abs(metrics.wait.mean - mean(waits[name])),
          0,
        ) /
        all.length /
        mean(all);
      errors.push(Math.abs(mean(results.map(({ metrics }) => metrics.wait.mean)) / mean(all) - 1));
      expect(results[0].jobs).toBe(all.length);
      expect(results[0].centre.validation.all.recorded).toBeCloseTo(mean(all), 9);
      expect.soft(errors.at(-1), basename(folder)).toBeLessThan(0.12);
      expect.soft(mean(results.map(userError)), basename(folder)).toBeLessThan(0.2);
    }
    expect(mean(errors)).toBeLessThan(0.05);
  });

  test("a what-if from one run foretells the run in which Slurm made that change", async () => {
    const more = {
      run: { replications: 5, groupBy: "user" },
      variants: { off: { "machine.slurm.set.PriorityWeightFairShare": 0 } },
    };
    const [{ groups }] = (await run(scenarioIn(join(RUNS, "fairshare-1"), more), { workers: 1 })).results;
    const after = recordedWaits(join(RUNS, "fairshare-1-off"), "User");
    for (const { name, metrics } of groups)
      expect(Math.abs(metrics.wait.mean / mean(after[name]) - 1), name).toBeLessThan(0.2);
  });

  test("from the recorded states, 98% of passes start the jobs that Slurm started", async () => {
    const counts = { main: [], backfill: [] };
    // A pass that preempts starts its job only in a later one. Runs that repeat another take an effort above 1.
    const leftOut = process.env.PARSCHED_EFFORT > 1 ? /preempt/ : /preempt|-1-/;
    for (const folder of folders.filter((each) => !leftOut.test(basename(each)))) {
      const [stateAt, update] = [await stateReader({ scenario: scenarioIn(folder) }), anUpdateIn(folder)];
      for (const { time, pass, ids } of clearPasses(folder)) {
        const { started } = await stateAt(time, pass, update);
        counts[pass].push(Number(started.join() === ids.join()));
      }
    }
    for (const agreed of Object.values(counts)) {
      expect.soft(agreed.length).toBeGreaterThan(400);
      expect.soft(mean(agreed)).toBeGreaterThanOrEqual(0.98);
    }
  });

  test("every fair-share factor is the one that sshare showed", async () => {
    let compared = 0;
    for (const folder of folders.filter((each) => /^fairshare(?!.*off)/.test(basename(each)))) {
      const [stateAt, update] = [await stateReader({ scenario: scenarioIn(folder) }), anUpdateIn(folder)];
      const states = {};
      for (const { Time, Account, User, FairShare } of tableIn(join(folder, "sshare.txt")).filter((row) => row.User)) {
        states[Time] ??= await stateAt(Number(Time), undefined, update);
        const { factorOf } = states[Time];
        expect.soft(factorOf(Account, User).toFixed(6), `${basename(folder)} ${Time} ${User}`).toBe(FairShare);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(400);
  });
});
