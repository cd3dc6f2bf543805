// Times parsched and another program in alternating pairs, each as a whole process.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "../../base/errors.js";
import { builtFile } from "../../platform/built-files.js";
import { writeWhole } from "../../platform/node/files.js";
import type { Report } from "../../results/result.js";
import type { Scenario } from "../../scenario/types.js";
import { type BenchmarkOptions, type Case, caseOf, EVENTS_PER_JOB, type Rival, speedOf } from "../benchmark.js";
import { inTurns, LEAST_PAIRS, pairedRatio } from "../rounds.js";
import { type ProgramRun, timeProgram } from "./program.js";

export interface Race {
  name: string;
  jobs: number;
  /** Our side, of one cell. */
  scenario: Scenario;
  /** Their side: as it is shown, as a program with its arguments, and what it finds in its environment. */
  shown: string;
  command: readonly string[];
  variables?: Readonly<Record<string, string>>;
}

export interface RaceOptions extends BenchmarkOptions {
  /** An empty folder for the files of the race. */
  scratch: string;
}

export type RacedCase = Case & { against: Rival };

/** So much of the end of the other side's output is reported. */
const OUTPUT_LETTERS = 4096;

async function succeeding(who: string, running: Promise<ProgramRun>): Promise<ProgramRun> {
  const run = await running;
  if (run.status === 0) return run;
  const said = stripVTControlCharacters(run.stderr.trim() || run.stdout.trim()).slice(-500);
  const how = run.status === null ? "was ended by a signal" : `failed with status ${run.status}`;
  throw new InputError(`${who} ${how}, so the race has no result.${said && ` It said:\n${said}`}`);
}

export async function runRace(race: Race, { scratch, rounds, onTrial, signal }: RaceOptions): Promise<RacedCase> {
  const { name, jobs, shown } = race;
  const file = join(scratch, "scenario.json");
  writeWhole(file, [JSON.stringify(race.scenario)]);
  const parsched = [process.execPath, fileURLToPath(builtFile("bin/parsched.js"))];
  const args = ["run", file, "--workers", "1", "--format", "json"];
  const [ours, theirs] = await inTurns<[ProgramRun, ProgramRun]>(rounds ?? LEAST_PAIRS, [
    (round) => {
      onTrial?.(`${name}: parsched`, round + 1);
      // Node reads extra certificates at its start, and a run has no use for them.
      return succeeding("parsched", timeProgram([...parsched, ...args], { NODE_EXTRA_CA_CERTS: "" }, signal));
    },
    (round) => {
      onTrial?.(`${name}: ${shown}`, round + 1);
      return succeeding(`the command "${shown}"`, timeProgram(race.command, race.variables ?? {}, signal));
    },
  ]);
  const [ourSeconds, theirSeconds] = [ours, theirs].map((runs) => runs.map((run) => run.seconds));
  const [ourCpu, theirCpu] = [ours, theirs].map((runs) => runs.map((run) => run.cpuSeconds));
  const report: Report = JSON.parse(ours[0].stdout);
  const against: Rival = {
    command: shown,
    ...speedOf(jobs, theirSeconds),
    ratio: pairedRatio(theirSeconds, ourSeconds),
    ...([...ourCpu, ...theirCpu].every((seconds) => seconds > 0) && { cpuRatio: pairedRatio(theirCpu, ourCpu) }),
    output: (theirs[0].stdout.trimEnd() || theirs[0].stderr.trimEnd()).slice(-OUTPUT_LETTERS),
  };
  return { ...caseOf(name, jobs, EVENTS_PER_JOB * jobs, ourSeconds, report), against };
}
