// Stored results name their files relative to themselves.
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { openResults, run } from "../../src/index.js";
import { foundFrom, relativeTo } from "../../src/run/node/stored-paths.js";
import { withFiles } from "../../src/scenario/named-files.js";
import { parsched, scratchFolders } from "../support/environment.js";

const parent = realpathSync(scratchFolders()());
const [first, cwd] = ["first", "moved"].map((name) => join(parent, name));
const FILES = {
  "logs/a.csv": "submit,runtime,size\n0,10,4\n1,10,4\n",
  "logs/b.csv": "submit,runtime,size\n0,20,4\n1,10,4\n",
  "mine.mjs": 'export default { base: "fcfs", parameters: { k: 1 }, priority: (job) => job.id };',
  "study.yaml":
    'machine: { processors: 4 }\npolicies: [fcfs, "./mine.mjs:k=2"]\nsweep: { workload.trace: [logs/a.csv, logs/b.csv] }',
};
const ARGS = ["run", "study.yaml", "--out", "o", "--format", "json"];
const metricsOf = ({ results }) => results.map(({ metrics }) => metrics);
let printed;

beforeAll(() => {
  mkdirSync(join(first, "logs"), { recursive: true });
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(first, name), text);
  printed = parsched(ARGS, { cwd: first }).stdout;
  renameSync(first, cwd);
});

test("nothing that a run writes tells where it ran", () => {
  const stored = ["parsched.json", "results.json", "results.csv", "report.html"].map((name) =>
    readFileSync(join(cwd, "o", name), "utf8"),
  );
  for (const text of [printed, ...stored]) expect(text).not.toContain(parent);
  expect(JSON.parse(printed).results[0].point).toEqual({ "workload.trace": "logs/a.csv" });
  expect(JSON.parse(stored[1]).scenario).toMatchObject({
    policies: ["fcfs", "../mine.mjs:k=2"],
    sweep: { "workload.trace": ["../logs/a.csv", "../logs/b.csv"] },
  });
});

test("a moved study carries on from its folder, and shows the same", () => {
  const times = () => readdirSync(join(cwd, "o/cells")).map((name) => statSync(join(cwd, "o/cells", name)).mtimeMs);
  const before = times();
  expect(parsched(ARGS, { cwd }).stdout).toBe(printed);
  expect(times()).toEqual(before);
  expect(parsched(["show", "o", "--format", "json"], { cwd }).stdout).toBe(printed);
});

test("it runs again from anywhere, in the command and in the library", async () => {
  const file = openSync(join(cwd, "logs/again.json"), "w");
  parsched(["run", "moved/o", "--format", "json"], { cwd: parent, stdio: ["ignore", file, "ignore"] });
  closeSync(file);
  const again = openResults(join(cwd, "logs/again.json"));
  expect(metricsOf(again)).toEqual(metricsOf(JSON.parse(printed)));
  expect(metricsOf(await run(again.scenario, { workers: 1 }))).toEqual(metricsOf(again));
});

test("paths hold through symbolic links, and follow one only to stay near", () => {
  const at = (name) => join(parent, name);
  for (const name of ["scratch/deep/o", "archive"]) mkdirSync(at(name), { recursive: true });
  for (const name of ["archive/c.csv", "scratch/deep/o/results.json"]) writeFileSync(at(name), "");
  symlinkSync(at("scratch/deep"), at("moved/away"));
  symlinkSync(at("archive"), at("moved/data"));
  symlinkSync(cwd, at("home"));
  symlinkSync(at("scratch/deep/o/results.json"), at("latest.json"));

  expect(relativeTo(at("home/new"))(at("moved/logs/a.csv"))).toBe("../logs/a.csv");
  expect(relativeTo(at("moved/new"))(at("home/data/c.csv"))).toBe("../data/c.csv");
  const stored = relativeTo(at("moved/away/o"))(at("moved/logs/a.csv"));
  for (const results of ["moved/away/o/results.json", "scratch/deep/o/results.json", "latest.json"])
    expect(foundFrom(at(results))(stored)).toBe(at("moved/logs/a.csv"));
});

test("only logs and modules count as files, wherever a scenario sets them", () => {
  const scenarioWith = (file) => ({
    title: "a.mjs",
    workload: { trace: file("a"), jobs: [{ name: "job.js" }] },
    policies: ["easy", `${file("p.js")}:trace=q`, { name: file("p.mjs"), trace: "q" }],
    sweep: { workload: [{ trace: file("b") }], "workload.trace": [file("c"), "-"] },
    variants: { "v1.5": { "workload.trace": file("d") }, trace: { workload: { trace: file("e") } } },
  });
  const moved = (path) => `x/${path}`;
  expect(withFiles(scenarioWith(String), moved)).toEqual(scenarioWith(moved));
});
