// What the command writes replaces nothing that is needed, and is whole or absent.
import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkDestinations } from "../../src/cli/destinations.js";
import { writeOutput } from "../../src/cli/write.js";
import { writeWhole } from "../../src/platform/node/files.js";
import { COMMAND, scratchFolders } from "../support/environment.js";
import { launch, until } from "../support/processes.js";

const newFolder = scratchFolders();
const LOG = "submit,runtime,size\n0,10,4\n1,10,4\n";
const REPLAY = "parsched run --processors 4 --policy fcfs --trace";

/** Runs a line of the shell in a new folder that has in.csv. */
function shell(line) {
  const cwd = newFolder();
  writeFileSync(join(cwd, "in.csv"), LOG);
  const script = `set -o pipefail; parsched() { "$0" "$COMMAND" "$@"; }; ${line}`;
  const ended = spawnSync("bash", ["-c", script, process.execPath], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, COMMAND },
  });
  return { ...ended, cwd, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test.each([
  ["parsched convert - in.csv < in.csv", "is being read"],
  [`${REPLAY} - --schedule in.csv < in.csv`, "is being read"],
  ["parsched convert in.csv - --format csv >> in.csv", "is being read"],
  ["parsched inspect in.csv >> in.csv", "is being read"],
  ["parsched bench --trace in.csv --policy fcfs >> in.csv", "is being read"],
  [`${REPLAY} in.csv --schedule s.csv > s.csv`, "two outputs"],
  [`${REPLAY} in.csv --out o --schedule o/results.json`, "belongs to the result folder"],
  ["parsched run --model chiang94 --policy asp --jobs 2e6 --schedule s.xlsx", "a sheet holds at most"],
])("%s is refused before any work", (line, message) => {
  const { status, stdout, stderr, read } = shell(line);
  expect([status, stdout, read("in.csv")]).toEqual([2, "", LOG]);
  expect(stderr).toContain(message);
});

test("a file is known by any of its names", () => {
  const at = (name) => join(folder, name);
  const folder = newFolder();
  writeFileSync(at("a"), "");
  linkSync(at("a"), at("hard"));
  symlinkSync(".", at("here"));
  symlinkSync("new", at("dangling"));
  const check = (inputs, outputs) => () =>
    checkDestinations({
      inputs: inputs.map(at),
      outputs: outputs.map(at),
      folder: { path: at("x/o"), ownNames: ["cells"] },
    });
  expect(check(["a"], ["here/hard"])).toThrow("is being read");
  expect(check([], ["new", "here/dangling"])).toThrow("two outputs");
  for (const name of ["x", "x/o", "here/x/o/cells/1"]) expect(check([], [name])).toThrow("result folder");
  expect(check([], ["y/s"])).toThrow("no such file");
  expect(check(["a"], ["new", "x/s", "x/o/s", "x/o/cells.csv", "x/o/more/s"])).not.toThrow();
});

test("a reader that leaves early costs no file, and a schedule may go into a new result folder", () => {
  const { status, read } = shell(`${REPLAY} in.csv --out new --keep-schedules --schedule new/s.csv 2>&1 | true`);
  expect(status).toBe(0);
  for (const name of ["new/s.csv", "new/schedules/0.csv"]) expect(read(name).trim().split("\n")).toHaveLength(3);
});

test.each([
  ["o/parsched.json", "--jobs 1e10", "No work has been saved in o yet."],
  ["o/cells/", "--sweep run.jobs=1e3,1e10", "Finished work is kept"],
])("an interrupt as soon as there is %s says what is kept", async (name, flags, message) => {
  const cwd = newFolder();
  const line = `run --model chiang94 --policy asp --workers 1 --out o ${flags}`;
  const { child, ended } = launch(line.split(" "), { cwd });
  const saved = () => readdirSync(cwd, { recursive: true }).filter((path) => !path.endsWith(".tmp"));
  await until(name, () => saved().some((path) => path.startsWith(name)));
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ status: 130, stderr: expect.stringContaining(message) });
});

test("a log that nobody reads is not written to its end", () => {
  expect(shell("parsched generate --model lublin99 --jobs 5e7 --output - | head -1")).toMatchObject({
    status: 0,
    stderr: "",
  });
});

const { signal } = new AbortController();
describe.each([
  ["a file of the result folder", "csv", (path) => writeWhole(path, ["new"]), String],
  ["an output", "csv", (path) => writeOutput(path, ["new"], signal), String],
  ["a compressed output", "gz", (path) => writeOutput(path, ["new"], signal), (bytes) => `${gunzipSync(bytes)}`],
])("%s", (_, ending, write, decode) => {
  test("keeps its mode and its links", async () => {
    const folder = newFolder();
    const at = (name) => join(folder, `${name}.${ending}`);
    for (const name of ["private", "first"]) writeFileSync(at(name), "something older");
    chmodSync(at("private"), 0o640);
    symlinkSync(`private.${ending}`, at("link"));
    symlinkSync(`future.${ending}`, at("dangling"));
    linkSync(at("first"), at("second"));
    for (const name of ["link", "dangling", "second"]) await write(at(name));
    for (const name of ["private", "future", "first"]) expect(decode(readFileSync(at(name)))).toBe("new");
    for (const name of ["link", "dangling"]) expect(lstatSync(at(name)).isSymbolicLink()).toBe(true);
    expect(statSync(at("private")).mode & 0o777).toBe(0o640);
    expect(readdirSync(folder)).toHaveLength(6);
  });
});

test("a named pipe stays one", () => {
  const { stdout, cwd } = shell("mkfifo p.csv.gz; parsched convert in.csv p.csv.gz & timeout 60 zcat < p.csv.gz; wait");
  expect(stdout).toContain("\n2,1,10,4");
  expect(statSync(join(cwd, "p.csv.gz")).isFIFO()).toBe(true);
});

test.each([
  ["generate --model lublin99 --jobs 5e7 --output", "s.swf.gz"],
  ["run --model chiang94 --policy asp --jobs 3e5 --schedule", "s.xlsx"],
])("Ctrl-C stops %s, and leaves the older file and no draft", async (line, name) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, name), "older");
  const { child, ended } = launch([...line.split(" "), name], { cwd });
  await until("a draft", () => readdirSync(cwd).length > 1);
  child.kill("SIGINT");
  // A process that has not wound down within a second ends by the signal, which a shell also shows as 130.
  const { status, signal, stderr } = await ended;
  expect([signal === "SIGINT" ? 130 : status, stderr]).toEqual([130, expect.stringContaining("interrupted")]);
  expect([readdirSync(cwd), readFileSync(join(cwd, name), "utf8")]).toEqual([[name], "older"]);
});

test("Ctrl-C ends a command that waits for the reader of a pipe", async () => {
  const cwd = newFolder();
  execFileSync("mkfifo", ["p.csv"], { cwd });
  const { child, output, ended } = launch("run --model chiang94 --policy asp --jobs 9 --schedule p.csv".split(" "), {
    cwd,
  });
  await until("the results", () => output.stdout);
  child.kill("SIGINT");
  expect((await ended).stderr).toContain("interrupted");
});
