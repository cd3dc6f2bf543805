import { node } from "./platform/node.js";
import { type Inspected, type Inspection, type InspectOptions, inspectOn } from "./runner/inspect.js";
import { type NodeRunOptions as RunOptions, runInNode } from "./runner/node/run.js";
import type { Timeline } from "./runner/processes/timeline.js";
import type { Report } from "./runner/result.js";
import { checkOptions, type ScheduleRequest, scheduleOf, type TimelineRequest, timelineOf } from "./runner/run.js";
import type { Schedule } from "./runner/schedule.js";
import { planStudy } from "./runner/study.js";
import type { Scenario } from "./scenario/types.js";

export * from "./public.js";
export { openResults } from "./runner/node/folder.js";
export type { RunOptions };

/** Runs every cell of a scenario. Bad input rejects with an `InputError`. */
export async function run(scenario: Scenario, options: RunOptions = {}): Promise<Report> {
  checkOptions(options, ["out", "slurm"]);
  return runInNode(await planStudy(scenario, node, options), options, options.onProgress !== undefined);
}

/** Runs one cell and returns what happened to each job. */
export async function schedule(scenario: Scenario, request: ScheduleRequest = {}): Promise<Schedule> {
  return scheduleOf(await planStudy(scenario, node, request), node, request);
}

/** Runs one process-level cell and returns who ran where, with each node's times and each link's use. */
export async function timeline(scenario: Scenario, request: TimelineRequest = {}): Promise<Timeline> {
  return timelineOf(await planStudy(scenario, node, {}), node, request);
}

/** Describes a log, or a scenario's workload, without scheduling it. */
export function inspect(what: Inspected, options: InspectOptions = {}): Promise<Inspection> {
  return inspectOn(node, what, options);
}
