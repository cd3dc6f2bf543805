import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { Booking, Profile } from "../../queues/profile";
import { Ring } from "../../queues/ring";

function bookingOf(job: Job): Booking {
  return changetype<Booking>(job.place);
}

/** Of two like jobs in a row, as in a job array, the second finds no room before the first. */
function follows(second: Booking, first: Booking): bool {
  return first.size <= second.size && first.length === second.length && first.from.time <= second.from.time;
}

/** Conservative backfilling (Mu'alem and Feitelson 2001): every waiting job holds a reservation. */
@final
class Conservative {
  private newcomers: Ring<Job> = new Ring<Job>();
  /** The waiting jobs, in arrival order. */
  private waiting: Array<Job> = [] as Job[];
  private jobEnded: bool = false;
  /** Whether processors were freed since every reservation was last at its earliest slot. */
  private slack: bool = false;

  constructor(private profile: Profile) {}

  submit(job: Job, _machine: Machine): void {
    this.newcomers.push(job);
  }

  ended(job: Job, machine: Machine): bool {
    this.profile.advanceTo(machine.now);
    if (this.profile.release(bookingOf(job))) this.slack = true;
    this.jobEnded = true;
    return true;
  }

  /** A reservation can fall on an instant at which nothing else happens. */
  wake(_machine: Machine): void {}

  schedule(machine: Machine): void {
    const profile = this.profile;
    profile.advanceTo(machine.now);
    if (this.jobEnded && this.slack) this.compress();
    this.jobEnded = false;

    while (!this.newcomers.isEmpty) {
      const job = this.newcomers.shift();
      job.place = changetype<usize>(profile.book(job.size, job.estimate));
      this.waiting.push(job);
    }
    if (profile.present.starts > 0) this.startDue(machine);
    machine.alarm = this.waiting.length > 0 ? profile.nextStart : Infinity;
  }

  private compress(): void {
    this.slack = false;
    let before: Booking | null = null;
    for (let i = 0; i < this.waiting.length; i++) {
      const booking = bookingOf(this.waiting[i]);
      const floor = before && follows(booking, before) ? before.from : this.profile.present;
      if (this.profile.advance(booking, floor)) this.slack = true;
      before = booking;
    }
  }

  private startDue(machine: Machine): void {
    const waiting = this.waiting;
    const present = this.profile.present;
    let kept = 0;
    let read = 0;
    for (; present.starts > 0; read++) {
      const job = waiting[read];
      if (bookingOf(job).from !== present) {
        waiting[kept++] = job;
        continue;
      }
      this.profile.begin(bookingOf(job));
      job.backfilled = <i32>(kept > 0);
      machine.start(job);
    }
    waiting.copyWithin(kept, read, waiting.length);
    waiting.length = waiting.length - (read - kept);
  }
}

export function conservative(processors: i32): Scheduler {
  return new EventLoop<Conservative>(new Conservative(new Profile(processors)));
}
