import { Job } from "../base/job";
import { pair } from "../base/numbers";

// A histogram bin is the top bits of a float: 64 to an octave, so its middle is within 0.8%.
const BIN_SHIFT = 46;
export const BINS = 4096;
export const HISTOGRAM_BYTES: usize = 2 * BINS * 8;

/** Sums over the jobs of one batch and group. `src/kernel/layout.ts` reads them in this order. */
@final
@unmanaged
export class Tally {
  wait: f64;
  response: f64;
  areaWait: f64;
  areaResponse: f64;
  maxWait: f64;
  maxResponse: f64;
  slowdown: f64;
  boundedSlowdown: f64;
  runtime: f64;
  area: f64;
  jobs: f64;
  backfilled: f64;
  /** The counts of waits, and then of responses. Several tallies may share them. */
  histogram: usize;

  /** Adds a job that has left, two sums at a time. */
  @inline add(job: Job, scales: Scales): void {
    const wait = job.start - job.submit;
    const response = wait + job.duration;
    const area = <f64>job.size * job.runtime;
    const times = pair(wait, response);
    const floors = pair(0.0, scales.slowdownBound);
    const slowdowns = f64x2.div(f64x2.splat(response), f64x2.pmax(f64x2.splat(job.runtime), floors));

    this.addPair(offsetof<Tally>("wait"), times);
    this.addPair(offsetof<Tally>("areaWait"), f64x2.mul(times, f64x2.splat(area)));
    this.addPair(offsetof<Tally>("slowdown"), f64x2.pmax(slowdowns, f64x2(0.0, 1.0)));
    this.addPair(offsetof<Tally>("runtime"), pair(job.runtime, area));
    this.addPair(offsetof<Tally>("jobs"), pair(1.0, <f64>job.backfilled));
    const maxima = changetype<usize>(this) + offsetof<Tally>("maxWait");
    v128.store(maxima, f64x2.pmax(v128.load(maxima), times));

    const fromFirst = i32x4.sub(i64x2.shr_u(times, BIN_SHIFT), i32x4.splat(scales.firstBin));
    const bins = i32x4.min_s(i32x4.max_s(fromFirst, i32x4(0, 0, 0, 0)), i32x4(BINS - 1, 0, BINS - 1, 0));
    const waitBin = this.histogram + 8 * <usize>i32x4.extract_lane(bins, 0);
    const responseBin = this.histogram + 8 * <usize>i32x4.extract_lane(bins, 2);
    store<i64>(waitBin, load<i64>(waitBin) + 1);
    store<i64>(responseBin, load<i64>(responseBin, BINS * 8) + 1, BINS * 8);
  }

  @inline private addPair(offset: usize, values: v128): void {
    const address = changetype<usize>(this) + offset;
    v128.store(address, f64x2.add(v128.load(address), values));
  }
}

@final
export class Scales {
  constructor(
    readonly slowdownBound: f64,
    /** The top bits of the floats in a histogram's first bin, which also takes all smaller ones. */
    readonly firstBin: i32,
  ) {}
}
