import { Entry } from "./entry";
import { Hole } from "./hole";
import { Job } from "./job";
import { Pool } from "./memory";
import { changesWithTime, keyOf, Order } from "./order";
import { SizeIndex } from "./size-index";

/** Up to about this length, reading a list costs less than keeping an index. */
const FRONT_LENGTH = 128;

/**
 * A waiting line that jobs may leave from the middle. Its front is a list and the rest is indexed.
 * An order that changes with time cannot be indexed, so then all of it is the list.
 */
@final
export class FitQueue {
  private first: Entry | null = null;
  private last: Entry | null = null;
  /** The last entry of the list that a search passed over. */
  private passed: Entry | null = null;
  private frontLength: i32 = 0;
  private frontLimit: i32;
  private back: SizeIndex = new SizeIndex();
  private pool: Pool<Entry> = new Pool<Entry>();

  constructor(readonly order: Order) {
    this.frontLimit = changesWithTime(order) ? i32.MAX_VALUE : FRONT_LENGTH;
  }

  /** Takes the job out of every fit queue that it is in. */
  @inline static leaveAll(job: Job): Job {
    for (let entry = changetype<Entry | null>(job.place); entry; entry = entry!.sibling) {
      changetype<FitQueue>(entry.queue).discard(entry);
    }
    job.place = 0;
    return job;
  }

  @inline get isEmpty(): bool {
    return this.first === null;
  }

  @inline get head(): Job {
    return this.first!.job;
  }

  @inline push(job: Job): void {
    this.pushAt(job, this.order === Order.Arrival ? 0.0 : keyOf(this.order, job, job.submit));
  }

  /** Adds a job with the key that it has in a queue of the same order. */
  pushAsIn(job: Job, other: FitQueue): void {
    this.pushAt(job, other.entryOf(job).key);
  }

  /** Takes the job out of this queue alone. */
  remove(job: Job): void {
    const entry = this.entryOf(job);
    let before = changetype<Entry>(job.place);
    if (before === entry) job.place = changetype<usize>(entry.sibling);
    else {
      while (before.sibling !== entry) before = before.sibling!;
      before.sibling = entry.sibling;
    }
    this.discard(entry);
  }

  /** Puts the job ahead of all but the earlier arrivals that were put there too. */
  promote(job: Job): void {
    this.remove(job);
    this.pushAt(job, -Infinity);
  }

  precedes(job: Job, other: Job): bool {
    return this.entryOf(job).precedes(this.entryOf(other));
  }

  /** The first job that the hole admits. It stays in the queue. */
  @inline firstIn(hole: Hole): Job | null {
    return this.search(this.first, hole, null);
  }

  /** The next, once the job that was last found has left the queue and the hole has shrunk. */
  @inline resume(hole: Hole): Job | null {
    return this.search(this.passed ? this.passed!.later : this.first, hole, null);
  }

  /** The same, among the jobs behind this one. */
  nextIn(hole: Hole, job: Job): Job | null {
    const after = this.entryOf(job);
    return this.search(after.rank === 0 ? after.later : null, hole, after);
  }

  /** Sorts the queue again if its order changes with time. It is nearly sorted already. */
  @inline refresh(now: f64): void {
    if (this.frontLimit !== FRONT_LENGTH && this.frontLength > 1) this.sort(now);
  }

  private sort(now: f64): void {
    let entry = this.first;
    this.first = null;
    this.last = null;
    this.frontLength = 0;
    while (entry) {
      const next = entry.later;
      if (entry.key !== -Infinity) entry.key = keyOf(this.order, entry.job, now);
      this.link(entry);
      entry = next;
    }
  }

  @inline private search(from: Entry | null, hole: Hole, after: Entry | null): Job | null {
    let entry = from;
    const idle = hole.idle;
    const extra = hole.extra;
    const now = hole.now;
    const shadow = hole.shadow;
    for (; entry; entry = entry!.later) {
      // `Hole.admits`, with the hole in registers.
      if ((<i32>(entry.size <= idle) & (<i32>(entry.size <= extra) | <i32>(now + entry.estimate <= shadow))) !== 0)
        break;
    }
    this.passed = entry ? entry.earlier : this.last;
    if (!entry && !this.back.isEmpty) entry = this.back.firstIn(hole, after);
    return entry ? entry.job : null;
  }

  private entryOf(job: Job): Entry {
    let entry = changetype<Entry>(job.place);
    while (entry.queue !== changetype<usize>(this)) entry = entry.sibling!;
    return entry;
  }

  private pushAt(job: Job, key: f64): void {
    const entry = this.pool.take();
    entry.key = key;
    entry.serial = job.serial;
    entry.estimate = job.estimate;
    entry.size = job.size;
    entry.job = job;
    entry.queue = changetype<usize>(this);
    entry.sibling = changetype<Entry | null>(job.place);
    job.place = changetype<usize>(entry);

    if (!this.back.isEmpty && this.last!.precedes(entry)) this.back.insert(entry);
    else this.link(entry);
    if (this.frontLength > this.frontLimit) {
      const last = this.last!;
      this.unlink(last);
      this.back.insert(last);
    }
  }

  @inline private discard(entry: Entry): void {
    if (entry.rank !== 0) this.back.remove(entry);
    else this.unlink(entry);
    if (!this.back.isEmpty) this.refill();
    this.pool.give(entry);
  }

  private refill(): void {
    if (!this.isEmpty) return;
    const next = this.back.first;
    this.back.remove(next);
    this.link(next);
  }

  @inline private link(entry: Entry): void {
    let earlier = this.last;
    let later: Entry | null = null;
    while (earlier && entry.precedes(earlier)) {
      later = earlier;
      earlier = earlier.earlier;
    }
    entry.rank = 0;
    entry.earlier = earlier;
    entry.later = later;
    if (earlier) earlier.later = entry;
    else this.first = entry;
    if (later) later.earlier = entry;
    else this.last = entry;
    this.frontLength++;
  }

  @inline private unlink(entry: Entry): void {
    const earlier = entry.earlier;
    const later = entry.later;
    if (earlier) earlier.later = later;
    else this.first = later;
    if (later) later.earlier = earlier;
    else this.last = earlier;
    this.frontLength--;
  }
}
