// The jobs that share a machine, each in a slot of a few columns. A pass handles eight slots at a
// time without a branch, since mispredicted branches are most of what equal sharing costs. Once the
// first 32 are taken, jobs of one size and speedup function share a slot: they run at one rate,
// so a pass costs the number of distinct sizes however many jobs there are.
import { Job } from "./job";
import { allocate, Column } from "./memory";
import { greater } from "./numbers";
import { AVERAGE, CHUNK_BYTES, CLAIM, COUNT, INDEX, INVERSE, LEFT, Pair, SIZE, SPEED, WEIGHT } from "./share-columns";
import { SortedList } from "./sorted-list";

const CHUNK = 8;
/** Until this many slots are taken, each job gets its own. */
const SINGLES = 32;
/** What a vacant slot has left to do. */
const NEVER: f64 = 1e300;

function weightOf(job: Job): i64 {
  return ((<i64>job.size) << 32) | 1;
}

/** The jobs in one slot. A job's tag is the slot's progress at which it ends. */
@final
export class Cohort {
  first: usize = 0;
  firstTag: f64 = 0.0;
  readonly others: SortedList<Job> = new SortedList<Job>();
  /** The share that the host last heard of. */
  reported: f64 = 0.0;

  @inline get head(): Job {
    return changetype<Job>(this.first);
  }
}

@final
export class ShareTable {
  /** The slots that a pass reads, vacant ones among them. */
  width: i32 = CHUNK;
  processors: f64 = 0.0;
  private capacity: i32 = 0;
  private chunks: usize = 0;
  private cohorts: Column<usize> = Column.of<usize>(0);
  /** Where the chunks that a pass reads end. */
  private end: usize = 0;
  /** A bit for each vacant slot among the singles. */
  private vacancies: i32 = -1;
  private time: f64 = 0.0;
  /** The slot whose first job ends next. */
  private nextSlot: i32 = 0;

  /** The weight of the jobs that get their full size under equal sharing. */
  private satisfied: i64 = 0;

  constructor() {
    this.grow(SINGLES);
  }

  @inline cohortAt(slot: i32): Cohort {
    return changetype<Cohort>(this.cohorts[slot]);
  }

  @inline countAt(slot: i32): f64 {
    return load<f64>(this.cell(slot), COUNT);
  }

  @inline sizeAt(slot: i32): f64 {
    return load<f64>(this.cell(slot), SIZE);
  }

  @inline averageAt(slot: i32): f64 {
    return load<f64>(this.cell(slot), AVERAGE);
  }

  @inline add(job: Job, now: f64): void {
    const size = <f64>job.size;
    const claim = this.claimOf(size);
    this.satisfied = this.change(now, size, true) + (weightOf(job) & -(<i64>(claim <= this.processors)));
    const slot = this.vacancies !== 0 ? ctz(this.vacancies) : this.joinOrWiden(job);
    if (slot < 0) return;
    this.vacancies &= this.vacancies - 1;
    if (slot >= this.width) this.setWidth(this.width + CHUNK);

    const average = job.averageParallelism;
    const cohort = this.cohortAt(slot);
    cohort.first = changetype<usize>(job);
    cohort.firstTag = job.runtime;
    cohort.reported = 0.0;
    const cell = this.cell(slot);
    const pair = Pair.at(cell & ~15);
    const lane = pair.laneOf(slot);
    pair.write(LEFT, job.runtime, lane);
    pair.write(COUNT, 1.0, lane);
    pair.write(WEIGHT, reinterpret<f64>(weightOf(job)), lane);
    pair.write(SIZE, size, lane);
    pair.write(CLAIM, claim, lane);
    pair.write(AVERAGE, average, lane);
    pair.write(INVERSE, 1.0 / average, lane);
  }

  /** Removes the job whose end was last foreseen. */
  @inline finish(now: f64): Job {
    const slot = this.nextSlot;
    const cohort = this.cohortAt(slot);
    const job = cohort.head;
    const cell = this.cell(slot);
    const size = load<f64>(cell, SIZE);
    const wouldBeSatisfied = load<f64>(cell, CLAIM) - size <= this.processors;
    this.satisfied = this.change(now, size, false) - (weightOf(job) & -(<i64>wouldBeSatisfied));
    if (cohort.others.isEmpty) {
      const pair = Pair.at(cell & ~15);
      const lane = pair.laneOf(slot);
      pair.write(COUNT, 0.0, lane);
      pair.write(WEIGHT, 0.0, lane);
      pair.write(LEFT, NEVER, lane);
      if (slot < SINGLES) this.vacancies |= 1 << slot;
      if (this.width > CHUNK) this.narrow();
    } else this.promote(slot, cohort);
    return job;
  }

  /** How many jobs get their full size under equal sharing. */
  @inline get satisfiedJobs(): i32 {
    return <i32>this.satisfied;
  }

  /** The processors that those jobs take. */
  @inline get satisfiedProcessors(): i32 {
    return <i32>(this.satisfied >> 32);
  }

  /** Runs each job at its full speedup or at `rate`, whichever is less. Returns the time to the next end. */
  @inline runAtMost(rate: f64, inverseRate: f64): f64 {
    const rates = f64x2.splat(rate);
    const inverses = f64x2.splat(inverseRate);
    const one = f64x2(1.0, 1.0);
    const mask = <i64>(this.capacity - 1);
    const bits = i64x2.splat(mask);
    const end = this.end;
    let least = f64x2.splat(NEVER);
    let at = this.chunks;
    do {
      const low = f64x2.pmin(
        Pair.at(at).limit(rates, inverses, one, bits),
        Pair.at(at + 16).limit(rates, inverses, one, bits),
      );
      const high = f64x2.pmin(
        Pair.at(at + 32).limit(rates, inverses, one, bits),
        Pair.at(at + 48).limit(rates, inverses, one, bits),
      );
      least = f64x2.pmin(least, f64x2.pmin(low, high));
      at += CHUNK_BYTES;
    } while (at < end);
    const first = f64x2.pmin(least, f64x2.shuffle(least, least, 1, 0));
    this.nextSlot = i32x4.extract_lane(first, 0) & <i32>mask;
    return greater(0.0, f64x2.extract_lane(v128.andnot(first, bits), 0));
  }

  /** Runs one slot's jobs at this speedup, where rates differ by slot. Returns the lesser of its time to go and `soonest`. */
  @inline runAt(slot: i32, rate: f64, soonest: f64): f64 {
    const speed = rate / this.averageAt(slot);
    const time = greater(0.0, load<f64>(this.cell(slot), LEFT) / speed);
    store<f64>(this.cell(slot), speed, SPEED);
    if (time >= soonest) return soonest;
    this.nextSlot = slot;
    return time;
  }

  @inline private cell(slot: i32): usize {
    return this.chunks + <usize>(slot >> 3) * CHUNK_BYTES + <usize>(slot & 7) * 8;
  }

  @inline private claimOf(jobSize: f64): f64 {
    const size = f64x2.splat(jobSize);
    const end = this.end;
    let sum = f64x2(0.0, 0.0);
    let at = this.chunks;
    do {
      const low = f64x2.add(Pair.at(at).beside(size), Pair.at(at + 16).beside(size));
      sum = f64x2.add(sum, f64x2.add(low, f64x2.add(Pair.at(at + 32).beside(size), Pair.at(at + 48).beside(size))));
      at += CHUNK_BYTES;
    } while (at < end);
    return jobSize + f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
  }

  @inline private change(now: f64, jobSize: f64, arrives: bool): i64 {
    const elapsed = f64x2.splat(now - this.time);
    const size = f64x2.splat(jobSize);
    const all = f64x2.splat(this.processors);
    const end = this.end;
    let sum: i64 = 0;
    let at = this.chunks;
    do {
      const low = i64x2.add(
        Pair.at(at).change(elapsed, size, arrives, all),
        Pair.at(at + 16).change(elapsed, size, arrives, all),
      );
      const high = i64x2.add(
        Pair.at(at + 32).change(elapsed, size, arrives, all),
        Pair.at(at + 48).change(elapsed, size, arrives, all),
      );
      const both = i64x2.add(low, high);
      sum += i64x2.extract_lane(both, 0) + i64x2.extract_lane(both, 1);
      at += CHUNK_BYTES;
    } while (at < end);
    this.time = now;
    return sum;
  }

  private recount(slot: i32, jobs: f64): void {
    store<f64>(this.cell(slot), jobs, COUNT);
    // A slot too heavy for 32 bits is never satisfied, so its weight is never read.
    store<i64>(this.cell(slot), <i64>jobs * weightOf(this.cohortAt(slot).head), WEIGHT);
  }

  /** Puts the job with its like and returns -1, or returns a vacant slot. */
  private joinOrWiden(job: Job): i32 {
    let vacant = this.width;
    for (let slot = this.width - 1; slot >= 0; slot--) {
      if (this.countAt(slot) === 0.0) vacant = slot;
      else if (this.sizeAt(slot) === <f64>job.size && this.cohortAt(slot).head.scalesLike(job)) {
        this.join(slot, job);
        return -1;
      }
    }
    if (vacant === this.capacity) this.grow(2 * this.capacity);
    return vacant;
  }

  private join(slot: i32, job: Job): void {
    const cohort = this.cohortAt(slot);
    const tag = cohort.firstTag - load<f64>(this.cell(slot), LEFT) + job.runtime;
    cohort.reported = 0.0;
    this.recount(slot, this.countAt(slot) + 1.0);
    if (tag >= cohort.firstTag) cohort.others.insert(tag, job);
    else {
      cohort.others.insert(cohort.firstTag, cohort.head);
      cohort.first = changetype<usize>(job);
      cohort.firstTag = tag;
      store<f64>(this.cell(slot), job.runtime, LEFT);
    }
  }

  private promote(slot: i32, cohort: Cohort): void {
    this.recount(slot, this.countAt(slot) - 1.0);
    store<f64>(this.cell(slot), cohort.others.firstKey - cohort.firstTag, LEFT);
    cohort.firstTag = cohort.others.firstKey;
    cohort.first = changetype<usize>(cohort.others.shift());
  }

  @inline private narrow(): void {
    if (this.width <= SINGLES) {
      this.setWidth(max(CHUNK, (SINGLES - clz(~this.vacancies) + CHUNK - 1) & -CHUNK));
      return;
    }
    for (let slot = this.width - 1; slot >= SINGLES && this.countAt(slot) === 0.0; slot--) {
      if (slot % CHUNK === 0) this.width = slot;
    }
    this.setWidth(this.width);
  }

  @inline private setWidth(width: i32): void {
    this.width = width;
    this.end = this.cell(width);
  }

  private grow(capacity: i32): void {
    const old = this.capacity;
    const chunks = allocate(<usize>(capacity / CHUNK) * CHUNK_BYTES);
    const cohorts = Column.of<usize>(capacity);
    memory.copy(chunks, this.chunks, <usize>(old / CHUNK) * CHUNK_BYTES);
    for (let slot = 0; slot < capacity; slot++)
      cohorts[slot] = slot < old ? this.cohorts[slot] : changetype<usize>(new Cohort());
    this.chunks = chunks;
    this.cohorts = cohorts;
    this.capacity = capacity;
    this.setWidth(this.width);
    for (let slot = old; slot < capacity; slot++) {
      store<f64>(this.cell(slot), NEVER, LEFT);
      store<i64>(this.cell(slot), <i64>slot, INDEX);
    }
  }
}
