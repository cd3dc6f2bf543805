import type { PolicyEntry } from "../scenario/catalog/entries.js";
import type { Cell } from "../scenario/cell.js";
import { expand } from "../scenario/expand.js";
import { userPoliciesOf } from "../scenario/policies.js";
import type { ProcessCell } from "../scenario/processes/cell.js";
import type { Scenario } from "../scenario/types.js";
import { bytesOfStream } from "../traces/bytes.js";
import type { Bytes } from "../traces/lines.js";
import { VERSION } from "../version.js";
import type { Experiment } from "./experiment.js";
import { type JobCell, planJobCell } from "./job-cell.js";
import { compared, type Outcome } from "./outcome.js";
import type { Platform } from "./platform.js";
import type { Timeline, TimelineOptions } from "./processes/timeline.js";
import { REPORT_VERSION, type Report, type Result } from "./result.js";
import type { Schedule } from "./schedule.js";
import type { Executor } from "./task.js";
import { warningsAboutResults, warningsOf } from "./warnings.js";
import { Workloads } from "./workloads.js";

export interface PlannedCell extends JobCell {
  cell: Cell;
}

export interface PlannedProcessCell extends Pick<Result, "kind" | "resolved" | "input"> {
  cell: ProcessCell;
  experiment: Experiment;
  /** About how many events it will take. */
  events: number;
  schedule(executor: Executor, signal?: AbortSignal): Promise<Schedule>;
  timeline(executor: Executor, options: TimelineOptions, signal?: AbortSignal): Promise<Timeline>;
}

export function isProcessLevel(planned: PlannedCell | PlannedProcessCell): planned is PlannedProcessCell {
  return "timeline" in planned;
}

/** A scenario that has been checked in full and is ready to run. */
export interface Study {
  scenario: Scenario;
  cells: (PlannedCell | PlannedProcessCell)[];
  warnings: string[];
}

export interface InputOptions {
  /** The contents of files that the scenario names, by those names. In Node, other names are read from disk. */
  files?: Readonly<Record<string, Blob | string>>;
}

/** Opens a file that a scenario names: one of those given, or else one of the platform's. */
export function opener(platform: Platform, { files = {} }: InputOptions): (path: string) => Bytes {
  return (path) => (Object.hasOwn(files, path) ? bytesOfStream(new Blob([files[path]]).stream()) : platform.open(path));
}

/** Reads the logs and builds every cell, so that bad input is refused before any work starts, unless only a run can show it. */
export async function planStudy(given: Scenario, platform: Platform, options: InputOptions): Promise<Study> {
  const open = opener(platform, options);
  const loaded = new Map<number, PolicyEntry>();
  for (const [i, spec] of userPoliciesOf(given)) {
    const { loadUserPolicy } = await import("../scenario/user-policies/load.js");
    loaded.set(i, await loadUserPolicy(spec, ["policies", i], open));
  }
  const { scenario, cells: all } = expand(given, loaded);
  const ofProcesses = all.filter((cell) => "mixture" in cell);
  if (ofProcesses.length > 0)
    return { scenario, ...(await import("./processes/plan.js")).planProcessCells(ofProcesses) };
  const cells = all as Cell[];
  const workloads = new Workloads(open);
  for (const cell of cells) await workloads.load(cell);
  const planned = cells.map((cell) => ({ cell, ...planJobCell(cell, workloads) }));
  return { scenario, cells: planned, warnings: warningsOf(planned) };
}

function resultOf(
  { cell, kind, resolved, input }: Study["cells"][number],
  own: Outcome,
  baseline: Outcome | undefined,
): Result {
  const { status, reason, jobs, warmup, jobsNeeded, metrics, groups } = baseline
    ? compared(own, baseline, kind === "steady")
    : own;
  const { label, entry, parameters } = cell.policy;
  return {
    policy: label,
    name: entry.name,
    parameters,
    point: cell.point,
    resolved,
    ...(input && { input }),
    kind,
    status,
    ...(reason && { reason }),
    jobs,
    warmup,
    ...(jobsNeeded && { jobsNeeded }),
    metrics,
    ...(groups && { groups }),
  };
}

/** The report on the cells that have an outcome. One that is not final is marked provisional. */
export function reportOf(
  study: Study,
  outcomes: readonly (Outcome | undefined)[],
  isFinal: (index: number) => boolean,
): Report {
  const results = study.cells.flatMap((planned, i): Result[] => {
    const outcome = outcomes[i];
    if (!outcome) return [];
    const result = resultOf(planned, outcome, outcomes[planned.cell.baseline ?? -1]);
    return [isFinal(i) ? result : { ...result, provisional: true }];
  });
  const warnings = [...study.warnings, ...warningsAboutResults(results, study.scenario.baseline)];
  return { version: REPORT_VERSION, parsched: VERSION, scenario: study.scenario, results, warnings };
}
