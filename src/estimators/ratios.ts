// A cell's ratios to its baseline.

import type { MetricName } from "../catalog/metrics.js";
import type { Metric, Metrics } from "../results/result.js";
import { pairedRatio, type Ratio, spread } from "../stats/interval.js";
import { isRare, rarelyDiffer } from "../stats/rare-events.js";
import type { Sample } from "../stats/tallies.js";
import type { CellResult, PairingLevel } from "./estimator.js";

export interface Comparison {
  /** Whether the batches follow one another in time. */
  inSequence: boolean;
  /** Whether both cells simulate the same thing, so that every ratio is 1 for certain. */
  isSameSystem: boolean;
}

/** One cell's metric, with its batches over the jobs that both cells counted. */
interface Side {
  metric: Metric;
  sample: Sample;
  caution?: number;
}

function isConstant({ metric: { ci } }: Side): boolean {
  return ci !== undefined && ci[0] === ci[1];
}

function earnsInterval(own: Side, base: Side, isSameSystem: boolean): boolean {
  if (!own.metric.ci || !base.metric.ci) return false;
  if (isSameSystem || (isConstant(own) && (own.metric.mean === 0 || isConstant(base)))) return true;
  // The jobs that both counted can be far fewer than those on which one of them earned its interval.
  return (
    [own, base].every((side) => isConstant(side) || !isRare(side.sample)) && !rarelyDiffer(own.sample, base.sample)
  );
}

function ratioOf(own: Side, base: Side, { inSequence, isSameSystem }: Comparison): Ratio | undefined {
  const [ours, theirs] = [own, base].map(({ sample, caution = 1 }) => spread(sample, caution));
  return pairedRatio(ours, theirs, earnsInterval(own, base, isSameSystem), inSequence);
}

/** The metrics of all jobs or of one group, with the `index` of their samples in the level. */
interface Part {
  metrics: Metrics;
  level?: PairingLevel;
  index: number;
}

function withRatios(own: Part, base: Part, comparison: Comparison): Metrics {
  const metrics: Metrics = { ...own.metrics };
  for (const name of Object.keys(metrics) as MetricName[]) {
    const [metric, other] = [own.metrics[name], base.metrics[name]];
    if (!metric || !other) continue;
    const [sample, baseSample] = [own, base].map(({ level, index }) => level?.samples[index]?.[name]);
    const plain = other.mean === 0 ? undefined : { mean: metric.mean / other.mean };
    const ratio =
      sample && baseSample
        ? ratioOf(
            { metric, sample, caution: own.level?.caution },
            { metric: other, sample: baseSample, caution: base.level?.caution },
            comparison,
          )
        : plain;
    if (ratio) metrics[name] = { ...metric, ratio };
  }
  return metrics;
}

/** The result with its ratios to a baseline, taken over the longest run of jobs that both cells counted. */
export function compared(result: CellResult, baseline: CellResult, comparison: Comparison): CellResult {
  const [own = [], base = []] = [result.pairing, baseline.pairing];
  const shared = own.findLast((level) => base.some((other) => other.length === level.length))?.length;
  const [ours, theirs] = [own, base].map((levels) => levels.find((level) => level.length === shared) ?? levels.at(-1));
  const groups = result.groups?.map((group, i) => {
    const j = baseline.groups?.findIndex(({ by, name }) => by === group.by && name === group.name) ?? -1;
    const other = { metrics: baseline.groups?.[j]?.metrics ?? {}, level: theirs, index: j + 1 };
    return { ...group, metrics: withRatios({ metrics: group.metrics, level: ours, index: i + 1 }, other, comparison) };
  });
  const metrics = withRatios(
    { metrics: result.metrics, level: ours, index: 0 },
    { metrics: baseline.metrics, level: theirs, index: 0 },
    comparison,
  );
  return { ...result, metrics, ...(groups && { groups }) };
}
