import { checkValue } from "../scenario/check.js";
import { InputError } from "../scenario/errors.js";
import { number } from "../scenario/settings.js";
import type { Scenario } from "../scenario/types.js";
import { conduct, type Venue, type WatchOptions } from "./conduct.js";
import type { Platform } from "./platform.js";
import { Pool } from "./pool.js";
import type { Report } from "./result.js";
import { recordSchedule, type Schedule, type ScheduleOptions } from "./schedule.js";
import { type InputOptions, planStudy, type Study } from "./study.js";

export interface RunOptions extends InputOptions, WatchOptions {
  /** How many threads simulate. The results do not depend on it. All cores by default. */
  workers?: number;
}

export interface ScheduleRequest extends InputOptions, ScheduleOptions {
  /** The cell's place among the results. It may be left out if there is only one. */
  cell?: number;
  signal?: AbortSignal;
}

const workersSetting = number("Threads.", { min: 1, max: 1024, integer: true, required: true });
/** Less work than this is done before a worker could start. */
const JOBS_WORTH_A_WORKER = 1_000_000;

export async function localVenue(study: Study, platform: Platform, options: RunOptions): Promise<Venue> {
  const workers = checkValue(options.workers ?? platform.cores, workersSetting, ["workers"]) as number;
  const jobs = study.cells.reduce((sum, { experiment }) => sum + experiment.jobs, 0);
  const isOneTask =
    study.cells.length === 1 && study.cells[0].kind === "replay" && !study.cells[0].cell.run.replications;
  const inline =
    platform.mayCompute &&
    (workers === 1 || (options.workers === undefined && (jobs < JOBS_WORTH_A_WORKER || isOneTask)));
  return {
    executor: new Pool(platform, await platform.kernel(), inline ? 0 : workers),
    cellsAtOnce: Math.max(16, 2 * workers),
    previews: options.onProgress !== undefined,
  };
}

export async function runOn(platform: Platform, scenario: Scenario, options: RunOptions): Promise<Report> {
  const study = await planStudy(scenario, platform, options);
  return conduct(study, await localVenue(study, platform, options), options);
}

export async function scheduleOf(study: Study, platform: Platform, request: ScheduleRequest): Promise<Schedule> {
  const planned = study.cells[request.cell ?? (study.cells.length === 1 ? 0 : -1)];
  if (!planned)
    throw new InputError(
      `a schedule is of one cell, and this scenario has ${study.cells.length}. Choose one, from 0, with the option "cell".`,
    );
  const pool = new Pool(platform, await platform.kernel(), platform.mayCompute ? 0 : 1);
  try {
    return await recordSchedule(planned, pool, request, request.signal);
  } finally {
    pool.close();
  }
}
