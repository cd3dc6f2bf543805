// A cell's ratios to its baseline.

import type { MetricName } from "../catalog/metrics.js";
import type { Metrics } from "../results/result.js";
import { pairedRatio } from "../stats/interval.js";
import type { CellResult, Samples } from "./estimator.js";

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

/** The result with its ratios to a baseline, taken over the longest run of jobs that both cells counted. */
export function compared(result: CellResult, baseline: CellResult, inSequence: boolean): CellResult {
  const [own = [], base = []] = [result.pairing, baseline.pairing];
  const shared = own.findLast((level) => base.some((other) => other.length === level.length))?.length;
  const [ours, theirs] = [own, base].map(
    (levels) => (levels.find((level) => level.length === shared) ?? levels.at(-1))?.samples,
  );
  const groups = result.groups?.map((group, i) => {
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
    ...result,
    metrics: withRatios(result.metrics, baseline.metrics, [ours?.[0], theirs?.[0]], inSequence),
    ...(groups && { groups }),
  };
}
