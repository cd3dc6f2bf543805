import { checkValue } from "../scenario/check.js";
import { InputError, nearestOrAll, quote } from "../scenario/errors.js";
import { number } from "../scenario/settings.js";
import type { Scenario } from "../scenario/types.js";
import type { UserCode } from "../scenario/user-policies/code.js";
import { conduct, type Venue, type WatchOptions } from "./conduct.js";
import type { Platform } from "./platform.js";
import { Pool } from "./pool.js";
import type { Timeline, TimelineOptions } from "./processes/timeline.js";
import type { Report } from "./result.js";
import { recordSchedule, type Schedule, type ScheduleOptions } from "./schedule.js";
import { type InputOptions, isProcessLevel, planStudy, type Study } from "./study.js";

export interface RunOptions extends InputOptions, WatchOptions {
  /** How many threads simulate. The results do not depend on it. All cores by default. */
  workers?: number;
}

interface CellRequest {
  /** The cell's place among the results. It may be left out if there is only one. */
  cell?: number;
  signal?: AbortSignal;
}

export interface ScheduleRequest extends CellRequest, InputOptions, ScheduleOptions {}
export interface TimelineRequest extends CellRequest, TimelineOptions {}

const workersSetting = number("Threads.", { min: 1, max: 1024, integer: true, required: true });
/** Less work than this is done before a worker could start. */
const JOBS_WORTH_A_WORKER = 1_000_000;

/** A misspelt option would otherwise be ignored. `more` names those of the platform. */
export function checkOptions(options: RunOptions, more: readonly string[] = []): void {
  const names = ["workers", "onProgress", "signal", "files", ...more];
  const [unknown] = Object.entries(options).find(([name, value]) => value !== undefined && !names.includes(name)) ?? [];
  if (unknown !== undefined)
    throw new InputError(`run has no option ${quote(unknown)}.${nearestOrAll(unknown, names)}`);
}

/** The policies of a study that its user wrote. */
export function userCodesOf({ cells }: Study): UserCode[] {
  return cells.flatMap((each) => (isProcessLevel(each) ? [] : (each.spec.code ?? [])));
}

/** An object of the calling program cannot leave its thread. Other code of a user's goes to a worker, which can be stopped. */
function runsHere(study: Study, platform: Platform, isSmall: boolean): boolean {
  const codes = userCodesOf(study);
  return codes.length > 0 ? codes.some((code) => code.local) : platform.mayCompute && isSmall;
}

export async function localVenue(study: Study, platform: Platform, options: RunOptions): Promise<Venue> {
  const workers = checkValue(options.workers ?? platform.cores, workersSetting, ["workers"]) as number;
  const jobs = study.cells.reduce((sum, each) => sum + (isProcessLevel(each) ? each.events : each.experiment.jobs), 0);
  const isOneTask =
    study.cells.length === 1 && study.cells[0].kind === "replay" && !study.cells[0].cell.run.replications;
  const isSmall = workers === 1 || (options.workers === undefined && (jobs < JOBS_WORTH_A_WORKER || isOneTask));
  const inline = runsHere(study, platform, isSmall);
  return {
    executor: new Pool(platform, await platform.kernel(), inline ? 0 : workers),
    cellsAtOnce: Math.max(16, 2 * workers),
    previews: options.onProgress !== undefined,
  };
}

export async function runOn(platform: Platform, scenario: Scenario, options: RunOptions): Promise<Report> {
  checkOptions(options);
  const study = await planStudy(scenario, platform, options);
  return conduct(study, await localVenue(study, platform, options), options);
}

async function withOneCell<T>(
  study: Study,
  platform: Platform,
  request: CellRequest,
  record: (planned: Study["cells"][number], pool: Pool) => Promise<T>,
): Promise<T> {
  const planned = study.cells[request.cell ?? (study.cells.length === 1 ? 0 : -1)];
  if (!planned)
    throw new InputError(
      `a schedule or a timeline is of one cell, and this scenario has ${study.cells.length}. Choose one, from 0, with the option "cell".`,
    );
  const pool = new Pool(platform, await platform.kernel(), runsHere(study, platform, true) ? 0 : 1);
  try {
    return await record(planned, pool);
  } finally {
    pool.close();
  }
}

export function scheduleOf(study: Study, platform: Platform, request: ScheduleRequest): Promise<Schedule> {
  return withOneCell(study, platform, request, (planned, pool) =>
    isProcessLevel(planned)
      ? planned.schedule(pool, request.signal)
      : recordSchedule(planned, pool, request, request.signal),
  );
}

export function timelineOf(study: Study, platform: Platform, request: TimelineRequest): Promise<Timeline> {
  return withOneCell(study, platform, request, (planned, pool) => {
    if (isProcessLevel(planned)) return planned.timeline(pool, request, request.signal);
    throw new InputError("a timeline needs a process-level model. Of other cells, ask for the schedule.", ["workload"]);
  });
}
