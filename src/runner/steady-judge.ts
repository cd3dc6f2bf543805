// Decides what the streams of a steady run can support.
import type { StreamSpec } from "../kernel/job-stream.js";
import type { Window } from "../stats/batching.js";
import { deviationsOf, lagCorrelation, meanOf, spread, widened } from "../stats/interval.js";
import { type Burden, caution, leastJobs, leastJobsForQueue, roughly } from "../stats/length.js";
import { type Batch, batchOf, coarsened, field, merged, sampleOf, type TalliedMetric } from "../stats/tallies.js";
import { measure, type Outcome, pairingSamples, pooledPercentiles, type Reading, type Samples } from "./outcome.js";
import type { Metrics } from "./result.js";
import type { SteadyReport } from "./steady-task.js";

export interface SteadyDesign {
  spec: StreamSpec;
  reading: Reading;
  burden: Burden;
  streams: number;
  /** Over all streams. Left out, it grows with the run. */
  warmup?: number;
  /** The one that precision refers to. */
  metric: TalliedMetric;
  /** The most that one stream may have in its system. */
  mostJobs: number;
  /** How many jobs to gather when measuring a saturated system. */
  backlog: number;
}

const BATCHES = 30;
/** Of batches a quarter as long as the final ones. Independent ones stay below it 999 times in 1000. */
const MOST_CORRELATION = 0.3;

function fineBatches(
  { spec }: SteadyDesign,
  reports: readonly SteadyReport[],
  { edges }: Window,
  group?: number,
): Batch[] {
  return reports.flatMap(({ rows }) =>
    edges.slice(1).map((end, i) => batchOf(rows, spec.groups, edges[i], end, group)),
  );
}

type Doubt = Required<Pick<Outcome, "reason" | "jobsNeeded">>;

function leastByQueue({ burden, spec }: SteadyDesign, batches: readonly Batch[]): number {
  return leastJobsForQueue(burden, meanOf(sampleOf(batches, "wait", spec.processors)));
}

function withCaution(metrics: Metrics, factor: number): Metrics {
  const entries = Object.entries(metrics).map(([name, metric]) => {
    const { mean, ci, batches } = metric;
    const spreadOut = batches && { batches: batches.map((value) => mean + factor * (value - mean)) };
    return [name, ci ? { ...metric, ci: widened(mean, ci, factor), ...spreadOut } : metric];
  });
  return Object.fromEntries(entries);
}

/** Why these batches can give no interval, if they cannot. */
function doubtAbout(
  design: SteadyDesign,
  reports: readonly SteadyReport[],
  fine: readonly Batch[],
  jobs: number,
): Doubt | undefined {
  const least = leastJobs(design.burden, design.streams);
  const doubt = (reason: string, factor: number): Doubt => ({
    reason,
    jobsNeeded: roughly(Math.max(least, factor * jobs)),
  });
  if (reports.some((report) => report.end === "memory"))
    return doubt("the jobs in the system outgrew run.maxMemory, so raise that", 2);
  if (jobs < least) return doubt("too few jobs for a workload this variable at this load", 1);
  if (design.spec.regenerative && coarsened(fine, BATCHES).some((batch) => field(batch, "arrived") === 0)) {
    return doubt("the system empties too rarely for the regenerative method; batch means need no empty system", 8);
  }
  if (reports.some((report) => report.end === "stragglers"))
    return doubt("some jobs had not left after as long again as the run", 4);
  const byQueue = leastByQueue(design, fine);
  if (jobs < byQueue) return doubt("too few jobs for a queue this long", (1.5 * byQueue) / jobs);
  const isCorrelated = (metric: TalliedMetric): boolean =>
    lagCorrelation(deviationsOf(sampleOf(coarsened(fine, 4 * BATCHES), metric, design.spec.processors))) >
    MOST_CORRELATION;
  if (isCorrelated("response") || isCorrelated(design.metric))
    return doubt("the queue changes too slowly for batches this short", 4);
  return undefined;
}

/** The outcome of counting this window, which nominally holds `jobs`. */
export function judge(design: SteadyDesign, reports: readonly SteadyReport[], window: Window, jobs: number): Outcome {
  const fine = fineBatches(design, reports, window);
  const doubt = doubtAbout(design, reports, fine, jobs);
  const measured = measure(design.reading, {
    batches: (group) => coarsened(group === undefined ? fine : fineBatches(design, reports, window, group), BATCHES),
    percentiles: pooledPercentiles(reports.map((report) => report.histograms)),
    withIntervals: !doubt,
    inSequence: !design.spec.regenerative,
  });
  const warmup = field(
    merged(reports.map(({ rows }) => batchOf(rows, design.spec.groups, 0, window.first))),
    "arrived",
  );
  const factor = caution(leastByQueue(design, fine), jobs);
  const groups = measured.groups?.map((group) => ({ ...group, metrics: withCaution(group.metrics, factor) }));
  const metrics = withCaution(measured.metrics, factor);
  return { status: doubt ? "too-short" : "ok", ...doubt, warmup, ...measured, metrics, ...(groups && { groups }) };
}

/** Adds what ratios need: the batches of each window that another cell may have stopped at. */
export function withPairing(
  outcome: Outcome,
  design: SteadyDesign,
  reports: readonly SteadyReport[],
  windows: readonly (readonly [number, Window])[],
): Outcome {
  if (!design.reading.paired) return outcome;
  const pairing = windows.map(([jobs, window]) => {
    const batches = (group?: number): readonly Batch[] =>
      coarsened(fineBatches(design, reports, window, group), BATCHES);
    const factor = Math.min(2, caution(leastByQueue(design, batches()), jobs));
    const cautious = (samples: Samples): Samples =>
      Object.fromEntries(Object.entries(samples).map(([name, sample]) => [name, spread(sample, factor)]));
    return { jobs, samples: pairingSamples(design.reading, batches).map(cautious) };
  });
  return { ...outcome, pairing };
}
