// Each count is set against one that this file makes with no code of the readers.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { inspect } from "../../src/index.js";
import { dataFile, withData } from "../support/environment.js";

function textOf(name) {
  const bytes = readFileSync(dataFile(`traces/${name}`));
  return (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString("latin1");
}

const linesOf = (name) => textOf(name).trim().split("\n");
const clock = (text) =>
  text
    .split(/[-:]/)
    .reverse()
    .reduce((sum, part, i) => sum + part * [1, 60, 3600, 86400][i], 0);

/** `jobs` holds the runtime and size of every row. */
async function expectJobs(name, jobs, read = jobs.length) {
  const used = jobs.filter(([runtime, size]) => runtime > 0 && size > 0);
  const mean = (i) => used.reduce((sum, job) => sum + Number(job[i]), 0) / used.length;
  const { input, profile } = await inspect(dataFile(`traces/${name}`), {
    processors: 2 ** 24,
    workload: { overrun: "extend" },
  });
  expect([input.read, input.used]).toEqual([read, used.length]);
  expect(profile.meanRuntime / mean(0)).toBeCloseTo(1, 10);
  expect(profile.meanSize / mean(1)).toBeCloseTo(1, 10);
}

withData("real logs", () => {
  test.each([
    "CEA-Curie-2011-2.1-cln",
    "CTC-SP2-1996-3.1-cln",
    "KTH-SP2-1996-2.1-cln",
    "KTH-SP2-1996-2",
    "LANL-CM5-1994-4.1-cln",
    "LLNL-Thunder-2007-1.1-cln",
    "NASA-iPSC-1993-3.1-cln",
    "RICC-2010-2",
    "SDSC-Par-1996-3.1-cln",
    "Sandia-Ross-2001-1.1-cln",
    "alea-wagap-2013",
    "cqsim-theta-2023",
    "evalys-easy_mediumWL_smallPF",
    "lublin_256",
  ])("%s", { timeout: 60_000 }, async (stem) => {
    const name = `swf/${stem}.swf.gz`;
    const jobs = linesOf(name)
      .filter((line) => /^\s*\d/.test(line))
      .map((line) => line.trim().split(/\s+/, 8).map(Number))
      .map((fields) => [fields[1] < 0 ? 0 : fields[3], fields[7] > 0 ? fields[7] : fields[4]]);
    await expectJobs(name, jobs);
  });

  test.each([
    ["P", 28],
    ["XP", 14],
    ["XP-epoch", 14],
    ["XP-duplicates", 15],
    ["fixed", 14],
  ])("sacct 22.05, %s", async (layout, rows) => {
    const jobs = [
      [60, 1],
      [3, 2],
      [1, 1],
      [1, 1],
      [1, 1],
      [1, 1],
      [1, 1],
      [5, 1],
    ];
    await expectJobs(`other/sacct-22.05-fields-${layout}.txt`, jobs, rows);
  });

  test.each([
    ["KTH-SP2-1996-2.1-cln", 100],
    ["CTC-SP2-1996-3.1-cln", 338],
  ])("%s sustains its machine's %i processors, and peaks above them", async (stem, processors) => {
    const { sustained, peak } = await inspect(dataFile(`traces/swf/${stem}.swf.gz`));
    expect([sustained, peak > processors]).toEqual([processors, true]);
  });

  test("sacct with steps", () =>
    expectJobs(
      "other/sacct-with-steps.csv",
      [
        [12_805, 2],
        [17, 1],
      ],
      5,
    ));

  test("XDMoD", () => {
    const name = "other/sacct-xdmod-headerless.log.gz";
    return expectJobs(
      name,
      linesOf(name)
        .map((line) => line.split("|"))
        .map((cells) => [clock(cells[14]), cells[18]]),
    );
  });

  test("PBS", () =>
    expectJobs(
      "other/pbs-made-up.log",
      [
        [1800, 32],
        [300, 1],
        [93_600, 72],
      ],
      9,
    ));

  test.each([
    ["nrel-eagle.csv", 13, 7],
    ["batsim-jobs.csv", 8, 4],
  ])("%s", (name, runtime, size) => {
    const rows = linesOf(`other/${name}`)
      .slice(1)
      .map((line) => line.split(","));
    return expectJobs(
      `other/${name}`,
      rows.map((cells) => [cells[runtime], cells[size]]),
    );
  });

  test.each(["batsim-v4.json", "batsim-v5.json"])("%s", (name) => {
    const { jobs, profiles } = JSON.parse(textOf(`other/${name}`));
    return expectJobs(
      `other/${name}`,
      jobs.map((job) => [profiles[job.profile].delay, job.res]),
    );
  });

  test.each([
    ["sacct-22.05-default.txt", /no column for submit or runtime. Export it again with: .*sacct -a/],
    ["sacct-23.11.json", /1 still running.*Export a period in which jobs ended/],
  ])("%s is refused with a remedy", async (name, message) => {
    await expect(inspect(dataFile(`traces/other/${name}`))).rejects.toThrow(message);
  });
});
