import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, needing, parsched, ROOT, scratchFolders } from "../support/environment.js";
import { limited, resultsOf, underLimit, until } from "../support/processes.js";

const newFolder = scratchFolders();
const study = (jobs) => ["run", "--model", "chiang94", "--policy", "asp", "--format", "json", "--jobs", jobs];
const canWork = process.platform === "linux" && process.allowedNodeEnvironmentFlags.has("--disable-wasm-trap-handler");

needing("Linux, and Node 20.15 or 22.2", canWork)("under ulimit -v", () => {
  test("the command gives the same results, with as many workers as fit", () => {
    const expected = resultsOf(parsched(study("1e4")));
    for (const gigabytes of [1, 12])
      expect(resultsOf(underLimit(gigabytes, [COMMAND, ...study("1e4"), "--workers", "8"]))).toBe(expected);
  });

  test("bad input keeps its exit status", () => {
    expect(underLimit(2, [COMMAND, ...study("many")]).status).toBe(2);
  });

  test("a kernel that outgrows its share says so", () => {
    const { status, stderr } = underLimit(1, [
      COMMAND,
      ...study("3e6"),
      "--load",
      "100",
      "--set",
      "run.replications=2",
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('Raise "ulimit -v"')]);
  });

  test.each([
    ["SIGINT", [130, null]],
    ["SIGKILL", [null, "SIGKILL"]],
  ])("%s ends the run", async (signal, end) => {
    const out = newFolder();
    const child = spawn("/bin/sh", limited(2, [COMMAND, ...study("1e11"), "--out", out]));
    await until("the run to begin", () => existsSync(join(out, "parsched.json")));
    child.kill(signal);
    // The pipes close only when every process that holds them has ended.
    expect(await once(child, "close")).toEqual(end);
  });

  test("the library says which flag it needs", () => {
    const program = `import(${JSON.stringify(join(ROOT, "dist/index.js"))}).then(({ run }) =>
      run({ workload: { model: "chiang94" }, policies: ["asp"], run: { jobs: 1e4 } }))`;
    expect(underLimit(4, ["-e", program]).stderr).toContain("NODE_OPTIONS=--disable-wasm-trap-handler");
  });
});
