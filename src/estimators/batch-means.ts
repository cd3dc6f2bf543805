// The plain estimator of a steady run: the means of batches, or of whole regeneration cycles.

import type { Metrics, Reason } from "../results/result.js";
import type { BatchWindow } from "../stats/batching.js";
import { deviationsOf, lagCorrelation, meanOf, widened } from "../stats/interval.js";
import {
  type Batch,
  batchOf,
  coarsened,
  field,
  merged,
  type StreamTallies,
  sampleOf,
  type TalliedMetric,
} from "../stats/tallies.js";
import type { CellResult, Doubt, Estimator, PairingLevel } from "./estimator.js";
import { caution, minimumJobsForQueue, minimumSteadyJobs, roughly, type WorkloadTraits } from "./length.js";
import { type BatchData, doubtAboutRare, measure, pairingSamples } from "./metrics.js";
import { pooledPercentiles, type TallySpec, talliedData } from "./tallied.js";

export interface BatchMeansDesign {
  metricSpec: TallySpec;
  traits: WorkloadTraits;
  streams: number;
  regenerative: boolean;
  /** The metric that a precision refers to. */
  metric: TalliedMetric;
}

/** One stream of a steady run, as far as it has come. */
export interface SteadyStream extends StreamTallies {
  /** Why it stopped. */
  end: "counted" | "stragglers" | "runaway" | "memory";
}

export interface SteadyData {
  streams: readonly SteadyStream[];
  /** The part of each stream that counts, and how many jobs that nominally holds over all streams. */
  window: BatchWindow;
  jobs: number;
}

const BATCHES = 30;
/** The highest lag-1 correlation accepted among quarter-length batches. Independent batches exceed it once in 1,000 runs. */
const MOST_CORRELATION = 0.3;

function withCaution(metrics: Metrics, factor: number): Metrics {
  const entries = Object.entries(metrics).map(([name, metric]) => {
    const { mean, ci, batches } = metric;
    const spreadOut = batches && { batches: batches.map((value) => mean + factor * (value - mean)) };
    return [name, ci ? { ...metric, ci: widened(mean, ci, factor), ...spreadOut } : metric];
  });
  return Object.fromEntries(entries);
}

export class BatchMeans implements Estimator<SteadyData> {
  constructor(private readonly design: BatchMeansDesign) {}

  minimumJobs(): number {
    return minimumSteadyJobs(this.design.traits, this.design.streams);
  }

  estimate(data: SteadyData): CellResult {
    const { metricSpec, regenerative, metric } = this.design;
    const [fine, batches] = [this.fineBatches(data), this.batchData(data)];
    const ofRun = this.doubtAbout(data, fine);
    const measured = measure(metricSpec, batches, ofRun ? "none" : regenerative ? "independent" : "in-sequence");
    const doubt = ofRun ?? doubtAboutRare(metric, measured.metrics, batches, data.jobs);
    const before = data.streams.map(({ rows }) => batchOf(rows, metricSpec.groups, 0, data.window.first));
    const factor = caution(this.minimumByQueue(fine), data.jobs);
    const groups = measured.groups?.map((group) => ({ ...group, metrics: withCaution(group.metrics, factor) }));
    return {
      status: doubt ? "too-short" : "ok",
      ...doubt,
      warmup: field(merged(before), "arrived"),
      jobs: measured.jobs,
      metrics: withCaution(measured.metrics, factor),
      ...(groups && { groups }),
    };
  }

  /** What ratios need, for each length at which another cell may have stopped. */
  pairing(lengths: readonly SteadyData[]): PairingLevel[] | undefined {
    const { metricSpec } = this.design;
    if (!metricSpec.paired) return undefined;
    return lengths.map((data) => {
      const factor = Math.min(2, caution(this.minimumByQueue(coarsened(this.fineBatches(data), BATCHES)), data.jobs));
      return { length: data.jobs, samples: pairingSamples(metricSpec, this.batchData(data)), caution: factor };
    });
  }

  private fineBatches({ streams, window: { edges } }: SteadyData, group?: number): Batch[] {
    const { groups } = this.design.metricSpec;
    return streams.flatMap(({ rows }) => edges.slice(1).map((end, i) => batchOf(rows, groups, edges[i], end, group)));
  }

  private batchData(data: SteadyData): BatchData {
    const percentiles = pooledPercentiles(data.streams.map((stream) => stream.histograms));
    return talliedData(
      this.design.metricSpec,
      (group) => coarsened(this.fineBatches(data, group), BATCHES),
      percentiles,
    );
  }

  private minimumByQueue(batches: readonly Batch[]): number {
    const { traits, metricSpec } = this.design;
    return minimumJobsForQueue(traits, meanOf(sampleOf(batches, "wait", metricSpec.processors)));
  }

  /** Why these batches can give no interval, if they cannot. */
  private doubtAbout({ streams, jobs }: SteadyData, fine: readonly Batch[]): Doubt | undefined {
    const { metricSpec, regenerative, metric } = this.design;
    const minimum = this.minimumJobs();
    const doubt = (code: Reason["code"], text: string, factor: number): Doubt => ({
      reason: { code, text },
      jobsNeeded: roughly(Math.max(minimum, factor * jobs)),
    });
    if (streams.some(({ end }) => end === "memory"))
      return doubt("memory", "the jobs in the system outgrew run.maxMemory, so raise that", 2);
    if (jobs < minimum) return doubt("few-jobs", "too few jobs for a workload this variable at this load", 1);
    if (regenerative && coarsened(fine, BATCHES).some((batch) => field(batch, "arrived") === 0))
      return doubt(
        "rarely-empty",
        "the system empties too rarely for the regenerative method; batch means need no empty system",
        8,
      );
    if (streams.some(({ end }) => end === "stragglers"))
      return doubt("stragglers", "some jobs had not left after as long again as the run", 4);
    const byQueue = this.minimumByQueue(fine);
    if (jobs < byQueue) return doubt("long-queue", "too few jobs for a queue this long", (1.5 * byQueue) / jobs);
    const isCorrelated = (name: TalliedMetric): boolean =>
      lagCorrelation(deviationsOf(sampleOf(coarsened(fine, 4 * BATCHES), name, metricSpec.processors))) >
      MOST_CORRELATION;
    if (isCorrelated("response") || isCorrelated(metric))
      return doubt("correlated", "the queue changes too slowly for batches this short", 4);
    return undefined;
  }
}
