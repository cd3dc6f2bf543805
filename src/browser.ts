import { browser } from "./platform/browser.js";
import { type Inspected, type Inspection, type InspectOptions, inspectOn } from "./runner/inspect.js";
import type { Timeline } from "./runner/processes/timeline.js";
import type { Report } from "./runner/result.js";
import {
  type RunOptions,
  runOn,
  type ScheduleRequest,
  scheduleOf,
  type TimelineRequest,
  timelineOf,
} from "./runner/run.js";
import type { Schedule } from "./runner/schedule.js";
import { planStudy } from "./runner/study.js";
import type { Scenario } from "./scenario/types.js";

export * from "./public.js";
export type { RunOptions };

/** Runs every cell of a scenario. Bad input rejects with an `InputError`. */
export function run(scenario: Scenario, options: RunOptions = {}): Promise<Report> {
  return runOn(browser, scenario, options);
}

/** Runs one cell and returns what happened to each job. */
export async function schedule(scenario: Scenario, request: ScheduleRequest = {}): Promise<Schedule> {
  return scheduleOf(await planStudy(scenario, browser, request), browser, request);
}

/** Runs one process-level cell and returns who ran where, with each node's times and each link's use. */
export async function timeline(scenario: Scenario, request: TimelineRequest = {}): Promise<Timeline> {
  return timelineOf(await planStudy(scenario, browser, {}), browser, request);
}

/** Describes a log, or a scenario's workload, without scheduling it. */
export function inspect(what: Inspected, options: InspectOptions = {}): Promise<Inspection> {
  return inspectOn(browser, what, options);
}
