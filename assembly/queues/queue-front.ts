// The front of a fit queue: jobs in order, with columns that a search reads sixteen at a time.

import { Job } from "../base/job";
import { Column } from "../base/memory";
import { Hole } from "./hole";

/** The size in every place behind the last job. No hole admits it, so a search may overrun. */
const VACANT = i32.MAX_VALUE;
const SLACK = 32;

@final
export class QueueFront {
  /** The places in use. They drift up as heads leave. */
  first: i32 = 0;
  end: i32 = 0;
  private capacity: i32 = 0;
  private sizes: Column<i32> = Column.of<i32>(0);
  /** The estimates, rounded, so a job that passes by them is checked again. */
  private estimates: Column<f32> = Column.of<f32>(0);
  private jobs: Column<usize> = Column.of<usize>(0);
  /** The sort keys, rising. A queue in order of arrival has none. */
  private keys: Column<f64> = Column.of<f64>(0);

  constructor(private hasKeys: bool) {
    this.makeRoom();
  }

  @inline get length(): i32 {
    return this.end - this.first;
  }

  @inline jobAt(place: i32): Job {
    return changetype<Job>(this.jobs[place]);
  }

  @inline keyAt(place: i32): f64 {
    return this.hasKeys ? this.keys[place] : 0.0;
  }

  @inline append(job: Job): void {
    if (this.end === this.capacity) this.makeRoom();
    this.put(this.end++, job);
  }

  /** Behind all jobs whose key is no greater. */
  insert(job: Job, key: f64): void {
    this.append(job);
    if (!this.hasKeys) return;
    const keys = this.keys;
    const last = this.end - 1;
    let place = this.first;
    for (let span = last - place; span > 0; ) {
      const half = (span + 1) >> 1;
      place += half & -(<i32>(keys[place + half - 1] <= key));
      span -= half;
    }
    this.sizes[last] = VACANT;
    for (let from = place + ((last - place - 1) & ~3); from >= place; from -= 4) this.moveFour(from, from + 1);
    this.put(place, job);
    keys[place] = key;
  }

  @inline removeAt(place: i32): void {
    const end = this.end--;
    for (let to = place; to < end; to += 4) this.moveFour(to + 1, to);
  }

  /** The place of a job, or -1. */
  placeOf(job: Job): i32 {
    const wanted = i32x4.splat(changetype<i32>(job));
    for (let place = this.first; place < this.end; place += 4) {
      const hits = i32x4.bitmask(i32x4.eq(this.jobs.lanes(place), wanted));
      if (hits !== 0) return place + ctz(hits) < this.end ? place + ctz(hits) : -1;
    }
    return -1;
  }

  /** The first place from this one on whose job the hole admits, or `end`. */
  @inline search(hole: Hole, from: i32): i32 {
    const idle = i32x4.splat(hole.idle + 1);
    const extra = i32x4.splat(hole.extra + 1);
    const time = f32x4.splat(<f32>hole.longestEstimate);
    const end = this.end;
    let place = from;
    do {
      const sizes = this.sizes.addressOf(place);
      const estimates = this.estimates.addressOf(place);
      const lower = i16x8.narrow_i32x4_s(
        this.mayFit(v128.load(sizes), v128.load(estimates), idle, extra, time),
        this.mayFit(v128.load(sizes, 16), v128.load(estimates, 16), idle, extra, time),
      );
      const upper = i16x8.narrow_i32x4_s(
        this.mayFit(v128.load(sizes, 32), v128.load(estimates, 32), idle, extra, time),
        this.mayFit(v128.load(sizes, 48), v128.load(estimates, 48), idle, extra, time),
      );
      const hits = i8x16.bitmask(i8x16.narrow_i16x8_s(lower, upper));
      if (hits === 0) place += 16;
      else {
        place += ctz(hits);
        const job = this.jobAt(place);
        if (hole.admits(job.size, job.estimate)) return place;
        place++;
      }
    } while (place < end);
    return end;
  }

  /** Gives the job in a place a new key. Once all have theirs, from the first on, they are in order again. */
  @inline rekey(place: i32, key: f64): void {
    const keys = this.keys;
    const job = this.jobAt(place);
    let to = place;
    for (; to > this.first; to--) {
      const before = keys[to - 1];
      if (before < key || (before === key && this.jobAt(to - 1).serial < job.serial)) break;
      keys[to] = before;
      this.jobs[to] = this.jobs[to - 1];
      this.sizes[to] = this.sizes[to - 1];
      this.estimates[to] = this.estimates[to - 1];
    }
    keys[to] = key;
    if (to !== place) this.put(to, job);
  }

  @inline private mayFit(sizes: v128, estimates: v128, aboveIdle: v128, aboveExtra: v128, time: v128): v128 {
    return v128.and(i32x4.lt_s(sizes, aboveIdle), v128.or(i32x4.lt_s(sizes, aboveExtra), f32x4.le(estimates, time)));
  }

  @inline private put(place: i32, job: Job): void {
    this.sizes[place] = job.size;
    this.estimates[place] = <f32>job.estimate;
    this.jobs[place] = changetype<usize>(job);
  }

  @inline private moveFour(from: i32, to: i32): void {
    this.sizes.setLanes(to, this.sizes.lanes(from));
    this.estimates.setLanes(to, this.estimates.lanes(from));
    this.jobs.setLanes(to, this.jobs.lanes(from));
    if (!this.hasKeys) return;
    const upper = this.keys.lanes(from + 2);
    this.keys.setLanes(to, this.keys.lanes(from));
    this.keys.setLanes(to + 2, upper);
  }

  /** Moves the jobs down to place 0, in larger columns if they fill more than half. */
  private makeRoom(): void {
    const length = this.length;
    const grows = 2 * length >= this.capacity;
    if (grows) this.capacity = max(320, 2 * this.capacity);
    const room = grows ? this.capacity + SLACK : 0;
    this.sizes = this.sizes.movedDown(this.first, length, room);
    this.estimates = this.estimates.movedDown(this.first, length, room);
    this.jobs = this.jobs.movedDown(this.first, length, room);
    if (this.hasKeys) this.keys = this.keys.movedDown(this.first, length, room);
    for (let place = length; place < this.capacity + SLACK - 3; place += 4)
      this.sizes.setLanes(place, i32x4.splat(VACANT));
    this.first = 0;
    this.end = length;
  }
}
