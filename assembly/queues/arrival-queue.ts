import { Job } from "../base/job";
import { Column } from "../base/memory";
import { Bookmarks } from "./bookmarks";
import { Hole } from "./hole";
import { SizeIndex } from "./size-index";

/** Up to about this length, reading columns costs less than keeping an index. */
const FRONT_LENGTH = 8192;
/** How many places one step of a search reads. */
const STRIDE = 16;
/** Gaps are closed once they outnumber the jobs by this much. */
const SPARE_GAPS = 3 * STRIDE;
/** The size in a place that holds no job. No hole admits it, so a search may overrun. */
const VACANT: i16 = i16.MAX_VALUE;

// Sizes and times are cut to 16 bits in a way that keeps their order. A job that passes by them is checked again.
function shortSize(size: i32): i16 {
  return <i16>min(size, <i32>VACANT - 1);
}

function shortTime(time: f64): i16 {
  return <i16>(reinterpret<i32>(<f32>time) >> 16);
}

function mayFit(sizes: v128, estimates: v128, aboveIdle: v128, aboveExtra: v128, aboveTime: v128): v128 {
  const sparesReservation = v128.or(i16x8.lt_s(sizes, aboveExtra), i16x8.lt_s(estimates, aboveTime));
  return v128.and(i16x8.lt_s(sizes, aboveIdle), sparesReservation);
}

/**
 * A line in order of arrival that jobs may leave from the middle. They leave gaps in its columns,
 * which are closed now and then. Jobs far back in a long line are indexed.
 */
@final
export class ArrivalQueue {
  /** The first job, unless the queue is empty. */
  head: Job = changetype<Job>(0);
  /** The places in use, and how many of them hold a job. */
  private first: i32 = 0;
  private end: i32 = 0;
  private length: i32 = 0;
  /** Where the last search stopped. */
  private found: i32 = 0;
  private capacity: i32 = 0;
  private sizes: Column<i16> = Column.of<i16>(0);
  private estimates: Column<i16> = Column.of<i16>(0);
  private jobs: Column<usize> = Column.of<usize>(0);
  private bookmarks: Bookmarks = new Bookmarks();
  private back: SizeIndex = new SizeIndex();

  @inline get isEmpty(): bool {
    return this.length === 0;
  }

  @inline push(job: Job): void {
    const isCrowded = <i32>this.needsRoom | <i32>(this.length === FRONT_LENGTH) | <i32>!this.back.isEmpty;
    if (isCrowded !== 0) this.pushCrowded(job);
    else this.append(job);
    this.head = changetype<Job>(this.jobs[this.first]);
  }

  @inline shift(): Job {
    const job = this.head;
    let first = this.first;
    this.sizes[first] = VACANT;
    if (--this.length === 0) this.restart();
    else {
      let held: i32;
      do {
        held = i16x8.bitmask(i16x8.lt_s(this.sizes.lanes(first + 1), i16x8.splat(VACANT)));
        first += ctz(held | 128) + 1;
      } while (held === 0);
      this.first = first;
      this.head = changetype<Job>(this.jobs[first]);
    }
    return job;
  }

  /** Removes the first job behind the head that the hole admits. */
  @inline takeFirst(hole: Hole): Job | null {
    this.found = this.first;
    return this.takeNext(hole);
  }

  /** The next, once the hole has shrunk. */
  @inline takeNext(hole: Hole): Job | null {
    const isLong = this.end - this.found > 4 * STRIDE;
    const place = isLong ? this.searchLong(hole) : this.search(hole, this.found + 1);
    if (place === this.end) return this.back.isEmpty ? null : this.takeFromBack(hole);
    this.found = place;
    this.sizes[place] = VACANT;
    this.length--;
    return changetype<Job>(this.jobs[place]);
  }

  @inline private get needsRoom(): bool {
    return this.end >= min(2 * this.length + SPARE_GAPS, this.capacity);
  }

  /** The first place from this one on whose job the hole admits, or `end`. */
  @inline private search(hole: Hole, from: i32): i32 {
    // The columns reach one stride beyond their last place, and no further.
    if (!ASC_NO_ASSERT) assert(from <= this.end);
    const idle = i16x8.splat(shortSize(hole.idle) + 1);
    const extra = i16x8.splat(shortSize(hole.extra) + 1);
    const time = i16x8.splat(shortTime(hole.longestEstimate) + 1);
    const sizes = this.sizes;
    const estimates = this.estimates;
    const end = this.end;
    let place = from;
    do {
      const at = sizes.addressOf(place);
      const beside = estimates.addressOf(place);
      const lower = inline.always(mayFit(v128.load(at), v128.load(beside), idle, extra, time));
      const upper = inline.always(mayFit(v128.load(at, 16), v128.load(beside, 16), idle, extra, time));
      const hits = i8x16.bitmask(i8x16.narrow_i16x8_s(lower, upper));
      if (hits === 0) place += STRIDE;
      else {
        place += ctz(hits);
        const job = changetype<Job>(this.jobs[place]);
        if (hole.admits(job.size, job.estimate)) return place;
        place++;
      }
    } while (place < end);
    return end;
  }

  private searchLong(hole: Hole): i32 {
    const place = this.search(hole, max(this.found + 1, this.bookmarks.placeFor(hole)));
    this.bookmarks.note(hole, place);
    return place;
  }

  private takeFromBack(hole: Hole): Job | null {
    this.found = this.end - 1;
    const job = this.back.firstIn(hole);
    if (job) this.back.remove(job);
    return job;
  }

  @inline private append(job: Job): void {
    const place = this.end++;
    this.length++;
    this.sizes[place] = shortSize(job.size);
    this.estimates[place] = shortTime(job.estimate);
    this.jobs[place] = changetype<usize>(job);
  }

  private pushCrowded(job: Job): void {
    while (this.length < FRONT_LENGTH && !this.back.isEmpty) this.bringForward();
    if (this.length < FRONT_LENGTH) this.appendWithRoom(job);
    else this.back.insert(job, 0.0);
  }

  /** Begins at place 0 again, with the first of the indexed jobs if there are any. */
  @inline private restart(): void {
    this.bookmarks.forget(this.end);
    this.first = 0;
    this.end = 0;
    if (!this.back.isEmpty) this.bringForward();
  }

  private bringForward(): void {
    const job = this.back.first().job;
    this.back.remove(job);
    this.appendWithRoom(job);
    this.head = changetype<Job>(this.jobs[this.first]);
  }

  private appendWithRoom(job: Job): void {
    if (this.needsRoom) {
      this.closeGaps();
      if (2 * this.length >= this.capacity) this.grow();
    }
    this.append(job);
  }

  private grow(): void {
    const length = this.length;
    this.capacity = max(8 * STRIDE, 2 * this.capacity);
    const room = this.capacity + STRIDE;
    this.sizes = this.sizes.movedDown(0, length, room);
    this.estimates = this.estimates.movedDown(0, length, room);
    this.jobs = this.jobs.movedDown(0, length, room);
    for (let place = length; place < room; place++) this.sizes[place] = VACANT;
  }

  private closeGaps(): void {
    const sizes = this.sizes;
    const estimates = this.estimates;
    const jobs = this.jobs;
    const end = this.end;
    let to = 0;
    for (let from = this.first; from < end; from++) {
      const size = sizes[from];
      sizes[from] = VACANT;
      sizes[to] = size;
      estimates[to] = estimates[from];
      jobs[to] = jobs[from];
      to += <i32>(size !== VACANT);
    }
    this.bookmarks.forget(end);
    this.first = 0;
    this.end = to;
  }
}
