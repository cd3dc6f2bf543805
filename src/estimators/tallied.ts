// Reads the kernel's tallies as the batches of a cell.

import { binnedPercentiles, type Percentiles } from "../stats/percentiles.js";
import {
  type Batch,
  field,
  jobMetrics,
  merged,
  type StreamTallies,
  sampleOf,
  type TalliedMetric,
} from "../stats/tallies.js";
import type { BatchData, MetricSpec, Tail } from "./metrics.js";

export interface TallySpec extends MetricSpec {
  processors: number;
  metrics: readonly TalliedMetric[];
  /** How many tallies a batch has: one, or one for each group. */
  groups: number;
}

/** The percentiles of wait (0) or of response (1), given the greatest value. */
export type PercentilesOf = (group: number | undefined, which: 0 | 1, max: number) => Percentiles;

/** `parts` holds the histograms of each stream. */
export function pooledPercentiles(parts: readonly StreamTallies["histograms"][]): PercentilesOf {
  return (group, which, max) => {
    const isChosen = (_: unknown, i: number): boolean => i % 2 === which && (group === undefined || i >> 1 === group);
    return binnedPercentiles(
      parts.flatMap((part) => part.filter(isChosen)),
      max,
    );
  };
}

export function talliedData(
  spec: TallySpec,
  batchesOf: (group?: number) => readonly Batch[],
  percentiles: PercentilesOf,
): BatchData {
  let latest: { group?: number; batches: readonly Batch[] } | undefined;
  const batches = (group?: number): readonly Batch[] => {
    if (!latest || latest.group !== group) latest = { group, batches: batchesOf(group) };
    return latest.batches;
  };
  return {
    samples(group) {
      const names = group === undefined ? spec.metrics : jobMetrics;
      const all = names.map((name) => [name, sampleOf(batches(group), name, spec.processors)] as const);
      return Object.fromEntries(all.filter(([, { denominators }]) => denominators.some((each) => each > 0)));
    },
    tails(group) {
      const total = merged(batches(group));
      const tail = (which: 0 | 1, max: number): Tail => ({ ...percentiles(group, which, max), max });
      return { wait: tail(0, field(total, "maxWait")), response: tail(1, field(total, "maxResponse")) };
    },
  };
}
