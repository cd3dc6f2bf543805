// What a reader of the results should know.
import type { Cell } from "../scenario/cell.js";
import { listOf, quote } from "../scenario/errors.js";
import { withCommas } from "../scenario/limits.js";
import { countsOf } from "../traces/groups.js";
import type { Jobs } from "../traces/jobs.js";
import type { Log } from "../traces/log.js";
import type { LogInput } from "../traces/prepare.js";
import type { Result } from "./result.js";
import type { Workload } from "./workloads.js";

const NOTABLE_LOSS = 0.01;
/** Of the recorded wait. */
const NOTABLE_DIFFERENCE = 0.5;

interface Planned extends Pick<Result, "input" | "resolved"> {
  cell: Cell;
  workload?: Workload;
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export function warningsAboutLog(log: Log, jobs: Jobs, { name, workLost, workCut = 0 }: LogInput): string[] {
  const warnings = [...log.warnings];
  const partitions = countsOf(log.partition, jobs.row).flatMap((each) => (each.code > 0 ? [each.name] : []));
  if (partitions.length > 1) {
    const some = [...partitions.slice(0, 4).map(quote), ...(partitions.length > 4 ? ["others"] : [])];
    warnings.push(
      `${name}: ${partitions.length} partitions (${listOf(some, "and")}) are pooled into one machine, so any job may use any node. To replay one, set workload.partitions and its size.`,
    );
  }
  if (workLost > NOTABLE_LOSS) {
    warnings.push(
      `${name}: killing jobs at their estimates loses ${percent(workLost)} of the work. To raise the estimates instead, set workload.overrun=extend.`,
    );
  }
  if (workCut > NOTABLE_LOSS) {
    warnings.push(
      `${name}: cutting jobs to the wall time removes ${percent(workCut)} of the work, which is not submitted again. Part of any gain comes from that.`,
    );
  }
  return warnings;
}

function aboutEstimates({ cell: { policy }, input }: Planned): string[] {
  if (!input?.repaired["no estimate"] || !policy.entry.usesEstimates?.(policy.parameters)) return [];
  return [
    `${input.name}: ${withCommas(input.repaired["no estimate"])} of ${withCommas(input.used)} jobs have no estimate, so policies that plan by estimates are told their exact runtimes.`,
  ];
}

/** The same for cells that have the same jobs, even if those come faster, scale better or have other estimates. */
function jobSet({ input, cell }: Planned): string {
  if (input) return JSON.stringify([input.checksum, input.skipped]);
  return JSON.stringify({ ...cell.workload.values, load: undefined, beta: undefined, estimates: undefined });
}

/** A load is a share of the machine, so holding it while the machine changes changes the jobs. */
function aboutMachines(one: Planned, other: Planned): string[] {
  const [sizes, { values }] = [[other, one].map(({ resolved }) => Number(resolved.processors)), one.cell.workload];
  const holdsLoad = values.load !== undefined && values.load === other.cell.workload.values.load;
  const isRescaled = holdsLoad && one.resolved.arrivalScale !== other.resolved.arrivalScale;
  if (sizes[0] === sizes[1])
    return isRescaled
      ? [
          "Cells that are compared have different arrivals: workload.load rescales them to the work of each. Leave it out to keep them as logged.",
        ]
      : [];
  const differ = "Cells that are compared used different jobs on machines of different sizes:";
  if (!one.input || !other.input)
    return [
      `${differ} a model fits its jobs to the machine. To hold them fixed, replay a log from "parsched generate".`,
    ];
  return [
    ...(isRescaled
      ? [`${differ} workload.load rescales the arrivals to each machine. Leave it out to see what the size alone does.`]
      : []),
    ...(values.powerOfTwo === undefined ? [] : [`${differ} workload.powerOfTwo fits sizes to each machine.`]),
  ];
}

function aboutPair(one: Planned, other: Planned): string[] {
  const differ = jobSet(one) !== jobSet(other);
  const [{ run }, { run: otherRun }] = [one.cell, other.cell];
  if (differ && one.input && other.input) {
    const [ours, theirs] = [one.input, other.input].map(({ used, name }) => `${withCommas(used)} of ${name}`);
    return [`Cells that are compared used different jobs: ${ours} against ${theirs}.`, ...aboutMachines(one, other)];
  }
  if (one.cell.baseline !== undefined && (differ || run.seed !== otherRun.seed || run.jobs !== otherRun.jobs))
    return ["Cells that are compared used different jobs, since they differ in workload, seed or length."];
  return aboutMachines(one, other);
}

/** What is known before the run, each said once. */
export function warningsOf(planned: readonly Planned[]): string[] {
  const workloads = [...new Set(planned.map(({ workload }) => workload))];
  const warnings = [
    ...workloads.flatMap((each) => (each && !each.model ? warningsAboutLog(each.log, each.jobs, each.input) : [])),
    ...planned.flatMap(aboutEstimates),
  ];
  const firstOfLog = new Map<string, Planned>();
  for (const one of planned) {
    if (one.cell.baseline !== undefined) warnings.push(...aboutPair(one, planned[one.cell.baseline]));
    if (!one.input) continue;
    // Cells of one log stand in one table, so a reader compares them with or without a baseline.
    const first = firstOfLog.get(one.input.checksum) ?? one;
    firstOfLog.set(one.input.checksum, first);
    if (
      planned[one.cell.baseline ?? -1]?.cell.point.variant === one.cell.point.variant ||
      one.cell.baseline === undefined
    )
      warnings.push(...aboutPair(one, first).filter((text) => !text.includes("seed")));
  }
  return [...new Set(warnings)];
}

/** The results that stand for the machine as it was: those of the baseline variant, or else of the first point. */
export function referenceResults(results: readonly Result[], baseline: unknown): Result[] {
  const first = results.find(({ point }) => point.variant !== undefined && point.variant === baseline) ?? results[0];
  const point = JSON.stringify(first?.point);
  return results.filter((result) => result.input?.recordedWait && JSON.stringify(result.point) === point);
}

/** What is known only after the run: whether any policy comes near the waits that the log records. */
export function warningsAboutResults(results: readonly Result[], baseline: unknown): string[] {
  const replays = referenceResults(results, baseline).filter(({ metrics }) => metrics.wait && !metrics.sustainableLoad);
  const recorded = replays[0]?.input?.recordedWait?.mean;
  if (recorded === undefined) return [];
  const waitOf = (result: Result): number => result.metrics.wait?.mean ?? 0;
  const distance = (result: Result): number => Math.abs(waitOf(result) - recorded);
  const nearest = replays.reduce((best, result) => (distance(result) < distance(best) ? result : best));
  if (distance(nearest) <= NOTABLE_DIFFERENCE * recorded) return [];
  const seconds = (time: number): string =>
    `${time < 100 ? Number(time.toPrecision(3)) : withCommas(Math.round(time))} s`;
  return [
    `${nearest.input?.name}: the recorded mean wait is ${seconds(recorded)}, against ${seconds(waitOf(nearest))} under ${nearest.policy}. A replay does not model priorities, fair share, limits on users, reservations, downtime, dependencies, memory or GPUs. Compare policies with each other, and do not read their waits as forecasts.`,
  ];
}
