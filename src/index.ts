import { node } from "./platform/node.js";
import type { Report } from "./runner/result.js";
import { type RunOptions, runOn, type ScheduleRequest, scheduleOf } from "./runner/run.js";
import type { Schedule } from "./runner/schedule.js";
import { planStudy } from "./runner/study.js";
import type { Scenario } from "./scenario/types.js";

export * from "./public.js";
export type { RunOptions };

/** Runs every cell of a scenario. Bad input rejects with an `InputError` before any work starts. */
export function run(scenario: Scenario, options: RunOptions = {}): Promise<Report> {
  return runOn(node, scenario, options);
}

/** Runs one cell and returns what happened to each job. */
export async function schedule(scenario: Scenario, request: ScheduleRequest = {}): Promise<Schedule> {
  return scheduleOf(await planStudy(scenario, node, request), node, request);
}
