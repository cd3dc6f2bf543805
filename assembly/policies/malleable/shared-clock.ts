import { Recording } from "../../abi";
import { Job } from "../../base/job";
import { moveTo } from "../../base/memory";
import { greater, lesser } from "../../base/numbers";
import { Arrivals } from "../../engine/arrivals";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { CohortEndTimes, NO_RANK } from "../../queues/cohort-end-times";
import { Cohorts } from "../../queues/cohorts";
import { endNow } from "./equipartition";
import { SharedRates } from "./shared-rates";

const COHORTS: usize = memory.data(offsetof<Cohorts>(), 16);
const LINE_BYTES: usize = 64;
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
  /** The sharers' clock. `schedule` moves it on to the next instant, so that no event has to wait for it. */
  private progress: f64 = 0.0;
  private isNextFull: bool = false;

  constructor(private rates: SharedRates) {}

  attach(machine: Machine, _exactEstimates: bool): void {
    this.shared = machine.processors;
    moveTo(COHORTS, new Cohorts());
    moveTo(LINES, new CohortEndTimes()).reserve(this.cohorts.capacity);
    moveTo(LINES + LINE_BYTES, new CohortEndTimes()).reserve(this.cohorts.capacity);
  }

  @inline submit(job: Job, machine: Machine): void {
    job.start = machine.now;
    if (this.cohorts.isCrowded) this.crowdIn(job);
    else this.seat(job, this.cohorts.claim());
    while (this.isLargestFullTooLarge) this.cross(1);
  }

  @inline wake(machine: Machine): void {
    // A wrong guess here costs less than making all that follows wait for the answer.
    if (this.isNextFull) this.endFirst(1, machine);
    else this.endFirst(0, machine);
    while (this.isSmallestSharerTooSmall) this.cross(0);
  }

  @inline private endFirst(isFull: i32, machine: Machine): void {
    const line = this.line(isFull);
    const slot = line.firstSlot;
    const cohort = this.cohorts[slot];
    const job = cohort.head;
    this.count(-1, cohort.size, isFull);
    if (cohort.count > 1) this.place(slot, cohort.succeed(), isFull);
    else {
      line.drop(slot);
      this.cohorts.vacate(slot);
    }
    line.review(this.cohorts.width);
    inline.always(endNow(job, machine));
  }

  @inline schedule(machine: Machine): f64 {
    const rate = this.rates.of(this.shared, this.sharers);
    const now = machine.now;
    const progress = this.progress;
    const firstSharer = this.sharing.firstReading;
    const nextFull = this.full.firstReading;
    const nextSharer = now + (firstSharer - progress) * rate.pace;
    const end = greater(now, lesser(nextSharer, nextFull));
    this.isNextFull = nextFull <= nextSharer;
    const byOtherEvent = progress + (lesser(nextFull, Arrivals.installed.nextTime) - now) * rate.speedup;
    this.progress = lesser(lesser(firstSharer, rate.ceiling), byOtherEvent);
    machine.idle = select<i32>(0, this.shared, this.sharers);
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

  @inline private get largestFull(): i32 {
    return NO_RANK - this.full.leastRank;
  }

  // A job whose size is exactly the share is right on either side, and stays where it is.
  @inline private get isLargestFullTooLarge(): bool {
    return <i64>this.largestFull * <i64>this.sharers > <i64>this.shared;
  }

  @inline private get isSmallestSharerTooSmall(): bool {
    return <i64>this.sharing.leastRank * <i64>max(1, this.sharers) < <i64>this.shared;
  }

  @inline private count(jobs: i32, size: i32, isFull: i32): void {
    this.sharers += jobs & (isFull - 1);
    this.shared -= (jobs * size) & -isFull;
  }

  @inline private seat(job: Job, slot: i32): void {
    const size = job.size;
    const isFull = <i32>(<i64>size * <i64>(this.sharers + 1) < <i64>this.shared) | <i32>(size <= this.largestFull);
    if (isFull !== 0) {
      this.shared -= size;
      this.full.put(slot, Machine.installed.now + job.runtime, NO_RANK - size);
    } else {
      this.sharers++;
      this.sharing.put(slot, this.progress + job.runtime * this.rates.of(size, 1).speedup, size);
    }
    this.cohorts[slot].found(job);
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
    return greater(0.0, reading - Machine.installed.now) * this.rates.of(this.cohorts[slot].size, 1).speedup;
  }

  @inline private place(slot: i32, left: f64, isFull: i32): void {
    const size = this.cohorts[slot].size;
    const reading = isFull !== 0 ? Machine.installed.now + left * this.rates.of(size, 1).pace : this.progress + left;
    this.line(isFull).put(slot, reading, isFull !== 0 ? NO_RANK - size : size);
  }

  /** Moves the cohort that ranks first on one side to the other. */
  @inline private cross(isFull: i32): void {
    const from = this.line(isFull);
    const slot = from.slotOfLeastRank;
    const cohort = this.cohorts[slot];
    const left = this.leftAt(slot, isFull);
    from.drop(slot);
    from.review(this.cohorts.width);
    this.count(-cohort.count, cohort.size, isFull);
    this.count(cohort.count, cohort.size, 1 - isFull);
    this.place(slot, left, 1 - isFull);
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
