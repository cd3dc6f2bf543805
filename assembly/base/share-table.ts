// The jobs that share a machine, each in a slot of a few columns. A pass handles eight slots at a
// time without a branch, since mispredicted branches are most of what equal sharing costs. Once the
// first eight are taken, jobs of one size and speedup function share a slot: they run at one rate,
// so a pass costs the number of distinct sizes however many jobs there are.
import { Job } from "./job";
import { allocate, Column } from "./memory";
import { greater } from "./numbers";
import { SortedList } from "./sorted-list";

const CHUNK = 8;
/** What a vacant slot has left to do. */
const NEVER: f64 = 1e300;

// Where each column lies in a chunk of eight slots.
const COUNT: usize = 0;
const SIZE: usize = 64;
/** The processors that all jobs would take if each got up to this slot's size. */
const CLAIM: usize = 128;
/** What the slot's first job has left, as time at full speed. */
const LEFT: usize = 192;
/** 1 on a full share. */
const SPEED: usize = 256;
/** S(size), and one over it. */
const AVERAGE: usize = 320;
const INVERSE: usize = 384;
const INDEX: usize = 448;
/** The slot's processors at full size in the upper 32 bits, and its jobs in the lower. */
const WEIGHT: usize = 512;
const CHUNK_BYTES: usize = 576;

function weightOf(job: Job): i64 {
  return ((<i64>job.size) << 32) | 1;
}

/** Two neighbouring slots. */
@final
@unmanaged
class Pair {
  @inline static at(address: usize): Pair {
    return changetype<Pair>(address);
  }

  /** What these slots would take beside a job of this size, if all got up to that size. */
  @inline beside(size: v128): v128 {
    const at = changetype<usize>(this);
    return f64x2.mul(f64x2.pmin(v128.load(at, SIZE), size), v128.load(at, COUNT));
  }

  /** Lets time pass, and counts a job of this size in or out. Returns the weights of the slots that then get their size. */
  @inline change(elapsed: v128, size: v128, arrives: bool, processors: v128): v128 {
    const at = changetype<usize>(this);
    const overlap = f64x2.pmin(v128.load(at, SIZE), size);
    const claim = arrives ? f64x2.add(v128.load(at, CLAIM), overlap) : f64x2.sub(v128.load(at, CLAIM), overlap);
    v128.store(at, f64x2.sub(v128.load(at, LEFT), f64x2.mul(elapsed, v128.load(at, SPEED))), LEFT);
    v128.store(at, claim, CLAIM);
    return v128.and(v128.load(at, WEIGHT), f64x2.le(claim, processors));
  }

  /** Sets the speeds for a speedup of at most `rate`. Returns the times to go, with each slot's index in the low bits. */
  @inline limit(rate: v128, inverseRate: v128, one: v128, indexBits: v128): v128 {
    const at = changetype<usize>(this);
    v128.store(at, f64x2.pmin(one, f64x2.mul(rate, v128.load(at, INVERSE))), SPEED);
    const time = f64x2.mul(v128.load(at, LEFT), f64x2.pmax(one, f64x2.mul(inverseRate, v128.load(at, AVERAGE))));
    return v128.or(v128.andnot(time, indexBits), v128.load(at, INDEX));
  }

  /** Writes one slot as part of a whole vector, since a vector load must wait for a narrower store to retire. */
  @inline write(column: usize, value: f64, isMine: v128): void {
    const at = changetype<usize>(this) + column;
    v128.store(at, v128.bitselect(f64x2.splat(value), v128.load(at), isMine));
  }

  @inline laneOf(slot: i32): v128 {
    return i64x2.eq(v128.load(changetype<usize>(this), INDEX), i64x2.splat(<i64>slot));
  }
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
  /** A bit for each vacant slot of the first chunk. */
  private vacancies: i32 = (1 << CHUNK) - 1;
  private time: f64 = 0.0;
  /** The slot whose first job ends next. */
  private nextSlot: i32 = 0;

  /** The weight of the jobs that get their full size under equal sharing. */
  private satisfied: i64 = 0;

  constructor() {
    this.grow(CHUNK);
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

    const average = job.averageParallelism;
    const cohort = this.cohortAt(slot);
    cohort.first = changetype<usize>(job);
    cohort.firstTag = job.runtime;
    cohort.reported = 0.0;
    const cell = this.cell(slot);
    store<f64>(cell, 1.0, COUNT);
    store<i64>(cell, weightOf(job), WEIGHT);
    store<f64>(cell, size, SIZE);
    store<f64>(cell, claim, CLAIM);
    const pair = Pair.at(cell & ~15);
    const lane = pair.laneOf(slot);
    pair.write(LEFT, job.runtime, lane);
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
      store<f64>(cell, 0.0, COUNT);
      store<i64>(cell, 0, WEIGHT);
      pair.write(LEFT, NEVER, pair.laneOf(slot));
      if (slot < CHUNK) this.vacancies |= 1 << slot;
      else this.narrow();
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
    if (vacant === this.width) this.setWidth(this.width + CHUNK);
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

  private narrow(): void {
    for (let slot = this.width - 1; slot >= CHUNK && this.countAt(slot) === 0.0; slot--) {
      if (slot % CHUNK === 0) this.setWidth(slot);
    }
  }

  private setWidth(width: i32): void {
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
