// The jobs that share a machine, each in a slot. Once the first 32 slots are taken, jobs of one size
// and speedup function share a slot: they run at one rate, so a pass over the slots costs the
// number of distinct sizes however many jobs there are.

import { Job } from "../base/job";
import { allocate } from "../base/memory";
import { jobHolds } from "../host";
import { SortedList } from "./sorted-list";

/** Passes read this many slots at a time, vacant or not, since a loop of varying length is mispredicted. */
export const CHUNK = 8;
const SINGLES = 32;
const COHORT_BYTES: usize = 64;

/** The jobs in one slot. */
@final
@unmanaged
export class Cohort {
  /** The one that ends first. */
  head: Job;
  count: i32;
  size: i32;
  /** The rest by their tags: the progress of the cohort at which each ends. */
  private others: usize;
  private headTag: f64;
  /** The share that the host last heard of. */
  private reported: f64;

  @inline found(job: Job): void {
    this.head = job;
    this.count = 1;
    this.size = job.size;
    this.reported = 0.0;
  }

  /** Takes in a job, given what the head has left. Returns what the head, which may be that job, has left now. */
  join(job: Job, demand: f64, left: f64): f64 {
    if (this.others === 0) this.others = changetype<usize>(new SortedList<Job>());
    if (this.count++ === 1) this.headTag = left;
    this.reported = 0.0;
    const tag = this.headTag - left + demand;
    if (tag >= this.headTag) {
      this.rest.insert(tag, job);
      return left;
    }
    this.rest.insert(this.headTag, this.head);
    this.head = job;
    this.headTag = tag;
    return demand;
  }

  /** Replaces a head that has ended, and returns what the new one has left. */
  succeed(): f64 {
    const left = this.rest.firstKey - this.headTag;
    this.headTag = this.rest.firstKey;
    this.head = this.rest.shift();
    this.count--;
    return left;
  }

  /** Tells the host what each job holds, if that has changed. */
  report(share: f64, now: f64): void {
    if (this.count === 0 || share === this.reported) return;
    this.reported = share;
    jobHolds(<f64>this.head.serial, now, share);
    if (this.count === 1) return;
    for (let other = this.rest.first; other.key !== Infinity; other = this.rest.after(other))
      jobHolds(<f64>other.item.serial, now, share);
  }

  @inline private get rest(): SortedList<Job> {
    return changetype<SortedList<Job>>(this.others);
  }
}

@final
export class Cohorts {
  /** The slots that a pass reads: a multiple of `CHUNK`. */
  width: i32 = CHUNK;
  capacity: i32 = SINGLES;
  private slots: usize = allocate(<usize>SINGLES * COHORT_BYTES);
  /** A bit for each vacant slot among the singles. */
  private vacancies: i32 = -1;

  @inline @operator("[]") at(slot: i32): Cohort {
    return changetype<Cohort>(this.slots + <usize>slot * COHORT_BYTES);
  }

  @inline get isCrowded(): bool {
    return this.vacancies === 0;
  }

  /** Sets aside a vacant slot, while they are not crowded. */
  @inline claim(): i32 {
    const slot = ctz(this.vacancies);
    this.vacancies &= this.vacancies - 1;
    this.width = max(this.width, (slot + CHUNK) & -CHUNK);
    return slot;
  }

  /** Once they are crowded: the slot of the job's like, or else a vacant one. */
  claimFor(job: Job): i32 {
    let vacant = this.width;
    for (let slot = this.width - 1; slot >= 0; slot--) {
      const cohort = this[slot];
      if (cohort.size === job.size && cohort.count > 0 && cohort.head.scalesLike(job)) return slot;
      vacant = select<i32>(slot, vacant, cohort.count === 0);
    }
    if (vacant === this.capacity) {
      const slots = allocate(2 * <usize>vacant * COHORT_BYTES);
      memory.copy(slots, this.slots, <usize>vacant * COHORT_BYTES);
      this.slots = slots;
      this.capacity *= 2;
    }
    if (vacant === this.width) this.width += CHUNK;
    return vacant;
  }

  @inline vacate(slot: i32): void {
    this[slot].count = 0;
    if (this.width === CHUNK) {
      this.vacancies |= 1 << slot;
      return;
    }
    this.vacancies |= (<i32>(slot < SINGLES)) << slot;
    if (this.width > SINGLES) this.narrow();
    else this.width = (SINGLES - 1 - clz(~this.vacancies | 1) + CHUNK) & -CHUNK;
  }

  private narrow(): void {
    for (let slot = this.width - 1; slot >= SINGLES && this[slot].count === 0; slot--) {
      if (slot % CHUNK === 0) this.width = slot;
    }
  }
}
