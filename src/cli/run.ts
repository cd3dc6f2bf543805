import { checkWritable, writeWhole } from "../platform/files.js";
import { node } from "../platform/node.js";
import { resultsCsv, scheduleCsv } from "../report/csv.js";
import { tableOf } from "../report/table.js";
import { conduct } from "../runner/conduct.js";
import type { Report } from "../runner/result.js";
import { localVenue, scheduleOf } from "../runner/run.js";
import { scheduledRange } from "../runner/schedule.js";
import { planStudy, type Study } from "../runner/study.js";
import { InputError } from "../scenario/errors.js";
import { parseScalar } from "../scenario/policies.js";
import { countsText } from "../traces/prepare.js";
import { interruption, note, progressBar } from "./progress.js";
import { buildScenario, type ScenarioFlags } from "./scenario.js";

export interface RunFlags extends ScenarioFlags {
  workers?: string;
  format: keyof typeof FORMATS;
  schedule?: string;
}

const FORMATS = {
  table: tableOf,
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  csv: resultsCsv,
};

function checkSchedule(study: Study, path: string): void {
  if (study.cells.length > 1) {
    throw new InputError(
      `--schedule writes one cell, and this run has ${study.cells.length}. Name one policy, with no sweep or variants.`,
    );
  }
  scheduledRange(study.cells[0]);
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
  const options = { workers, signal: interruption(), onProgress: bar?.update };
  const venue = await localVenue(study, node, options);
  tellInputs(study);
  const report = await conduct(study, { ...venue, previews: false }, options).finally(() => bar?.clear());
  process.stdout.write(FORMATS[flags.format](report));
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
