// The jobs that share a machine, each in a slot of a few columns. A pass handles eight slots at a
// time without a branch, since mispredicted branches are most of what equal sharing costs. Once the
// first 32 are taken, jobs of one size and speedup function share a slot: they run at one rate,
// so a pass costs the number of distinct sizes however many jobs there are.
import { Job } from "./job";
import { allocate, Column } from "./memory";
import { greater } from "./numbers";
import {
  AVERAGE,
  CHUNK_BYTES,
  COUNT,
  INDEX,
  INVERSE,
  JOB,
  LEFT,
  Pair,
  Quad,
  REPORTED,
  SIZE,
  SLACK,
  SPEED,
} from "./share-columns";
import { SortedList } from "./sorted-list";

const CHUNK = 8;
/** Until this many slots are taken, each job gets its own. */
const SINGLES = 32;
/** What a vacant slot has left to do. */
const NEVER: f64 = 1e280;

/** The jobs behind the first in one slot. A job's tag is the slot's progress at which it ends. */
@final
class Cohort {
  firstTag: f64 = 0.0;
  readonly others: SortedList<Job> = new SortedList<Job>();
}

@final
export class ShareTable {
  /** The slots that a pass reads, vacant ones among them. */
  width: i32 = CHUNK;
  processors: i32 = 0;
  // Under equal sharing: the jobs that get less than their size, and the processors that they share.
  // These are right while the sum of all sizes fits 31 bits, and again after `recount`.
  sharers: i32 = 0;
  shared: i32 = 0;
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

  constructor() {
    this.grow(SINGLES);
  }

  @inline jobAt(slot: i32): Job {
    return load<Job>(this.integers(slot), JOB);
  }

  @inline othersAt(slot: i32): SortedList<Job> {
    return this.cohortAt(slot).others;
  }

  @inline countAt(slot: i32): i32 {
    return load<i32>(this.integers(slot), COUNT);
  }

  @inline sizeAt(slot: i32): i32 {
    return load<i32>(this.integers(slot), SIZE);
  }

  @inline averageAt(slot: i32): f64 {
    return load<f64>(this.floats(slot), AVERAGE);
  }

  /** Notes the share of a slot, and says whether it is news. */
  reports(slot: i32, share: f64): bool {
    const isNews = load<f64>(this.floats(slot), REPORTED) !== share;
    store<f64>(this.floats(slot), share, REPORTED);
    return isNews;
  }

  /** `average` is the job's speedup at its size, and `inverse` is one over that. */
  @inline add(job: Job, average: f64, inverse: f64, now: f64): void {
    // Most events leave the other jobs on their side of the share. Going by that, and mending it
    // in a branch, keeps the pass below off the path to the next event.
    const size = job.size;
    const isSatisfied = <i32>(<i64>size * <i64>(this.sharers + 1) <= <i64>this.shared);
    this.sharers += 1 - isSatisfied;
    this.shared -= size & -isSatisfied;

    const elapsed = this.elapse(now);
    const sizes = i32x4.splat(size);
    let taken = i32x4.splat(0);
    let crossings = i32x4.splat(0);
    let at = this.chunks;
    do {
      this.run(at, elapsed);
      const low = Quad.at(at).overlap(sizes);
      const high = Quad.at(at + 16).overlap(sizes);
      taken = i32x4.add(taken, i32x4.add(Quad.at(at).timesCount(low), Quad.at(at + 16).timesCount(high)));
      crossings = v128.or(crossings, v128.or(Quad.at(at).countIn(low), Quad.at(at + 16).countIn(high)));
      at += CHUNK_BYTES;
    } while (at < this.end);

    const demand = job.runtime * average;
    const slot = this.vacancies !== 0 ? ctz(this.vacancies) : this.joinOrWiden(job, demand);
    if (slot >= 0) {
      this.vacancies &= this.vacancies - 1;
      if (slot >= this.width) this.setWidth(this.width + CHUNK);
      const floats = this.floats(slot);
      const pair = Pair.at(floats & ~15);
      const lane = pair.laneOf(slot);
      pair.write(LEFT, demand, lane);
      pair.write(AVERAGE, average, lane);
      pair.write(INVERSE, inverse, lane);
      store<f64>(floats, 0.0, REPORTED);
      const integers = this.integers(slot);
      store<i32>(integers, size, SIZE);
      store<i32>(integers, 1, COUNT);
      store<i32>(integers, this.processors - size - Quad.sum(taken), SLACK);
      store<Job>(integers, job, JOB);
    }
    if (i32x4.bitmask(crossings) !== 0) this.recount();
  }

  /** Removes the job whose end was last foreseen. */
  @inline finish(now: f64): Job {
    const slot = this.nextSlot;
    const integers = this.integers(slot);
    const job = load<Job>(integers, JOB);
    const size = load<i32>(integers, SIZE);
    const wasSharing = load<i32>(integers, SLACK) >> 31;
    this.sharers += wasSharing;
    this.shared += size & ~wasSharing;

    const elapsed = this.elapse(now);
    const sizes = i32x4.splat(size);
    const count = load<i32>(integers, COUNT) - 1;
    const jobs = i32x4.splat(changetype<i32>(job));
    let crossings = i32x4.splat(0);
    let at = this.chunks;
    do {
      this.run(at, elapsed);
      crossings = v128.or(
        crossings,
        v128.or(Quad.at(at).countOut(sizes, jobs), Quad.at(at + 16).countOut(sizes, jobs)),
      );
      at += CHUNK_BYTES;
    } while (at < this.end);

    store<i32>(integers, count, COUNT);
    if (count > 0) this.promote(slot);
    else {
      const pair = Pair.at(this.floats(slot) & ~15);
      pair.write(LEFT, NEVER, pair.laneOf(slot));
      store<i32>(integers, 0, SIZE);
      this.vacancies |= (<i32>(slot < SINGLES)) << slot;
      if (this.width > CHUNK) this.narrow();
    }
    if (i32x4.bitmask(crossings) !== 0) this.recount();
    return job;
  }

  /** Finds `sharers` and `shared` from the slots. */
  @inline recount(): void {
    let sharers = i32x4.splat(0);
    let taken = i32x4.splat(0);
    let at = this.chunks;
    do {
      const low = Quad.at(at).satisfied;
      const high = Quad.at(at + 16).satisfied;
      const all = i32x4.add(v128.load(at, COUNT), v128.load(at, COUNT + 16));
      sharers = i32x4.add(sharers, i32x4.sub(all, i32x4.add(low, high)));
      taken = i32x4.add(taken, i32x4.add(i32x4.mul(low, Quad.at(at).sizes), i32x4.mul(high, Quad.at(at + 16).sizes)));
      at += CHUNK_BYTES;
    } while (at < this.end);
    this.sharers = Quad.sum(sharers);
    this.shared = this.processors - Quad.sum(taken);
  }

  /** Runs each job at its full speedup or at `rate`, whichever is less. Returns the time to the next end. */
  @inline runAtMost(rate: f64, inverseRate: f64): f64 {
    const rates = f64x2.splat(rate);
    const inverses = f64x2.splat(inverseRate);
    const mask = this.capacity - 1;
    const bits = i64x2.splat(<i64>mask);
    let least = f64x2.splat(Infinity);
    let at = this.chunks;
    do {
      const low = f64x2.pmin(Pair.at(at).limit(rates, inverses, bits), Pair.at(at + 16).limit(rates, inverses, bits));
      const high = f64x2.pmin(
        Pair.at(at + 32).limit(rates, inverses, bits),
        Pair.at(at + 48).limit(rates, inverses, bits),
      );
      least = f64x2.pmin(least, f64x2.pmin(low, high));
      at += CHUNK_BYTES;
    } while (at < this.end);
    const first = f64x2.pmin(least, f64x2.shuffle(least, least, 1, 0));
    this.nextSlot = i32x4.extract_lane(first, 0) & mask;
    return f64x2.extract_lane(f64x2.pmax(v128.andnot(first, bits), f64x2.splat(0.0)), 0);
  }

  /** Runs one slot's jobs at this speedup, where rates differ by slot. Returns the lesser of its time to go and `soonest`. */
  @inline runAt(slot: i32, rate: f64, soonest: f64): f64 {
    const time = greater(0.0, load<f64>(this.floats(slot), LEFT) / rate);
    store<f64>(this.floats(slot), rate, SPEED);
    if (time >= soonest) return soonest;
    this.nextSlot = slot;
    return time;
  }

  @inline private floats(slot: i32): usize {
    return this.chunks + <usize>(slot >> 3) * CHUNK_BYTES + <usize>(slot & 7) * 8;
  }

  @inline private integers(slot: i32): usize {
    return this.chunks + <usize>(slot >> 3) * CHUNK_BYTES + <usize>(slot & 7) * 4;
  }

  @inline private cohortAt(slot: i32): Cohort {
    return changetype<Cohort>(this.cohorts[slot]);
  }

  @inline private elapse(now: f64): v128 {
    const elapsed = now - this.time;
    this.time = now;
    return f64x2.splat(elapsed);
  }

  @inline private run(chunk: usize, elapsed: v128): void {
    Pair.at(chunk).run(elapsed);
    Pair.at(chunk + 16).run(elapsed);
    Pair.at(chunk + 32).run(elapsed);
    Pair.at(chunk + 48).run(elapsed);
  }

  /** Puts the job with its like and returns -1, or returns a vacant slot. */
  private joinOrWiden(job: Job, demand: f64): i32 {
    let vacant = this.width;
    for (let slot = this.width - 1; slot >= 0; slot--) {
      const size = this.sizeAt(slot);
      if (size === 0) vacant = slot;
      else if (size === job.size && this.jobAt(slot).scalesLike(job)) {
        this.join(slot, job, demand);
        return -1;
      }
    }
    if (vacant === this.capacity) this.grow(2 * this.capacity);
    return vacant;
  }

  private join(slot: i32, job: Job, demand: f64): void {
    const cohort = this.cohortAt(slot);
    const left = load<f64>(this.floats(slot), LEFT);
    if (cohort.others.isEmpty) cohort.firstTag = left;
    const tag = cohort.firstTag - left + demand;
    store<f64>(this.floats(slot), 0.0, REPORTED);
    store<i32>(this.integers(slot), this.countAt(slot) + 1, COUNT);
    if (tag >= cohort.firstTag) cohort.others.insert(tag, job);
    else {
      cohort.others.insert(cohort.firstTag, this.jobAt(slot));
      cohort.firstTag = tag;
      store<Job>(this.integers(slot), job, JOB);
      store<f64>(this.floats(slot), demand, LEFT);
    }
  }

  private promote(slot: i32): void {
    const cohort = this.cohortAt(slot);
    store<f64>(this.floats(slot), cohort.others.firstKey - cohort.firstTag, LEFT);
    cohort.firstTag = cohort.others.firstKey;
    store<Job>(this.integers(slot), cohort.others.shift(), JOB);
    this.recount();
  }

  @inline private narrow(): void {
    if (this.width <= SINGLES) {
      this.setWidth(max(CHUNK, (SINGLES - clz(~this.vacancies) + CHUNK - 1) & -CHUNK));
      return;
    }
    for (let slot = this.width - 1; slot >= SINGLES && this.countAt(slot) === 0; slot--) {
      if (slot % CHUNK === 0) this.width = slot;
    }
    this.setWidth(this.width);
  }

  @inline private setWidth(width: i32): void {
    this.width = width;
    this.end = this.floats(width);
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
      store<f64>(this.floats(slot), NEVER, LEFT);
      store<f64>(this.floats(slot), 1.0, INVERSE);
      store<i64>(this.floats(slot), <i64>slot, INDEX);
    }
  }
}
