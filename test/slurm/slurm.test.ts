import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundled } from "../../src/executors/node/slurm-bundles.js";
import { COMMAND, needing, parsched, scratchFolders } from "../support/environment.js";
import { launch, resultsOf, underLimit, until } from "../support/processes.js";

const newFolder = scratchFolders();
// Only the test cluster is ever used, never one that this machine happens to belong to.
const isTestCluster = /^ClusterName\s*= test$/m.test(
  process.env.SLURM_CONF ? `${spawnSync("scontrol", ["show", "config"]).stdout}` : "",
);
const withSlurm = needing("the cluster of test/slurm/cluster.sh, named by SLURM_CONF", isTestCluster);

const study = (...more) => ["run", "--model", "chiang94", "--format", "json", ...more];
const squeue = (...args) => execFileSync("squeue", ["--noheader", "--array", ...args], { encoding: "utf8" }).trim();
const jobIn = (stderr) => /Slurm job (\d+)/.exec(stderr)?.[1];

test("tasks are bundled within the size limit of an array, and none is lost", () => {
  const orders = Array.from({ length: 5000 }, (_, key) => ({ key, jobs: 1e7 }));
  expect(bundled(orders, 1001)).toHaveLength(1000);
  expect(bundled(orders, 7).flat()).toEqual(orders);
  expect(bundled([{ jobs: 10 }, { jobs: 10 }], 1001)).toHaveLength(1);
});

test.each([
  [["--slurm"], "Add --out DIR"],
  [["--detach"], "--detach needs --slurm"],
  [["--slurm", "--out", "OUT", "--sbatch=--array=1-5"], 'sets sbatch\'s "--array" itself'],
  [["--max-tasks", "4"], "--max-tasks needs --slurm"],
  [["--slurm", "--out", "OUT", "--max-tasks", "0"], "a whole number of at least 1, not 0"],
  [["--slurm", "--out", "OUT", "--sbatch=30"], "no option of sbatch"],
])("%j is refused", (flags, message) => {
  expect(parsched(study("--policy", "eq", ...flags), { cwd: newFolder() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("without Slurm's programs it says so", () => {
  const { status, stderr } = parsched(study("--policy", "eq", "--slurm", "--out", newFolder()), {
    env: { PATH: newFolder() },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("was not found")]);
});

withSlurm("on Slurm", () => {
  test("a task killed midway is submitted again, and the results are those of a local run", async () => {
    const args = study("--policy", "eq", "--jobs", "1.2e8", "--set", "run.streams=2");
    const out = newFolder();
    const { output, ended } = launch([...args, "--slurm", "--out", out]);
    const job = await until("a submission", () => jobIn(output.stderr));
    await until("a saved state", () =>
      readdirSync(join(out, "work"), { recursive: true }).some((name) => name.endsWith(".state")),
    );
    execFileSync("scancel", ["--signal=KILL", "--full", `${job}_0`]);
    const done = await ended;
    expect(done.stderr).toMatch(new RegExp(`task ${job}_0 ended as \\w+.*Submitting it again`));
    expect(resultsOf(done)).toBe(resultsOf(parsched(args)));
  });

  test("a run to a precision under a user's policy works in a folder with an awkward name", () => {
    const folder = newFolder();
    writeFileSync(join(folder, "mine.mjs"), 'export default { base: "fpfs", priority: (job) => job.size };');
    const args = study(
      "--policy",
      "asp",
      "mine.mjs",
      "--load",
      "0.3",
      "--set",
      "workload.cv=1",
      "--precision",
      "0.1",
      "--baseline",
      "asp",
    );
    const out = "a b 'c' $(touch made) %j;";
    const done = parsched([...args, "--slurm", "--out", out, "--sbatch=--comment=`touch made` x"], { cwd: folder });
    expect(resultsOf(done)).toBe(resultsOf(parsched(args, { cwd: folder })));
    expect(squeue("--states=all", `--jobs=${jobIn(done.stderr)}`, "--format=%k")).toContain("`touch made` x");
    expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith("made"))).toEqual([]);
  });

  test("a run can be left, and is collected later without a second submission", async () => {
    const args = study("--policy", "asp", "--jobs", "1e6");
    const onSlurm = [...args, "--slurm", "--out", newFolder()];
    const left = parsched([...onSlurm, "--detach", "--sbatch=--hold"]);
    expect(left).toMatchObject({ status: 0, stdout: "" });
    expect(parsched([...onSlurm, "--detach"]).stderr).not.toContain("Submitted");
    execFileSync("scontrol", ["release", jobIn(left.stderr)]);
    const collected = parsched(onSlurm);
    expect(collected.stderr).not.toContain("Submitted");
    expect(resultsOf(collected)).toBe(resultsOf(parsched(args)));
  });

  test("a run works with --quiet, with a user's defaults that would block, and under ulimit -v", () => {
    const args = study("--policy", "asp", "--jobs", "1e4");
    const env = { ...process.env, SBATCH_WAIT: "1", SCANCEL_INTERACTIVE: "true", SQUEUE_STATES: "FAILED" };
    // In -sQ the letter reaches sbatch, so the job must be found in the queue.
    const done = underLimit(2, [COMMAND, ...args, "--slurm", "--out", newFolder(), "--sbatch=-sQ"], { env });
    expect(done.stderr.match(/Submitted Slurm job \d+/g)).toHaveLength(1);
    expect(resultsOf(done)).toBe(resultsOf(parsched(args)));
  });

  test("a task that always fails is tried three times, and the cause is reported", () => {
    const failing = "--sbatch=--export=ALL,NODE_OPTIONS=--no-such-flag";
    const { status, stderr } = parsched(
      study("--policy", "asp", "--jobs", "1e4", "--slurm", "--out", newFolder(), failing),
    );
    expect(status).toBe(1);
    expect(stderr.match(/Submitted/g)).toHaveLength(3);
    expect(stderr).toMatch(/FAILED with exit status 9; its log ends: .*--no-such-flag.*attempt 3 of 3/);
  });

  test("a fault of a user's policy comes back as bad input, at once", () => {
    const folder = newFolder();
    writeFileSync(join(folder, "bad.mjs"), 'export default () => {\n  throw new Error("no");\n};');
    const { status, stderr } = parsched(study("--policy", "bad.mjs", "--jobs", "1e4", "--slurm", "--out", "out"), {
      cwd: folder,
    });
    expect([status, stderr.match(/Submitted/g).length]).toEqual([2, 1]);
    expect(stderr).toContain("bad.mjs:2:");
  });

  test("what sbatch refuses is bad input", () => {
    const { status, stderr } = parsched(
      study("--policy", "asp", "--slurm", "--out", newFolder(), "--sbatch=--partition=none"),
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/sbatch refused the job: .*partition/i)]);
  });

  test("the cluster's limit on arrays is read and kept", () => {
    const folder = newFolder();
    mkdirSync(join(folder, "bin"));
    const scontrol = execFileSync("which", ["scontrol"], { encoding: "utf8" }).trim();
    writeFileSync(
      join(folder, "bin/scontrol"),
      `#!/bin/sh\n${scontrol} "$@" | sed 's/^MaxArraySize.*/MaxArraySize = 3/'\n`,
      { mode: 0o755 },
    );
    const env = { ...process.env, PATH: `${join(folder, "bin")}:${process.env.PATH}` };
    const { stderr } = parsched(
      study(
        "--policy",
        "asp",
        "eq",
        "--jobs",
        "1e9",
        "--slurm",
        "--detach",
        "--sbatch=--hold",
        "--out",
        join(folder, "out"),
      ),
      { env },
    );
    expect(squeue(`--jobs=${jobIn(stderr)}`).split("\n")).toHaveLength(3);
    execFileSync("scancel", [jobIn(stderr)]);
    expect(existsSync(join(folder, "out/results.json"))).toBe(false);
  });
});
