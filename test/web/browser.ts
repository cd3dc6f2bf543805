import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { stringify } from "yaml";
import { COMMAND, needing, parsched } from "../support/environment.js";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .map((name) => spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout?.trim())
  .find(Boolean);

export const withChromium = needing("Chromium on PATH", executablePath);

export async function startUi(...flags) {
  const server = spawn(process.execPath, [COMMAND, "ui", ...flags]);
  const [line] = await once(server.stdout, "data");
  return { server, url: `${line}`.trim() };
}

/** Written here from the format's description, so that a change of format breaks a test as it would break links. */
export function linkTo(scenario, view = {}) {
  const text = typeof scenario === "string" ? scenario : stringify(scenario);
  return `#v1.${deflateSync(JSON.stringify({ text, view })).toString("base64url")}`;
}

/** Call it inside a suite. Each visit is a new user's, and any error in the page fails the test. */
export function site() {
  let browser;
  let ui;
  const errors = [];
  beforeAll(async () => {
    [browser, ui] = await Promise.all([chromium.launch({ executablePath }), startUi("--port", "0")]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    ui?.server.kill();
    await browser?.close();
  });
  return async (address = "", options = {}, prepare = (_context) => {}) => {
    const context = await browser.newContext({ viewport: { width: 1400, height: 1000 }, ...options });
    await prepare(context);
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(new URL(address, ui.url).href);
    return page;
  };
}

export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, path) => page.locator(`[data-path="${path}"] > label`).locator("input, select").first();
export const done = (page) => page.waitForSelector(".status.done");

export async function type(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).first().click(),
  ]);
  return readFileSync(await download.path());
}

export async function reportIn(page) {
  await button(page, "Share and export").click();
  const report = JSON.parse(`${await downloaded(page, "Results (JSON)")}`);
  await button(page, "Close").click();
  return report;
}

export function commandReport(scenario, cwd, format = "json") {
  writeFileSync(join(cwd, "scenario.json"), JSON.stringify(scenario));
  const { stdout, stderr, status } = parsched(["run", "scenario.json", "--format", format], { cwd });
  expect(status, stderr).toBe(0);
  return format === "json" ? JSON.parse(stdout) : stdout;
}

/** Drops files on the page, as from a file manager. */
export async function drop(page, files) {
  await page.waitForSelector("main", { state: "attached" });
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, entries);
}

/** A scenario that is over at once. */
export const TINY = { workload: { model: "chiang94" }, policies: ["asp"], run: { jobs: 200, replications: 2 } };
