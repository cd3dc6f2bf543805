import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { inTurns, LEAST_PAIRS, pairedRatio, type Spread, spreadOf } from "../src/benchmark/rounds.js";
import type { Report, Scenario } from "../src/index.js";

/** One ratio of two things measured in this run. */
export interface Finding {
  what: string;
  /** Of times, it is the spread over the pairs, and the median is judged. */
  ratio: number | Spread;
  /** What the project aims for. */
  target?: { atLeast: number } | { atMost: number };
  /** What it hopes for beyond that. */
  goal?: number;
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
export const COMMAND = commandIn(".");
export const scratch = mkdtempSync(join(tmpdir(), "parsched-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function commandIn(checkout: string): string {
  return resolve(checkout, "dist/bin/parsched.js");
}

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

export interface RunUsage extends Usage {
  report: Report;
}

/** The command on a scenario, on one worker unless told otherwise. */
export function measureRun(
  scenario: Scenario,
  workers = 1,
  nodeFlags: readonly string[] = [],
  command = COMMAND,
): RunUsage {
  const file = join(scratch, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const args = [command, "run", file, "--workers", `${workers}`, "--format", "json"];
  const usage = measure(process.execPath, [...nodeFlags, ...args]);
  return { ...usage, report: JSON.parse(usage.stdout) };
}

/** The most resident memory of the command on a scenario. */
export function peakMegabytes(scenario: Scenario, workers: number): number {
  const file = join(scratch, "peak");
  const hook = `import { writeFileSync } from "node:fs"; process.on("exit", () => writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS)));`;
  measureRun(scenario, workers, [`--import=data:text/javascript,${encodeURIComponent(hook)}`]);
  return Number(readFileSync(file, "utf8")) / 1024;
}

type Times = Partial<Pick<Usage, "cpu" | "wall">>;

export interface Comparison<Over, Under> {
  /** The time of `over` divided by that of `under`, within each pair. */
  ratio: Spread;
  /** Their median times, as "2.10 s against 1.05 s". */
  times: string;
  /** The first run of each, for its answer. */
  over: Over;
  under: Under;
}

/** Compares the runs of two things that took turns. */
export function comparisonOf<Over extends Times, Under extends Times>(
  over: readonly Over[],
  under: readonly Under[],
  by: keyof Times,
): Comparison<Over, Under> {
  const [above, below] = [over, under].map((usages) => usages.map((usage) => usage[by] ?? NaN));
  const times = [above, below].map((each) => seconds(spreadOf(each).median)).join(" against ");
  return { ratio: pairedRatio(above, below), times, over: over[0], under: under[0] };
}

/** Measures two things in so many alternating pairs, and never in fewer than five. */
export async function compare<Over extends Times, Under extends Times>(
  pairs: number,
  over: () => Over,
  under: () => Under,
  by: "cpu" | "wall" = "cpu",
): Promise<Comparison<Over, Under>> {
  const runs = await inTurns<[Over, Under]>(Math.max(pairs, LEAST_PAIRS), [over, under]);
  return comparisonOf(...runs, by);
}

/** The mean response of a run's first cell, or its status if it has none. */
export function responseOf({ report }: RunUsage): string {
  const [{ metrics, status }] = report.results;
  return metrics.response?.mean.toPrecision(6) ?? status;
}

/** A real log from the folder that PARSCHED_DATA names. */
export function realLog(name: string): string | undefined {
  return process.env.PARSCHED_DATA ? resolve(process.env.PARSCHED_DATA, "traces/swf", name) : undefined;
}

export function seconds(value: number): string {
  return `${value.toPrecision(3)} s`;
}
