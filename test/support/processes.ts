import { spawn, spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMAND } from "./environment.js";

/** Starts the built command without waiting for it. */
export function launch(args, options = {}) {
  const child = spawn(process.execPath, [COMMAND, ...args], options);
  const output = { stdout: "", stderr: "" };
  child.stdout.on("data", (data) => {
    output.stdout += data;
  });
  child.stderr.on("data", (data) => {
    output.stderr += data;
  });
  const ended = new Promise((resolve) => child.on("close", (status, signal) => resolve({ status, signal, ...output })));
  return { child, output, ended };
}

/** The arguments of sh that run Node under `ulimit -v`. */
export const limited = (gigabytes, args) => [
  "-c",
  `ulimit -v ${gigabytes * 1024 * 1024} && exec "$@"`,
  "sh",
  process.execPath,
  ...args,
];

export const underLimit = (gigabytes, args, options = {}) =>
  spawnSync("/bin/sh", limited(gigabytes, args), { encoding: "utf8", ...options });

/** Waits until the probe gives something, and returns that. */
export async function until(what, probe) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(25)) {
    const found = probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export const resultsOf = ({ stdout }) => JSON.stringify(JSON.parse(stdout).results);
