import { Recording } from "../../abi";
import { Job } from "../../base/job";
import { moveTo } from "../../base/memory";
import { greater, lesser } from "../../base/numbers";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { CohortEndTimes } from "../../queues/cohort-end-times";
import { CHUNK, Cohorts } from "../../queues/cohorts";
import { endNow } from "./equipartition";
import { SharedRates } from "./shared-rates";

const COHORTS: usize = memory.data(offsetof<Cohorts>(), 16);
const LINE_BYTES: usize = 32;
const LINES: usize = memory.data(2 * <i32>LINE_BYTES, 64);

/**
 * EQ where all jobs have one speedup function. A job is either full, on all its processors, or shares
 * what the full ones leave. All sharers run at one rate, so one clock of demand done serves them, and
 * an event touches no job but its own and those that it moves across the share.
 */
@final
class SharedClock {
  readonly keepsEnds: bool = true;
  private sharers: i32 = 0;
  /** The processors that the full jobs leave. */
  private shared: i32 = 0;
  /** The sharers' clock, as it stood at `time`, and its rate since. */
  private progress: f64 = 0.0;
  private time: f64 = 0.0;
  private rate: f64 = 0.0;

  // The job that ends next, found while the event loop waits to learn whether it does.
  private isNextFull: i32 = 0;
  private nextSlot: i32 = 0;
  private nextHolds: i32 = 0;

  constructor(private rates: SharedRates) {}

  attach(machine: Machine, _exactEstimates: bool): void {
    this.shared = machine.processors;
    moveTo(COHORTS, new Cohorts());
    moveTo(LINES, new CohortEndTimes()).reserve(this.cohorts.capacity);
    moveTo(LINES + LINE_BYTES, new CohortEndTimes()).reserve(this.cohorts.capacity);
  }

  @inline submit(job: Job, machine: Machine): void {
    job.start = machine.now;
    this.catchUp(machine.now);
    if (this.cohorts.isCrowded) this.crowdIn(job);
    else this.seat(job, this.cohorts.claim());
    while (this.isLargestFullTooLarge) this.cross(1);
  }

  @inline wake(machine: Machine): void {
    this.catchUp(machine.now);
    const isFull = this.isNextFull;
    const line = this.line(isFull);
    const slot = this.nextSlot;
    const cohort = this.cohorts[slot];
    const job = cohort.head;
    this.sharers += isFull - 1;
    this.shared += this.nextHolds;
    if (cohort.count > 1) this.place(slot, cohort.succeed(), isFull);
    else {
      line.drop(slot);
      this.cohorts.vacate(slot);
    }
    line.review(this.cohorts.width);
    inline.always(endNow(job, machine));
    while (this.isSmallestSharerTooSmall) this.cross(0);
  }

  @inline schedule(machine: Machine): f64 {
    const rate = this.rates.of(this.shared, this.sharers);
    const nextSharer = machine.now + greater(0.0, this.sharing.firstReading - this.progress) * rate.inverse;
    const nextFull = greater(machine.now, this.full.firstReading);
    const end = lesser(nextSharer, nextFull);
    this.isNextFull = <i32>(nextFull <= nextSharer);
    this.nextSlot = select<i32>(this.full.firstSlot, this.sharing.firstSlot, this.isNextFull);
    this.nextHolds = this.cohorts[this.full.firstSlot].size & -this.isNextFull;
    this.rate = rate.speedup;
    machine.idle = this.shared & -(<i32>(this.sharers === 0));
    // Jobs that end together leave one a pass, and the shares between those passes never apply.
    if (machine.recording === Recording.Allocations) if (end > machine.now) this.report(machine.now);
    return end;
  }

  @inline private get cohorts(): Cohorts {
    return changetype<Cohorts>(COHORTS);
  }

  /** Sharers go by their own clock, and the smallest ranks first. */
  @inline private get sharing(): CohortEndTimes {
    return this.line(0);
  }

  /** Full jobs go by the machine's clock, and the largest ranks first. */
  @inline private get full(): CohortEndTimes {
    return this.line(1);
  }

  @inline private line(isFull: i32): CohortEndTimes {
    return changetype<CohortEndTimes>(LINES + <usize>isFull * LINE_BYTES);
  }

  // A job whose size is exactly the share is right on either side, and stays where it is.
  @inline private get isLargestFullTooLarge(): bool {
    return -(<i64>this.full.leastRank) * <i64>this.sharers > <i64>this.shared;
  }

  @inline private get isSmallestSharerTooSmall(): bool {
    return <i64>this.sharing.leastRank * <i64>max(1, this.sharers) < <i64>this.shared;
  }

  /** With nobody sharing the rate is 0, and the clock starts again, which keeps it fine. */
  @inline private catchUp(now: f64): void {
    const progress = f64x2.splat(this.progress + (now - this.time) * this.rate);
    this.progress = f64x2.extract_lane(v128.and(progress, f64x2.gt(f64x2.splat(this.rate), f64x2.splat(0.0))), 0);
    this.time = now;
  }

  @inline private count(jobs: i32, size: i32, isFull: i32): void {
    this.sharers += jobs & (isFull - 1);
    this.shared -= (jobs * size) & -isFull;
  }

  @inline private seat(job: Job, slot: i32): void {
    const size = job.size;
    const isFull = <i32>(<i64>size * <i64>(this.sharers + 1) < <i64>this.shared) | <i32>(-size >= this.full.leastRank);
    const asSharer = this.progress + job.runtime * this.rates.of(size, 1).speedup;
    // A choice between floats would be a branch.
    const mask = -(<i64>isFull);
    const reading = (reinterpret<i64>(this.time + job.runtime) & mask) | (reinterpret<i64>(asSharer) & ~mask);
    this.cohorts[slot].found(job);
    this.count(1, size, isFull);
    this.line(isFull).put(slot, reading, select<i32>(-size, size, isFull));
  }

  private crowdIn(job: Job): void {
    const slot = this.cohorts.claimFor(job);
    this.sharing.reserve(this.cohorts.capacity);
    this.full.reserve(this.cohorts.capacity);
    const cohort = this.cohorts[slot];
    if (cohort.count === 0) {
      this.seat(job, slot);
      return;
    }
    const isFull = <i32>this.full.has(slot);
    const head = cohort.head;
    const left = cohort.join(job, job.demand, this.leftAt(slot, isFull));
    this.count(1, job.size, isFull);
    if (cohort.head !== head) this.place(slot, left, isFull);
  }

  /** The demand that a slot's head has left. */
  @inline private leftAt(slot: i32, isFull: i32): f64 {
    const reading = this.line(isFull).readingAt(slot);
    if (isFull === 0) return greater(0.0, reading - this.progress);
    return greater(0.0, reading - this.time) * this.rates.of(this.cohorts[slot].size, 1).speedup;
  }

  @inline private place(slot: i32, left: f64, isFull: i32): void {
    const size = this.cohorts[slot].size;
    const reading = isFull !== 0 ? this.time + left * this.rates.of(size, 1).inverse : this.progress + left;
    this.line(isFull).put(slot, reinterpret<i64>(reading), isFull !== 0 ? -size : size);
  }

  /** Moves the jobs that rank first on one side to the other. */
  @inline private cross(isFull: i32): void {
    const from = this.line(isFull);
    const width = this.cohorts.width;
    for (let chunk = 0; chunk < width; chunk += CHUNK) {
      for (let lanes = from.slotsRanked(from.leastRank, chunk); lanes !== 0; lanes &= lanes - 1) {
        const slot = chunk + ctz(lanes);
        const cohort = this.cohorts[slot];
        this.place(slot, this.leftAt(slot, isFull), 1 - isFull);
        from.drop(slot);
        this.count(-cohort.count, cohort.size, isFull);
        this.count(cohort.count, cohort.size, 1 - isFull);
      }
    }
    from.review(width);
  }

  private report(now: f64): void {
    const share = <f64>this.shared / <f64>this.sharers;
    for (let slot = 0; slot < this.cohorts.width; slot++) {
      const cohort = this.cohorts[slot];
      cohort.report(this.full.has(slot) ? <f64>cohort.size : share, now);
    }
  }
}

/** `overhead` is that of every job. */
export function sharedClock(overhead: f64): Scheduler {
  return new EventLoop<SharedClock>(new SharedClock(new SharedRates(overhead)));
}
