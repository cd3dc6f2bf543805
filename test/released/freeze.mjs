// Records what a release writes, for the tests beside this file to hold later releases to.
//   node test/released/freeze.mjs BUILT_CHECKOUT test/released/VERSION
// The second folder must hold inputs/. Never run it again on a release that is already frozen.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

const [checkout, frozen] = process.argv.slice(2).map((path) => resolve(path));
const command = join(checkout, "dist/bin/parsched.js");
/** A release may store the paths of its inputs, so they lie in a place that means nothing. */
const cwd = "/tmp/study";
cpSync(join(frozen, "inputs"), cwd, { recursive: true });

function keep(name, content) {
  mkdirSync(dirname(join(frozen, name)), { recursive: true });
  writeFileSync(join(frozen, name), typeof content === "string" ? content : `${JSON.stringify(content)}\n`);
}

function parsched(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], { cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${args.join(" ")}: ${stderr}`);
  return stdout;
}

const json = (...args) => JSON.parse(parsched(...args, "--format", "json"));
const named = (folder, pattern) => readdirSync(join(cwd, folder)).filter((name) => pattern.test(name));

function freezeResults() {
  for (const name of named(".", /\.(yaml|json)$/)) keep(`results/${name.split(".")[0]}.json`, json("run", name));
  const texts = {};
  const outline = ({ scenario, results }) => ({
    title: scenario.title,
    policies: results.map(({ policy }) => policy),
    groups: results[0].groups?.map(({ name, jobs }) => [name, jobs]),
  });
  const replay = ["--processors", "2", "--trace"];
  for (const args of [
    ...named("encodings", /\.csv/).map((name) => [
      ...replay,
      `encodings/${name}`,
      "--policy",
      "fcfs",
      "--group-by",
      "user",
    ]),
    ...named("encodings", /\.mjs/).map((name) => [...replay, "encodings/utf-8.csv", "--policy", `encodings/${name}`]),
    ...["encodings", "repaired"].flatMap((folder) => named(folder, /\.yaml/).map((name) => [`${folder}/${name}`])),
  ])
    texts[args.join(" ")] = outline(json("run", ...args));
  keep("texts.json", texts);
}

function freezeFolders() {
  parsched("run", "what-if.yaml", "--out", "folder");
  // The page of charts is left out, since it holds the code of other projects.
  cpSync(join(cwd, "folder"), join(frozen, "folder"), { recursive: true, filter: (path) => !path.endsWith(".html") });
}

function freezeWrittenFiles() {
  const replay = "run --trace cluster.sacct --processors 2560 --policy easy --jobs 40";
  const commands = {
    "schedule.csv": `${replay} --schedule`,
    "schedule.swf": `${replay} --schedule`,
    "batsim.csv": `${replay} --schedule-format batsim --schedule`,
    "model-schedule.csv": "run --model chiang94 --policy eq --jobs 40 --schedule",
    "timeline.csv":
      "run --model chan97 --set workload.small=1 --set workload.large=1 --set workload.processes=2 --policy space-sharing --timeline",
    "generated.swf": "generate --model lublin99 --jobs 40 --seed 5 --output",
    "converted.swf": "convert --set workload.until=12h cluster.sacct",
    "converted.csv": "convert --set workload.until=12h cluster.sacct",
    "converted.json": "convert --processors 2560 --set workload.until=12h cluster.sacct",
    "converted.xlsx": "convert --set workload.until=12h cluster.sacct",
  };
  for (const [name, line] of Object.entries(commands)) {
    parsched(...line.split(" "), name);
    cpSync(join(cwd, name), join(frozen, "written", name));
  }
  keep("written.json", commands);
  keep("inspection.json", json("inspect", "cluster.sacct", "--processors", "2560", "--by", "week"));
}

async function freezeInterface() {
  const exports = {};
  for (const entry of ["index", "browser", "studies/index"])
    exports[entry] = Object.keys(await import(join(checkout, `dist/${entry}.js`)));
  const commands = [...parsched("--help").matchAll(/^ {2}(?!help|parsched)([a-z]+) /gm)].map(([, name]) => name);
  const flagsOf = (name) => parsched(name, "--help").match(/(?<=^ {2})--[a-z-]+( [<[][^ ]+)?/gm);
  keep("interface.json", { exports, flags: Object.fromEntries(commands.map((name) => [name, flagsOf(name)])) });
  keep(
    "catalog.json",
    JSON.stringify(json("list"), (key, value) =>
      /^(description|summary|caveat|citation|otherwise|title)$/.test(key) && typeof value === "string"
        ? undefined
        : value,
    ),
  );
}

/** Runs in the page. A file becomes its name, since the test has its content among the inputs. */
async function dumpStorage() {
  const answer = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
  const database = await answer(indexedDB.open("parsched.v1"));
  const shelves = {};
  for (const name of database.objectStoreNames) {
    const store = () => database.transaction(name).objectStore(name);
    const [keys, values] = [await answer(store().getAllKeys()), await answer(store().getAll())];
    shelves[name] = keys.map((key, i) => [key, values[i]]);
  }
  const tagged = (_, value) =>
    value instanceof File ? { $file: value.name } : value instanceof Map ? { $map: [...value] } : value;
  return JSON.stringify({ local: { ...localStorage }, version: database.version, shelves }, tagged);
}

async function freezePage() {
  const server = spawn(process.execPath, [command, "ui", "--port", "0"]);
  const executablePath = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const open = async (...names) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: /^Open/ }).first().click(),
    ]);
    await chooser.setFiles(names.map((name) => join(cwd, name)));
    await page.waitForTimeout(3000);
    await page.waitForSelector(".status.done");
  };
  await page.goto(`${(await once(server.stdout, "data"))[0]}`.trim());
  await open("variance.yaml");
  await page.getByRole("button", { name: "Share and export" }).click();
  keep("link.txt", new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash);
  await page.getByRole("button", { name: "Close" }).click();
  await open("what-if.yaml", "cluster.sacct");
  keep("storage.json", (await page.evaluate(dumpStorage)).replace(/:\d+\/assets/g, ":7727/assets"));
  await browser.close();
  server.kill();
}

try {
  freezeResults();
  freezeFolders();
  freezeWrittenFiles();
  await freezeInterface();
  await freezePage();
} finally {
  rmSync(cwd, { recursive: true });
}
