import { checkWritable, writeWhole } from "../platform/files.js";
import { node } from "../platform/node.js";
import { scheduleCsv } from "../report/csv.js";
import { runInNode } from "../runner/node/run.js";
import { scheduleOf } from "../runner/run.js";
import { scheduledRange } from "../runner/schedule.js";
import { isProcessLevel, planStudy, type Study } from "../runner/study.js";
import { InputError } from "../scenario/errors.js";
import { parseScalar } from "../scenario/policies.js";
import { countsText } from "../traces/prepare.js";
import { type Format, printReport } from "./output.js";
import { interruption, note, progressBar } from "./progress.js";
import { buildScenario, type ScenarioFlags } from "./scenario.js";

export interface RunFlags extends ScenarioFlags {
  workers?: string;
  format: Format;
  out?: string;
  slurm?: boolean;
  sbatch?: string[];
  detach?: boolean;
  schedule?: string;
}

function checkSchedule(study: Study, path: string): void {
  if (study.cells.length > 1) {
    throw new InputError(
      `--schedule writes one cell, and this run has ${study.cells.length}. Name one policy, with no sweep or variants.`,
    );
  }
  const [planned] = study.cells;
  if (!isProcessLevel(planned)) scheduledRange(planned);
  checkWritable(path);
}

function tellInputs({ cells, warnings }: Study): void {
  const notes = cells.flatMap(({ input }) =>
    (["skipped", "repaired"] as const).flatMap((what) =>
      input && countsText(input[what]) ? [`${input.name}: ${what} ${countsText(input[what])}.`] : [],
    ),
  );
  for (const text of new Set(notes)) note(text);
  for (const warning of warnings) note(`Warning: ${warning}`);
}

async function runStudy(study: Study, flags: RunFlags): Promise<void> {
  if (flags.schedule !== undefined) checkSchedule(study, flags.schedule);
  const bar = progressBar();
  const workers = flags.workers === undefined ? undefined : (parseScalar(flags.workers) as number);
  if (!flags.slurm && (flags.sbatch || flags.detach))
    throw new InputError(`--${flags.detach ? "detach" : "sbatch"} needs --slurm.`);
  const signal = interruption(
    flags.out === undefined ? "" : " Finished work is kept: run the same command to carry on.",
  );
  const slurm = flags.slurm && { sbatch: flags.sbatch, detach: flags.detach, onNote: note };
  const options = { workers, signal, onProgress: bar?.update, out: flags.out, slurm };
  tellInputs(study);
  await printReport(await runInNode(study, options, false).finally(() => bar?.clear()), flags.format);
  if (flags.schedule === undefined) return;
  const { streams = 1, replications = 1 } = study.cells[0].resolved;
  if (streams !== 1 || replications !== 1)
    note(`The schedule is of the first of ${streams === 1 ? `${replications} replications` : `${streams} streams`}.`);
  writeWhole(flags.schedule, scheduleCsv(await scheduleOf(study, node, options)));
}

export async function runCommand(file: string | undefined, flags: RunFlags): Promise<void> {
  const source = await buildScenario(file, flags);
  try {
    await runStudy(await planStudy(source.scenario, node, {}), flags);
  } catch (error) {
    throw source.locate(error);
  }
}
