import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { run } from "../../src/index.js";
import { COMMAND, parsched, scratchFolders } from "../support/environment.js";
import { launch, resultsOf, until } from "../support/processes.js";

const newFolder = scratchFolders();
const SHORT = [
  "run",
  "--model",
  "chiang94",
  "--policy",
  "asp",
  "eq",
  "--baseline",
  "asp",
  "--precision",
  "0.05",
  "--format",
  "json",
];

function filesUnder(folder) {
  try {
    return readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

// It must outlast the two seconds after which a state is first saved.
describe("a long cell of one stream", () => {
  const scenario = { workload: { model: "chiang94" }, policies: ["eq"], run: { jobs: 8e7, streams: 1, warmup: 0 } };
  const args = [
    "run",
    "--model",
    "chiang94",
    "--policy",
    "eq",
    "--jobs",
    "8e7",
    "--set",
    "run.streams=1",
    "--set",
    "run.warmup=0",
    "--format",
    "json",
  ];
  let expected;
  beforeAll(() => {
    expected = resultsOf(parsched(args));
  });

  test.each(["SIGKILL", "SIGINT"])("carries on from its middle after %s", async (signal) => {
    const out = newFolder();
    const { child, ended } = launch([...args, "--out", out]);
    await until("a saved state", () => filesUnder(out).some((file) => file.endsWith(".state")));
    child.kill(signal);
    expect(await ended).toMatchObject(signal === "SIGINT" ? { status: 130, stdout: "" } : { signal });

    let last;
    const report = await run(scenario, {
      out,
      onProgress: (progress) => {
        last = progress;
      },
    });
    expect(JSON.stringify(report.results)).toBe(expected);
    expect(last.jobsPerSecond * last.seconds).toBeLessThan(8e7);
    expect(existsSync(join(out, "work"))).toBe(false);
  });
});

test.each(["SIGKILL", "SIGINT"])("small tasks that had ended before %s are not run again", async (signal) => {
  const scenario = { workload: { model: "chiang94" }, policies: ["asp"], run: { jobs: 1e5, replications: 4000 } };
  const out = newFolder();
  const line = "run --model chiang94 --policy asp --jobs 1e5 --set run.replications=4000 --workers 1 --out";
  const { child, ended } = launch([...line.split(" "), out]);
  await until("saved reports", () => filesUnder(out).some((file) => file.endsWith(".reports")));
  child.kill(signal);
  await ended;

  const controller = new AbortController();
  let kept;
  const onProgress = ({ jobs, newJobs }) => {
    kept = jobs - newJobs;
    controller.abort();
  };
  await expect(run(scenario, { out, workers: 1, onProgress, signal: controller.signal })).rejects.toThrow("aborted");
  expect(kept).toBeGreaterThanOrEqual(2e5);
});

describe("a finished folder", () => {
  let original;
  let expected;
  const copy = () => {
    const out = newFolder();
    cpSync(original, out, { recursive: true });
    return out;
  };
  beforeAll(() => {
    original = newFolder();
    expected = parsched([...SHORT, "--out", original]);
  });

  test("holds the results, which are those of a run without it", () => {
    expect(resultsOf(expected)).toBe(resultsOf(parsched(SHORT)));
    expect(readFileSync(join(original, "results.json"), "utf8")).toBe(expected.stdout);
    expect(JSON.parse(readFileSync(join(original, "parsched.json"), "utf8")).version).toBe(1);
    expect(readdirSync(original).sort()).toEqual([
      "cells",
      "parsched.json",
      "report.html",
      "results.csv",
      "results.json",
    ]);
    expect(parsched(["show", original, "--format", "json"]).stdout).toBe(expected.stdout);
    expect(parsched(["show", original, "--metric", "jobsInSystem"]).stdout).toMatch(/Jobs in/);
    expect(parsched(["show", original, "--metric", "wiat"]).stderr).toContain('Did you mean "wait"?');
  });

  test.each([
    ["cut off", (file) => truncateSync(file, 100)],
    [
      "changed by a bit",
      (file) =>
        writeFileSync(
          file,
          readFileSync(file).map((byte, i) => byte ^ Number(i === 200)),
        ),
    ],
    ["swapped for another cell's", (file, other) => cpSync(other, file)],
  ])("redoes a cell whose file is %s, and no other", (_, damage) => {
    const out = copy();
    const [file, other] = filesUnder(join(out, "cells"));
    damage(file, other);
    const [damaged, untouchedAt] = [readFileSync(file), statSync(other).mtimeMs];
    writeFileSync(join(out, "parsched.json"), "{");
    expect(parsched([...SHORT, "--out", out]).stdout).toBe(expected.stdout);
    expect(readFileSync(file).equals(damaged)).toBe(false);
    expect(statSync(other).mtimeMs).toBe(untouchedAt);
  });

  test("refuses another scenario or build, loses nothing, and still opens", () => {
    const out = copy();
    expect(parsched([...SHORT, "--seed", "2", "--out", out])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("different scenario"),
    });
    const manifest = JSON.parse(readFileSync(join(out, "parsched.json"), "utf8"));
    writeFileSync(join(out, "parsched.json"), JSON.stringify({ ...manifest, build: "older" }));
    expect(parsched([...SHORT, "--out", out])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another build"),
    });
    expect(parsched(["show", out, "--format", "json"]).stdout).toBe(expected.stdout);
  });

  test("is reached after a write fails for lack of room", () => {
    const out = newFolder();
    const limited = () =>
      execFileSync(
        "bash",
        ["-c", 'trap "" XFSZ; ulimit -f 4; exec "$@"', "bash", process.execPath, COMMAND, ...SHORT, "--out", out],
        { stdio: "pipe" },
      );
    expect(limited).toThrow(/there is no room to write/);
    expect(filesUnder(out).filter((file) => file.endsWith(".tmp"))).toEqual([]);
    expect(parsched([...SHORT, "--out", out]).stdout).toBe(expected.stdout);
  });
});

test("a changed log is a different study", () => {
  const folder = newFolder();
  const args = [
    "run",
    "--trace",
    join(folder, "log.csv"),
    "--processors",
    "4",
    "--policy",
    "fcfs",
    "--out",
    join(folder, "out"),
  ];
  writeFileSync(join(folder, "log.csv"), "submit,runtime,size\n0,10,4\n1,10,4\n");
  expect(parsched(args).status).toBe(0);
  writeFileSync(join(folder, "log.csv"), "submit,runtime,size\n0,11,4\n1,10,4\n");
  expect(parsched(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("different scenario, log") });
});

test("someone else's files are not overwritten", () => {
  const out = newFolder();
  mkdirSync(join(out, "work"));
  expect(parsched([...SHORT, "--out", out])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would overwrite"),
  });
  expect(readdirSync(out)).toEqual(["work"]);
});

test.each(['{ "policies": ["eq"] }', "policies: [eq]"])(
  "a parsched.json that holds %s is no damaged manifest",
  (text) => {
    const out = newFolder();
    writeFileSync(join(out, "parsched.json"), text);
    expect(parsched([...SHORT, "--out", out]).status).toBe(2);
    expect(readFileSync(join(out, "parsched.json"), "utf8")).toBe(text);
  },
);

test("what a user puts in work/ stays", () => {
  const args = ["run", "--model", "chiang94", "--policy", "eq", "--jobs", "100", "--out", newFolder()];
  parsched(args);
  mkdirSync(join(args.at(-1), "work"));
  writeFileSync(join(args.at(-1), "work/notes.txt"), "mine");
  expect(parsched(args).status).toBe(0);
  expect(readdirSync(join(args.at(-1), "work"))).toEqual(["notes.txt"]);
});
