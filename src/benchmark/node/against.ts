// Races with a user's command, and with the yardstick.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { batches } from "../../base/bytes.js";
import { counted } from "../../base/counted.js";
import { atPath, writeWhole } from "../../platform/node/files.js";
import type { BenchmarkOptions, Measurements } from "../benchmark.js";
import type { SameWork } from "../same-work.js";
import { YARDSTICK_CASES } from "../workloads.js";
import { type Race, runRace } from "./race.js";
import { buildYardstick, yardstickRace } from "./yardstick.js";

type Placeholder = "swf" | "processors" | "policy";

/** With any quotes right around it. After a dollar sign, the braces are the shell's own. */
const PLACEHOLDER = /(["']?)(?<!\$)\{(swf|processors|policy)\}\1/g;
/** Text that means nothing to a shell, in quotes or out of them. */
const PLAIN_WORD = /^[\w+=:,./-]+$/;

const variableOf = (name: string): string => `PARSCHED_${name.toUpperCase()}`;

/** Fills in a user's shell command. A value that the shell could misread reaches it only through a variable. */
export function filledIn(
  command: string,
  values: Readonly<Record<Placeholder, string>>,
): Pick<Race, "command" | "variables"> {
  const namesFile = command.includes("{swf}") || command.includes(variableOf("swf"));
  const script = (namesFile ? command : `${command.trim()} {swf}`).replace(
    PLACEHOLDER,
    (_, quote: string, name: Placeholder) =>
      PLAIN_WORD.test(values[name]) ? quote + values[name] + quote : `"$${variableOf(name)}"`,
  );
  const variables = Object.fromEntries(Object.entries(values).map(([name, value]) => [variableOf(name), value]));
  return { command: ["sh", "-c", script], variables };
}

/** `prepare` may fill a folder, which is removed at the end. */
async function runRaces(
  work: string,
  prepare: (scratch: string) => Race[],
  options: BenchmarkOptions,
): Promise<Measurements> {
  const scratch = atPath(tmpdir(), () => mkdtempSync(join(tmpdir(), "parsched-race-")));
  try {
    const cases = [];
    for (const race of prepare(scratch)) cases.push(await runRace(race, { ...options, scratch }));
    return { timed: "process", work, cases, scaling: [] };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export function raceCommand(command: string, work: SameWork, options: BenchmarkOptions): Promise<Measurements> {
  const { jobs, processors, origin } = work;
  const prepare = (scratch: string): Race[] => {
    const swf = join(scratch, "jobs.swf");
    writeWhole(swf, batches(work.swf));
    return work.replays(swf).map(({ policy, scenario }) => ({
      name: policy,
      jobs,
      scenario,
      shown: command,
      ...filledIn(command, { swf, processors: `${processors}`, policy }),
    }));
  };
  const title = `${counted(jobs, "jobs")} of ${origin} on ${counted(processors, "processors")}, as SWF`;
  return runRaces(title, prepare, options);
}

export function raceYardstick(jobs: number, options: BenchmarkOptions): Promise<Measurements> {
  const prepare = (scratch: string): Race[] => {
    const program = buildYardstick(scratch);
    return Object.values(YARDSTICK_CASES).map((each) => yardstickRace(program, each, jobs));
  };
  return runRaces(`${counted(jobs, "jobs")}, which each side draws from the same model`, prepare, options);
}
