import { Job } from "../base/job";
import { lesser, strictlyAfter } from "../base/numbers";
import { Profile } from "./profile";
import { Booking, ProfileStep } from "./profile-records";

/**
 * Waiting jobs of one size and estimate that follow one another, both in the queue and in the plan.
 * None can pass the one before it, so those that start together share a booking and move as one.
 */
@final
@unmanaged
export class JobArray {
  /** Its neighbours in the queue. */
  previous: JobArray | null;
  next: JobArray | null;
  /** Its bookings, by rising time. */
  first: Booking | null;
  private last: Booking;
  private length: f64;
  private size: i32;
  /** Its jobs. The `place` of each is the one behind it. */
  head: Job;
  private tail: Job;

  /** Makes this the array of one job, with a booking from `slot` on. */
  found(job: Job, slot: ProfileStep, profile: Profile): void {
    this.size = job.size;
    this.length = job.estimate;
    this.head = job;
    this.tail = job;
    this.last = this.book(slot, null, null, profile);
    profile.enter(this.last);
  }

  @inline mayTake(job: Job, slot: ProfileStep): bool {
    return job.size === this.size && job.estimate === this.length && slot.time >= this.last.from.time;
  }

  push(job: Job, slot: ProfileStep, profile: Profile): void {
    this.tail.place = changetype<usize>(job);
    this.tail = job;
    if (slot !== this.last.from) this.last = this.book(slot, this.last, null, profile);
    profile.enter(this.last);
  }

  /** Takes out the first job. Its `place` becomes the booking on which it runs. */
  @inline shift(booking: Booking): Job {
    const job = this.head;
    this.head = changetype<Job>(job.place);
    job.place = changetype<usize>(booking);
    return job;
  }

  /** Moves each job in turn to its earliest slot, and says whether any moved. */
  @inline advance(profile: Profile): bool {
    const size = this.size;
    const gap = profile.gapBefore(this.last.from, size, this.length);
    const gapTime = gap ? gap.time : Infinity;
    let before: Booking | null = null;
    // A job gains only from a gap that holds all of it, or from room just before its own slot.
    for (let booking = this.first; booking; booking = changetype<Booking>(before).later) {
      const from = booking.from;
      if (from.previous.free >= size || gapTime < from.time) {
        const adjoining = from.backedUp(size);
        this.advanceFrom(booking, before, gap && gapTime < adjoining.time ? gap : adjoining, profile);
        return true;
      }
      before = booking;
    }
    return false;
  }

  /** Moves the jobs from those of `first` on, of which none fits before `floor`. */
  private advanceFrom(first: Booking, before: Booking | null, floor: ProfileStep, profile: Profile): void {
    const size = this.size;
    let placed = before;
    let slot = floor;
    let source: Booking | null = first;
    while (source) {
      // The earliest slot is the first from which there is room for the whole length, or up to the job's own.
      const own = source.from;
      while (slot.free < size && slot !== own) slot = slot.next;
      if (slot === own && (!placed || placed.from !== own)) {
        placed = source;
        source = source.later;
        continue;
      }
      const until = lesser(strictlyAfter(slot.time, this.length), own.time);
      let room = source.count * size;
      let step = slot;
      for (; step.time < until && step.free >= size; step = step.next) room = min(room, step.free);
      if (step.time < until) {
        slot = step;
        continue;
      }
      const target = placed && placed.from === slot ? placed : this.book(slot, placed, source, profile);
      const jobs = room < 2 * size ? 1 : room / size;
      const rest = jobs < source.count ? source : source.later;
      profile.transfer(jobs, source, target);
      target.later = rest;
      placed = target;
      source = rest;
    }
    this.last = changetype<Booking>(placed);
  }

  @inline private book(slot: ProfileStep, before: Booking | null, replaced: Booking | null, profile: Profile): Booking {
    const booking = profile.open(slot, this.size, this.length, replaced);
    booking.array = changetype<usize>(this);
    booking.later = null;
    if (before) before.later = booking;
    else this.first = booking;
    return booking;
  }
}
