// From the batches of a cell to its metrics, and from two cells to their ratios.
import type { Histogram } from "../kernel/job-stream.js";
import type { MetricName } from "../scenario/catalog/metrics.js";
import { deviationsOf, intervalOf, meanOf, pairedRatio } from "../stats/interval.js";
import { binnedPercentiles, type Percentiles } from "../stats/percentiles.js";
import { type Batch, field, jobMetrics, merged, type Sample, sampleOf, type TalliedMetric } from "../stats/tallies.js";
import type { Group, Metrics, Result } from "./result.js";

export type Samples = Partial<Record<MetricName, Sample>>;

/** What running a cell yields. It does not depend on the cell's label or on any other cell. */
export interface Outcome
  extends Pick<Result, "status" | "reason" | "jobs" | "warmup" | "jobsNeeded" | "metrics" | "groups"> {
  /** For ratios: the batches at each length that the run passed, shortest first, of all jobs and then of each group. */
  pairing?: { jobs: number; samples: Samples[] }[];
}

/** How a cell's tallies are to be read. */
export interface Reading {
  processors: number;
  metrics: readonly TalliedMetric[];
  /** Those that get no interval, because their true mean may be infinite. */
  unbounded: readonly MetricName[];
  grouping?: { by: string; names: readonly string[] };
  /** Whether to keep what ratios need. */
  paired: boolean;
  /** Whether a metric with an interval lists its batches. */
  listsBatches?: boolean;
}

export interface Evidence {
  /** The independent batches of one group, or of all jobs. */
  batches(group?: number): readonly Batch[];
  /** Of wait and of response. */
  percentiles(group: number | undefined, maxima: readonly [number, number]): readonly Percentiles[];
  withIntervals: boolean;
  inSequence: boolean;
}

/** `parts` holds, for each stream, the histograms of wait and of response for each group. */
export function pooledPercentiles(parts: readonly (readonly Histogram[])[]): Evidence["percentiles"] {
  return (group, maxima) =>
    maxima.map((max, which) => {
      const chosen = parts.flatMap((part) =>
        part.filter((_, i) => i % 2 === which && (group === undefined || i >> 1 === group)),
      );
      return binnedPercentiles(chosen, max);
    });
}

function samplesOf(reading: Reading, batches: readonly Batch[], group?: number): Samples {
  const names = group === undefined ? reading.metrics : jobMetrics;
  return Object.fromEntries(names.map((name) => [name, sampleOf(batches, name, reading.processors)]));
}

function metricsOf(reading: Reading, evidence: Evidence, group?: number): { jobs: number; metrics: Metrics } {
  const batches = evidence.batches(group);
  const total = merged(batches);
  // A group that is absent from some batches is too rare for an interval.
  const withIntervals = evidence.withIntervals && batches.every((batch) => field(batch, "jobs") > 0);
  const metrics: Metrics = {};
  for (const [name, sample] of Object.entries(samplesOf(reading, batches, group)) as [MetricName, Sample][]) {
    if (!sample.bottoms.some((bottom) => bottom > 0)) continue;
    const mean = meanOf(sample);
    metrics[name] =
      withIntervals && !reading.unbounded.includes(name)
        ? {
            mean,
            ci: intervalOf(sample, evidence.inSequence),
            ...(reading.listsBatches && { batches: deviationsOf(sample).map((each) => mean + each) }),
          }
        : { mean };
  }
  const maxima = [field(total, "maxWait"), field(total, "maxResponse")] as const;
  const percentiles = evidence.percentiles(group, maxima);
  for (const [i, name] of (["wait", "response"] as const).entries())
    Object.assign(metrics[name] ?? {}, percentiles[i], { max: maxima[i] });
  return { jobs: field(total, "jobs"), metrics };
}

export function measure(reading: Reading, evidence: Evidence): Pick<Outcome, "jobs" | "metrics" | "groups"> {
  const { grouping } = reading;
  const groups = grouping?.names.map(
    (name, group): Group => ({ by: grouping.by, name, ...metricsOf(reading, evidence, group) }),
  );
  return {
    ...metricsOf(reading, evidence),
    ...(groups && { groups: groups.map((group) => (group.jobs > 0 ? group : { ...group, metrics: {} })) }),
  };
}

/** The samples of all jobs, and then of each group. */
export function pairingSamples(reading: Reading, batches: Evidence["batches"]): Samples[] {
  return [undefined, ...(reading.grouping?.names.keys() ?? [])].map((group) =>
    samplesOf(reading, batches(group), group),
  );
}

function withRatios(own: Metrics, base: Metrics, samples: readonly [Samples?, Samples?], inSequence: boolean): Metrics {
  const metrics: Metrics = { ...own };
  for (const name of Object.keys(own) as MetricName[]) {
    const [metric, other] = [own[name], base[name]];
    if (!metric || !other) continue;
    const [sample, baseSample] = [samples[0]?.[name], samples[1]?.[name]];
    const plain = other.mean === 0 ? undefined : { mean: metric.mean / other.mean };
    const ratio =
      sample && baseSample ? pairedRatio(sample, baseSample, Boolean(metric.ci && other.ci), inSequence) : plain;
    if (ratio) metrics[name] = { ...metric, ratio };
  }
  return metrics;
}

/** The outcome with its ratios to a baseline, taken over the longest run of jobs that both cells counted. */
export function compared(outcome: Outcome, baseline: Outcome, inSequence: boolean): Outcome {
  const [own = [], base = []] = [outcome.pairing, baseline.pairing];
  const shared = own.findLast((level) => base.some((other) => other.jobs === level.jobs))?.jobs;
  const [ours, theirs] = [own, base].map(
    (levels) => (levels.find((level) => level.jobs === shared) ?? levels.at(-1))?.samples,
  );
  const groups = outcome.groups?.map((group, i) => {
    const j = baseline.groups?.findIndex(({ by, name }) => by === group.by && name === group.name) ?? -1;
    return {
      ...group,
      metrics: withRatios(
        group.metrics,
        baseline.groups?.[j]?.metrics ?? {},
        [ours?.[i + 1], theirs?.[j + 1]],
        inSequence,
      ),
    };
  });
  return {
    ...outcome,
    metrics: withRatios(outcome.metrics, baseline.metrics, [ours?.[0], theirs?.[0]], inSequence),
    ...(groups && { groups }),
  };
}
