import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Report, Scenario } from "../src/index.js";

/** One ratio of two things measured in this run. */
export interface Finding {
  what: string;
  ratio: number;
  /** What the project aims for. */
  target?: { atLeast: number } | { atMost: number };
  /** The two figures, and anything that would show a fast wrong answer. */
  detail: string;
}

export interface Section {
  /** For choosing it on the command line. */
  name: string;
  title: string;
  /** Yields findings, or a sentence on what it had to leave out. */
  run(): AsyncIterable<Finding | string> | Iterable<Finding | string>;
}

export interface Usage {
  /** User and system time of the whole process, in seconds. */
  cpu: number;
  wall: number;
  stdout: string;
}

/** npm runs the benchmark from the package's root. */
export const COMMAND = resolve("dist/bin/parsched.js");
export const scratch = mkdtempSync(join(tmpdir(), "parsched-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs a program and takes its times from the shell, which has them to the millisecond. */
export function measure(program: string, args: readonly string[]): Usage {
  const script = 'TIMEFORMAT="%R %U %S"; time "$@"';
  // Extra certificates would add the same long delay to every start of Node, and flatter the ratios.
  const options = {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    env: { ...process.env, LC_ALL: "C", NODE_EXTRA_CA_CERTS: "" },
  } as const;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script, "bash", program, ...args], options);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${stderr}`);
  const [wall, user, system] = (stderr.trim().split("\n").at(-1) ?? "").split(" ").map(Number);
  return { cpu: user + system, wall, stdout };
}

/** The command on a scenario, on one worker unless told otherwise. */
export function measureRun(
  scenario: Scenario,
  workers = 1,
  nodeFlags: readonly string[] = [],
): Usage & { report: Report } {
  const file = join(scratch, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const usage = measure(process.execPath, [
    ...nodeFlags,
    COMMAND,
    "run",
    file,
    "--workers",
    `${workers}`,
    "--format",
    "json",
  ]);
  return { ...usage, report: JSON.parse(usage.stdout) };
}

/** Measures several things in turn, so many times over, and keeps each one's fastest. Noise only ever adds time. */
export function fastest<T extends Usage>(
  rounds: number,
  trials: readonly (() => T)[],
  by: "cpu" | "wall" = "cpu",
): T[] {
  const all = Array.from({ length: rounds }, () => trials.map((trial) => trial()));
  return trials.map((_, i) => all.map((round) => round[i]).reduce((best, each) => (each[by] < best[by] ? each : best)));
}

/** A real log from the folder that PARSCHED_DATA names. */
export function realLog(name: string): string | undefined {
  return process.env.PARSCHED_DATA ? resolve(process.env.PARSCHED_DATA, "traces/swf", name) : undefined;
}

export function seconds(value: number): string {
  return `${value.toPrecision(3)} s`;
}
