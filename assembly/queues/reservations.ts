import { Job } from "../base/job";
import { RecordPool } from "../base/memory";
import { JobArray } from "./job-array";
import { Profile } from "./profile";
import { Booking } from "./profile-records";
import { SortedList } from "./sorted-list";

/** The plan of conservative backfilling: the waiting jobs in arrival order, each with its slot in the profile. */
@final
export class Reservations {
  private arrays: RecordPool<JobArray> = new RecordPool<JobArray>();
  private first: JobArray | null = null;
  private last: JobArray | null = null;
  /** The bookings that begin now, by the arrival of their jobs, and how many jobs have left the first. */
  private due: SortedList<Booking> = new SortedList<Booking>();
  private taken: i32 = 0;
  /** Whether processors were freed since every reservation was last at its earliest slot. */
  private hasSlack: bool = false;

  constructor(private profile: Profile) {}

  @inline advanceTo(now: f64): void {
    this.profile.advanceTo(now);
  }

  /** The time of the first reservation, or infinity. */
  @inline get nextStart(): f64 {
    return this.first ? this.profile.nextStart : Infinity;
  }

  /** Gives a job the earliest slot that delays nobody. */
  reserve(job: Job): void {
    const slot = this.profile.earliestSlot(job.size, job.estimate);
    const last = this.last;
    if (last && last.mayTake(job, slot)) {
      last.push(job, slot, this.profile);
      return;
    }
    const array = this.arrays.take();
    array.found(job, slot, this.profile);
    this.link(last, array);
    this.link(array, null);
  }

  /** Frees what is left of the slot of a job that has ended. */
  @inline release(job: Job): void {
    if (this.profile.release(changetype<Booking>(job.place))) this.hasSlack = true;
  }

  /** Lifts out each reservation in arrival order, and puts it back at its earliest slot. */
  compress(): void {
    if (!this.hasSlack) return;
    let hasMoved = false;
    for (let array = this.first; array; array = changetype<JobArray>(array).next) {
      if (array.advance(this.profile)) hasMoved = true;
    }
    this.hasSlack = hasMoved;
  }

  /** Takes out the oldest job that is reserved for now, and notes in it whether it passes an older one. */
  takeDue(): Job | null {
    const due = this.due;
    const present = this.profile.present;
    for (let booking = present.starting; booking; booking = present.starting) {
      due.insert(<f64>changetype<JobArray>(booking.array).head.serial, booking);
      this.profile.begin(booking);
    }
    if (due.isEmpty) return null;

    const booking = due.head;
    const array = changetype<JobArray>(booking.array);
    const job = array.shift(booking);
    job.backfilled = <i32>(array !== this.first);
    if (++this.taken < booking.count) return job;
    this.taken = 0;
    array.first = due.shift().later;
    if (!array.first) {
      this.link(array.previous, array.next);
      this.arrays.give(array);
    }
    return job;
  }

  @inline private link(earlier: JobArray | null, later: JobArray | null): void {
    if (earlier) earlier.next = later;
    else this.first = later;
    if (later) later.previous = earlier;
    else this.last = earlier;
  }
}
