// What the library exports in Node and in a browser alike.

export { resultsCsv, scheduleCsv } from "./report/csv.js";
export { resultsXlsx } from "./report/xlsx.js";
export type { Progress } from "./runner/conduct.js";
export type { Inspected, Inspection, InspectOptions } from "./runner/inspect.js";
export { ACTIVITIES, type Timeline } from "./runner/processes/timeline.js";
export type { Group, Metric, Metrics, Report, Result } from "./runner/result.js";
export type { ScheduleRequest, TimelineRequest } from "./runner/run.js";
export type { Schedule } from "./runner/schedule.js";
export { waitedFor } from "./runner/waiting.js";
export { catalog } from "./scenario/catalog/index.js";
export type { MetricName } from "./scenario/catalog/metrics.js";
export { InputError } from "./scenario/errors.js";
export type { PolicySpec, Scenario } from "./scenario/types.js";
export {
  definePolicy,
  type JobList,
  type PolicyJob,
  type PolicyView,
  type PriorityPolicy,
  type SchedulingPolicy,
  type StartedJob,
  type UserPolicy,
} from "./scenario/user-policies/definition.js";
export { intervalOfBatches } from "./stats/interval.js";
export type { LogInput } from "./traces/prepare.js";
export type { Profile } from "./traces/profile.js";
