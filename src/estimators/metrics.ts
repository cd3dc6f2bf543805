// From the batches of a cell to its metrics, for every engine.
import type { MetricName } from "../catalog/metrics.js";
import type { Group, Metric, Metrics } from "../results/result.js";
import { deviationsOf, intervalOf, meanOf } from "../stats/interval.js";
import type { Percentiles } from "../stats/percentiles.js";
import type { Sample } from "../stats/tallies.js";
import type { Grouping } from "../traces/groups.js";
import type { CellResult, Samples } from "./estimator.js";

/** What a cell is to report. */
export interface MetricSpec {
  /** The metrics that get no interval, because their true mean may be infinite. */
  unbounded: readonly MetricName[];
  grouping?: Grouping;
  /** Whether to keep what ratios need. */
  paired: boolean;
  /** Whether a metric with an interval lists its batches. */
  listsBatches: boolean;
}

export type Tail = Percentiles & { max: number };

/** What the batches or the replications of a cell hold, of one group or of all jobs. */
export interface BatchData {
  samples(group?: number): Samples;
  tails(group?: number): { wait: Tail; response: Tail };
}

/** What an interval rests on: nothing, independent batches, batches that follow one another, or a run without chance. */
export type IntervalBasis = "none" | "independent" | "in-sequence" | "exact";

function metricOf(sample: Sample, basis: IntervalBasis, listsBatches: boolean): Metric {
  const mean = meanOf(sample);
  if (basis === "none") return { mean };
  if (basis === "exact") return { mean, ci: [mean, mean] };
  const batches = listsBatches && { batches: deviationsOf(sample).map((each) => mean + each) };
  return { mean, ci: intervalOf(sample, basis === "in-sequence"), ...batches };
}

function metricsOf(
  spec: MetricSpec,
  data: BatchData,
  basis: IntervalBasis,
  group?: number,
): Pick<Group, "jobs" | "metrics"> {
  const samples = data.samples(group);
  const counts = samples.response?.denominators ?? [0];
  const jobs = counts.reduce((sum, count) => sum + count, 0);
  const metrics: Metrics = {};
  if (jobs === 0 && group !== undefined) return { jobs, metrics };
  // A group that is absent from some batches is too rare for an interval.
  const isTooRare = counts.includes(0);
  for (const [name, sample] of Object.entries(samples) as [MetricName, Sample][])
    metrics[name] = metricOf(sample, isTooRare || spec.unbounded.includes(name) ? "none" : basis, spec.listsBatches);
  const tails = data.tails(group);
  for (const name of ["wait", "response"] as const) Object.assign(metrics[name] ?? {}, tails[name]);
  return { jobs, metrics };
}

export function measure(
  spec: MetricSpec,
  data: BatchData,
  basis: IntervalBasis,
): Pick<CellResult, "jobs" | "metrics" | "groups"> {
  const { grouping } = spec;
  const groups = grouping?.names.map((name, group) => ({
    by: grouping.by,
    name,
    ...metricsOf(spec, data, basis, group),
  }));
  return { ...metricsOf(spec, data, basis), ...(groups && { groups }) };
}

/** The samples of all jobs and then of each group, each after a change. */
export function pairingSamples(
  { grouping }: MetricSpec,
  data: BatchData,
  change: (sample: Sample) => Sample,
): Samples[] {
  return [undefined, ...(grouping?.names.keys() ?? [])].map((group) =>
    Object.fromEntries(Object.entries(data.samples(group)).map(([name, sample]) => [name, change(sample)])),
  );
}
