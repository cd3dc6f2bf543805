// How the streams of a steady run are cut into batches. All of it is fixed before the run starts.
import { ceilPowerOfTwo, floorLog2, twoTo } from "../base/math/elementary.js";

/** The part of a stream that is counted: batches of the kernel from `first` up to `end`, summed between `edges`. */
export interface BatchWindow {
  edges: readonly number[];
  first: number;
  end: number;
}

/** How the kernel cuts one stream into batches. */
export interface BatchPlan {
  /** The serial at which each of the kernel's batches begins. */
  boundaries: readonly number[];
  /** The period of each batch. Batches of one period share a histogram, so a window covers whole periods. */
  histogramPeriods: readonly number[];
}

export const DEFAULT_STREAMS = 8;
const JOBS_PER_STREAM = 2_097_152;
const SMALLEST_BATCH = 256;
/** An automatic warm-up is one part in so many of a stream. */
const PARTS = 16;

/** A short run has fewer streams, since each one starts empty. */
export function streamsFor(jobs: number): number {
  return Math.min(DEFAULT_STREAMS, twoTo(floorLog2(Math.max(1, jobs / JOBS_PER_STREAM))));
}

/** Fewer streams are cut finer, so that a cell has at least 120 batches. */
function fineness(streams: number): number {
  return ceilPowerOfTwo(Math.max(1, DEFAULT_STREAMS / streams));
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

function windowOver(edges: readonly number[]): BatchWindow {
  return { edges, first: edges[0], end: edges[edges.length - 1] };
}

/** The share of a total that falls to one stream. */
function shareOf(total: number, streams: number, stream: number): number {
  return Math.floor(total / streams) + (stream < total % streams ? 1 : 0);
}

/** A run that counts exactly `jobs`. */
export class FixedLength {
  private readonly batches: number;

  constructor(
    private readonly jobs: number,
    private readonly streams: number,
    private readonly warmup: number = Math.floor(jobs / (PARTS - 1)),
  ) {
    this.batches = (PARTS - 1) * fineness(streams);
  }

  batchPlan(stream: number): BatchPlan {
    const [warmup, counted] = [shareOf(this.warmup, this.streams, stream), shareOf(this.jobs, this.streams, stream)];
    const steps = range(0, this.batches);
    return {
      boundaries: [
        0,
        ...steps.map((i) => warmup + (i === this.batches ? counted : Math.floor((counted / this.batches) * i))),
      ],
      histogramPeriods: [0, ...steps.map((i) => (i < this.batches ? 1 : 2))],
    };
  }

  /** The whole of what is counted, or so many fifteenths of it. */
  window(fifteenths: number = PARTS - 1): BatchWindow {
    return windowOver(range(1, 1 + (this.batches * fifteenths) / (PARTS - 1)));
  }
}

/** A run whose streams double in length from one level to the next. */
export class Doubling {
  private readonly positions: number[];
  private readonly perLevel: number;

  /** With no `warmup` given, the warm-up is the first sixteenth at each level. */
  constructor(
    private readonly streams: number,
    readonly lastLevel: number,
    private readonly warmup?: number,
  ) {
    this.perLevel = PARTS * fineness(streams);
    const later = range(1, lastLevel).flatMap((level) =>
      range(this.perLevel / 2 + 1, this.perLevel).map((i) => i * twoTo(level)),
    );
    this.positions = [...range(0, this.perLevel), ...later];
  }

  /** The jobs that a level counts, over all streams. */
  static jobsAt(level: number, streams: number, warmup?: number): number {
    return streams * fineness(streams) * SMALLEST_BATCH * twoTo(level) * (warmup === undefined ? PARTS - 1 : PARTS);
  }

  batchPlan(stream: number): BatchPlan {
    const offset = shareOf(this.warmup ?? 0, this.streams, stream);
    const part = this.perLevel / PARTS;
    return {
      boundaries: [0, ...this.positions.map((position) => offset + position * SMALLEST_BATCH)],
      histogramPeriods: [
        0,
        ...this.positions.map((position) => (position < part ? 1 : 2 + floorLog2(position / part))),
      ],
    };
  }

  window(level: number): BatchWindow {
    const first = this.warmup === undefined ? this.perLevel / PARTS : 0;
    return windowOver(range(first, this.perLevel).map((i) => 1 + this.positions.indexOf(i * twoTo(level))));
  }
}
