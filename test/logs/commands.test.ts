import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/universal";
import { expect, test } from "vitest";
import { limits } from "../../src/base/limits.js";
import { resultsCsv, resultsXlsx, schedule, scheduleCsv } from "../../src/index.js";
import { parsched, scratchFolders } from "../support/environment.js";
import { jobsOf, read, replay, scheduled, swf } from "./support.js";

const newFolder = scratchFolders();
const rowsOf = (text) => Papa.parse(`${text}`, { header: true, skipEmptyLines: true }).data;

function folderWith(files) {
  const cwd = newFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return {
    cwd,
    call: (line, input) => parsched(line.split(" "), { cwd, input }),
    file: (name) => readFileSync(join(cwd, name)),
  };
}

const log = `; MaxProcs: 4\n${swf([0, 1, 2].map((submit) => ({ submit, runtime: 10, size: 3, estimate: 20 })))}`;
const table =
  "JobID,Submit,Start,Runtime,Cores,User,Project\na1,2024-01-01 00:00,2024-01-01 00:01,10,3,anna,=cmd()\na2,2024-01-01 00:00,2024-01-01 00:01,5,2,@bob,x\n";

test.each([
  ["a missing file", undefined, /no such file/],
  ["an empty file", "", /empty/],
  ["a header alone", "; MaxProcs: 4\n", /no jobs/],
  ["a file that is cut off", log.slice(0, -9), /log:4: .*cut off/],
  ["gzip that is cut off", gzipSync(log).subarray(0, -9), /gzip data is cut off/],
  ["no usable job", log.replaceAll(" 10 ", " 0 "), /3 zero runtime \(lines 2, 3, 4\)/],
  ["a line over the limit", log + "1".repeat(limits.traceLineBytes + 1), /log:5: .*1 MB/],
  ["a machine over the limit", log.replace("4", "16777217"), /16,777,216/],
  ["no machine size", table, /sustains 5 processors.*--processors 5/],
])("%s gets one message and status 2", (_, content, message) => {
  const { status, stdout, stderr } = folderWith(content === undefined ? {} : { log: content }).call(
    "run --trace log --policy easy",
  );
  expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  expect(stderr).toMatch(message);
});

test("a log of more jobs than the limit is refused", async () => {
  const { traceJobs } = limits;
  limits.traceJobs = 1;
  try {
    for (const content of [log, table]) await expect(read(content)).rejects.toThrow("at most 1 jobs");
  } finally {
    limits.traceJobs = traceJobs;
  }
});

test("a gzipped log is read from standard input", () => {
  const { stdout } = folderWith({}).call("inspect - --format json", gzipSync(log));
  expect(JSON.parse(stdout)).toMatchObject({ input: { used: 3 }, profile: { meanSize: 3, meanInterarrival: 1 } });
});

test.each(["jobs.swf.gz", "jobs.csv"])(
  "generate writes to %s the jobs that a run draws, however short",
  async (name) => {
    const workload = {
      model: "custom",
      load: 0.5,
      runtime: { distribution: "gamma", mean: 1, cv: 30 },
      size: { distribution: "uniform", min: 1, max: 8 },
      estimates: { f: 1 },
    };
    const scenario = {
      machine: { processors: 8 },
      workload,
      policies: ["fcfs"],
      run: { jobs: 700, replications: 1, seed: 9 },
    };
    const { call, file } = folderWith({ "s.json": JSON.stringify(scenario) });
    expect(call(`generate s.json --output ${name}`).status).toBe(0);
    const drawn = await schedule(scenario);
    expect(Math.min(...drawn.runtime)).toBeLessThan(1e-9);
    expect(jobsOf(await read(file(name)))).toEqual(jobsOf(drawn));
  },
);

test("a large file is gzipped as one member, which is all that a browser reads", () => {
  const { call, file } = folderWith({});
  call("generate --model chiang94 --jobs 3e4 --output jobs.swf.gz");
  const zipped = file("jobs.swf.gz");
  // A member ends with its own length.
  expect(zipped.readUInt32LE(zipped.length - 4)).toBe(gunzipSync(zipped).length);
  expect(gunzipSync(zipped).length).toBeGreaterThan(2e6);
});

test("convert leaves names behind, and never writes over its input", async () => {
  const { call, file } = folderWith({ "in.csv": table });
  for (const name of ["out.swf", "out.csv"]) {
    call(`convert in.csv ${name}`);
    expect(`${file(name)}`).not.toMatch(/anna|bob|cmd/);
  }
  const again = await read(file("out.swf"));
  expect([jobsOf(again), again.epoch, Array.from(again.wait)]).toEqual([
    [
      [0, 10, 3, -1],
      [0, 5, 2, -1],
    ],
    1704067200,
    [60, 60],
  ]);
  expect(call("convert in.csv ./in.csv").status).toBe(2);
  expect(`${file("in.csv")}`).toBe(table);
});

test("a schedule is written as SWF and in Batsim's layout", async () => {
  const { call, file } = folderWith({ log });
  call("run --trace log --policy fcfs --schedule s.swf");
  expect(Array.from((await read(file("s.swf"))).wait)).toEqual([0, 9, 18]);
  call("run --trace log --policy fcfs --schedule b.csv --schedule-format batsim");
  expect(rowsOf(file("b.csv"))[1]).toMatchObject({
    starting_time: "10",
    finish_time: "20",
    allocated_resources: "0-2",
  });
});

test("the schedules in a result folder are keyed to its results", () => {
  const { call, file, cwd } = folderWith({ log });
  call("run --trace log --policy fcfs --sweep machine.processors=4,6 --out r --keep-schedules");
  expect(readdirSync(join(cwd, "r/schedules"))).toEqual(["0.csv", "1.csv"]);
  const results = rowsOf(file("r/results.csv"));
  expect(results.map(({ wait }) => Number(wait))).toEqual([9, 8 / 3]);
  for (const { cell, wait } of results) {
    const jobs = rowsOf(file(`r/schedules/${cell}.csv`)).filter((job) => job.cell === cell);
    expect(jobs.reduce((sum, job) => sum + Number(job.wait), 0) / 3).toBe(Number(wait));
  }
});

test("a log's own columns are kept, and its text stays text in a spreadsheet", async () => {
  const rows = rowsOf([...scheduleCsv(await scheduled(table))].join(""));
  expect(rows).toMatchObject([
    { id: "a1", submit: "1704067200", Project: "'=cmd()", recordedWait: "60" },
    { user: "'@bob" },
  ]);
  const report = await replay(table.replace("anna", "=1+1"), { run: { groupBy: "user" } });
  expect(rowsOf(resultsCsv(report)).map(({ group, response }) => [group, response])).toEqual([
    ["", "7.5"],
    ["'=1+1", "10"],
    ["'@bob", "5"],
  ]);
  const [results, groups] = await readWorkbook(await resultsXlsx(report));
  expect(results.data.map((row) => row[results.data[0].indexOf("response")])).toEqual(["response", 7.5]);
  expect(groups.data[1]).toContain("=1+1");
});
