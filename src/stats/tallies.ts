// The kernel's raw sums, and each metric as the ratio of two of them.
import type { MetricName } from "../scenario/catalog/metrics.js";

/** A row begins with these totals of the machine over the batch's span of time. */
const SPAN = { arrived: 0, time: 1, busyTime: 2, jobTime: 3, paddingTime: 4, strandedTime: 5 } as const;
const SPAN_WIDTH = 6;

/** Then come these sums over the batch's jobs, once for each group. */
const SUM = {
  wait: 0,
  response: 1,
  areaWait: 2,
  areaResponse: 3,
  maxWait: 4,
  maxResponse: 5,
  slowdown: 6,
  boundedSlowdown: 7,
  runtime: 8,
  area: 9,
  jobs: 10,
  backfilled: 11,
} as const;
const SUM_WIDTH = 12;

/** A batch as one row that has a single group. */
export type Batch = Float64Array;
type Field = keyof typeof SPAN | keyof typeof SUM;

const FIELDS: Readonly<Record<string, number>> = {
  ...SPAN,
  ...Object.fromEntries(Object.entries(SUM).map(([name, at]) => [name, SPAN_WIDTH + at])),
};

export function field(batch: Batch, name: Field): number {
  return batch[FIELDS[name]];
}

function addSums(into: Batch, rows: Float64Array, at: number): void {
  for (let i = 0; i < SUM_WIDTH; i++) {
    const isMaximum = i === SUM.maxWait || i === SUM.maxResponse;
    into[SPAN_WIDTH + i] = isMaximum
      ? Math.max(into[SPAN_WIDTH + i], rows[at + i])
      : into[SPAN_WIDTH + i] + rows[at + i];
  }
}

/** Sums the rows from `first` up to `end`, over one group or all. */
export function batchOf(rows: Float64Array, groups: number, first: number, end: number, group?: number): Batch {
  const batch = new Float64Array(SPAN_WIDTH + SUM_WIDTH);
  for (let row = first; row < end; row++) {
    const at = row * (SPAN_WIDTH + SUM_WIDTH * groups);
    for (let i = 0; i < SPAN_WIDTH; i++) batch[i] += rows[at + i];
    for (let each = group ?? 0; each < (group === undefined ? groups : group + 1); each++)
      addSums(batch, rows, at + SPAN_WIDTH + each * SUM_WIDTH);
  }
  return batch;
}

export function merged(batches: readonly Batch[]): Batch {
  const total = new Float64Array(SPAN_WIDTH + SUM_WIDTH);
  for (const batch of batches) {
    for (let i = 0; i < SPAN_WIDTH; i++) total[i] += batch[i];
    addSums(total, batch, SPAN_WIDTH);
  }
  return total;
}

/** At most `count` batches, each of neighbours. */
export function coarsened(batches: readonly Batch[], count: number): readonly Batch[] {
  if (batches.length <= count) return batches;
  const edge = (i: number): number => Math.floor((i * batches.length) / count);
  return Array.from({ length: count }, (_, i) => merged(batches.slice(edge(i), edge(i + 1))));
}

/** A metric over independent batches: the sum of `tops` over the sum of `bottoms`. */
export interface Sample {
  tops: number[];
  bottoms: number[];
}

const RATIOS = {
  wait: ["wait", "jobs"],
  response: ["response", "jobs"],
  slowdown: ["slowdown", "jobs"],
  boundedSlowdown: ["boundedSlowdown", "jobs"],
  slowdownRatio: ["response", "runtime"],
  areaWait: ["areaWait", "area"],
  areaResponse: ["areaResponse", "area"],
  backfilled: ["backfilled", "jobs"],
  utilization: ["busyTime", "capacity"],
  jobsInSystem: ["jobTime", "time"],
  makespan: ["time", "one"],
  internalFragmentation: ["paddingTime", "capacity"],
  externalFragmentation: ["strandedTime", "capacity"],
} as const satisfies Partial<Record<MetricName, readonly [Field, Field | "capacity" | "one"]>>;

export type TalliedMetric = keyof typeof RATIOS;

/** Those that are sums over jobs, and so exist for any group of jobs. */
export const jobMetrics = (Object.keys(RATIOS) as TalliedMetric[]).filter((name) => RATIOS[name][0] in SUM);

export function sampleOf(batches: readonly Batch[], metric: TalliedMetric, processors: number): Sample {
  const [top, bottom] = RATIOS[metric];
  const below = (batch: Batch): number =>
    bottom === "one" ? 1 : bottom === "capacity" ? processors * field(batch, "time") : field(batch, bottom);
  return { tops: batches.map((batch) => field(batch, top)), bottoms: batches.map(below) };
}
