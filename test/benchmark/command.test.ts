import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filledIn } from "../../src/benchmark/node/against.js";
import { timeProgram } from "../../src/benchmark/node/program.js";
import { hasCompiler } from "../../src/benchmark/node/yardstick.js";
import { sameWork } from "../../src/benchmark/same-work.js";
import { run } from "../../src/index.js";
import { node } from "../../src/platform/node/platform.js";
import { needing, parsched, ROOT, scratchFolders } from "../support/environment.js";
import { launch, until } from "../support/processes.js";

const newFolder = scratchFolders();
const SMALL = ["bench", "--model", "lublin99", "--policy", "fcfs", "--jobs", "300"];

function json(args, options) {
  const { status, stdout, stderr } = parsched([...args, "--format", "json"], options);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("what --format json wrote can be compared with, also as PowerShell saves it", () => {
  const file = join(newFolder(), "before.json");
  const before = json([...SMALL, "--rounds", "1", "--workers", "1"]);
  expect(before.cases).toMatchObject([{ name: "fcfs", jobsPerSecond: expect.any(Number) }]);
  expect(before.peakMemoryBytes).toBeGreaterThan(1e7);
  writeFileSync(file, `\ufeff${JSON.stringify(before)}\r\n`, "utf16le");
  const { stdout } = parsched([...SMALL, "--rounds", "2", "--workers", "2", "--compare", file]);
  expect(stdout).toContain(before.machine.processor);
  expect(stdout).toMatch(/Speedup.*\n.*\n +1 .* MB\n +2 .* MB\n.*\nfcfs .* same\n/s);
});

/** A simulator of FCFS on one processor, which prints the mean wait. */
const AWK = "awk '!/^;/ { if (free < $2) free = $2; wait += free - $2; free += $4; n++ } END { print wait / n }'";

test("another simulator gets the same jobs in five pairs, and its output stands beside our answer", () => {
  const [cwd, temporary] = [newFolder(), join(newFolder(), "my files")];
  mkdirSync(temporary);
  const custom = ["--model", "custom", "--processors", "1", "--set", "workload.size=1", "--load", "0.8"];
  const args = ["bench", ...custom, "--policy", "fcfs", "--jobs", "300", "--against", `echo >> runs; ${AWK}`];
  const [{ answer, against, seconds }] = json(args, { cwd, env: { ...process.env, TMPDIR: temporary } }).cases;
  expect(Number(against.output) / answer.means.wait).toBeCloseTo(1, 4);
  expect(readFileSync(join(cwd, "runs"), "utf8")).toBe("\n".repeat(5));
  expect(against.ratio.median).toBe(against.seconds.map((each, i) => each / seconds[i]).sort((a, b) => a - b)[2]);
  expect(readdirSync(temporary)).toEqual([]);
});

test("the other side's output cannot steer the terminal", () => {
  const command = "printf '\\033[2Jwait {processors}\\r\\n'; : {swf}";
  const { stdout } = parsched(["bench", "--jobs", "100", "--rounds", "1", "--against", command]);
  expect(stdout).toMatch(/Ours +mean response [\d,.]+, wait .*\n {2}Theirs +\[2Jwait 128\n$/);
  expect(stdout).not.toContain("\x1b");
});

test.each(["{policy}", '"{policy}"', "'{policy}'", '"$PARSCHED_POLICY"'])("a label stays text in %s", async (word) => {
  for (const policy of ["asp:max=20", `it's "mine"  $(echo run) \`echo run\`; * $& {swf}`]) {
    const { command, variables } = filledIn(`printf '%s|' ${word}`, { swf: "my jobs.swf", processors: "4", policy });
    expect((await timeProgram(command, variables)).stdout).toBe(`${policy}|my jobs.swf|`);
  }
});

test("a program's CPU time includes its children's, and of endless output the end is kept", async () => {
  const spin = "while (process.cpuUsage().user < 1e5); console.log('x'.repeat(1e7), 'end')";
  const { cpuSeconds, stdout } = await timeProgram(["sh", "-c", '"$0" -e "$1"; :', process.execPath, spin], {});
  expect(cpuSeconds).toBeGreaterThan(0.08);
  expect([stdout.length < 5e6, stdout.slice(-6)]).toEqual([true, "x end\n"]);
});

async function replayed(scenario) {
  const work = await sameWork(scenario, node);
  const files = { "jobs.swf": [...work.swf].join("") };
  const reports = await Promise.all(work.replays("jobs.swf").map((each) => run(each.scenario, { files })));
  return { swf: files["jobs.swf"], results: reports.map(({ results }) => results[0]) };
}

test.each([
  ["a log", { workload: { trace: join(ROOT, "examples/cluster.sacct"), load: 0.9 }, machine: { processors: 256 } }],
  ["a model", { workload: { model: "chiang94", cv: 5 }, run: { jobs: 500, replications: 1 } }],
])("%s gives the same answers after it is written as SWF", async (what, given) => {
  const scenario = { ...given, policies: [what === "a log" ? "easy++" : "easy", "asp:max=20"] };
  const responses = ({ results }) => results.map(({ metrics }) => expect.closeTo(metrics.response.mean, 6));
  expect((await replayed(scenario)).results.map(({ metrics }) => metrics.response.mean)).toEqual(
    responses(await run(scenario)),
  );
});

test("the standard work of a race is in whole numbers, and all of it is replayed", async () => {
  const { swf, results } = await replayed({ run: { jobs: 500 } });
  expect(swf.split("\n").filter((line) => !/^(;.*|[-\d ]*)$/.test(line))).toEqual([]);
  expect(results).toMatchObject([{ policy: "easy", jobs: 500 }]);
});

test.each([
  [{ sweep: { "workload.load": [0.5] } }, "one workload"],
  [{ workload: { model: "choi03" }, policies: ["gang"] }, "process-level"],
  [{ run: { sustainable: 20 }, workload: { model: "lublin99" } }, "one load"],
  [{ run: { jobs: 1e9 } }, "at most 50,000,000 jobs"],
])("a race on %j is refused", async (scenario, message) => {
  await expect(sameWork(scenario, node)).rejects.toThrow(message);
});

test.each([
  [["--jobs", "10", "--against", "echo no licence >&2; exit 3; :"], /failed with status 3.*\nno licence\n$/],
  [["--against", " "], /needs a command/],
  [["--against", "yardstick", "--policy", "easy"], /give only --jobs/],
  [["--against", "yardstick"], /"no-compiler" was not found/],
  [["--compare", "missing.json"], /missing.json: there is no such file/],
  [["--rounds", "0"], /--rounds must be a whole number/],
])("bench %j is refused", (args, message) => {
  const { status, stdout, stderr } = parsched(["bench", ...args], { env: { ...process.env, CXX: "no-compiler" } });
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(message)]);
});

test("an interruption ends the other simulator and removes the files", async () => {
  const cwd = newFolder();
  const command = "echo {swf} > path; sleep 600";
  const { child, ended } = launch(["bench", "--jobs", "10", "--against", command], { cwd });
  const path = await until("it", () => existsSync(join(cwd, "path")) && readFileSync(join(cwd, "path"), "utf8").trim());
  expect(existsSync(path)).toBe(true);
  child.kill("SIGINT");
  // The command waits for the pipes that the sleep holds, so it ends only if that does.
  expect([(await ended).status, existsSync(path)]).toEqual([130, false]);
});

needing("a C++ compiler", hasCompiler())("the yardstick", () => {
  test("is built and raced on its four workloads", () => {
    const { cases } = json(["bench", "--against", "yardstick", "--jobs", "3e5", "--rounds", "1"], { cwd: newFolder() });
    expect(cases.map(({ against }) => against.command)).toEqual(
      ["asp 300000 30", "eq 300000 30", "easy 300000 5", "easy 300000 30"].map((args) => `yardstick ${args}`),
    );
    // Only at C_v 5 are these jobs enough for two samples to agree.
    expect(Math.abs(JSON.parse(cases[2].against.output).response / cases[2].answer.mean - 1)).toBeLessThan(0.15);
  });
});
