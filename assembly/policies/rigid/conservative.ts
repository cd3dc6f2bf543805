import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { Profile } from "../../queues/profile";
import { Reservations } from "../../queues/reservations";
import { Ring } from "../../queues/ring";

/** Conservative backfilling (Mu'alem and Feitelson 2001): every waiting job holds a reservation. */
@final
class Conservative {
  private newcomers: Ring<Job> = new Ring<Job>();
  private hasJobEnded: bool = false;

  constructor(private plan: Reservations) {}

  submit(job: Job, _machine: Machine): void {
    this.newcomers.push(job);
  }

  ended(job: Job, machine: Machine): bool {
    this.plan.advanceTo(machine.now);
    this.plan.release(job);
    this.hasJobEnded = true;
    return true;
  }

  /** A reservation can fall on an instant at which nothing else happens. */
  wake(_machine: Machine): void {}

  schedule(machine: Machine): void {
    const plan = this.plan;
    plan.advanceTo(machine.now);
    if (this.hasJobEnded) plan.compress();
    this.hasJobEnded = false;
    while (!this.newcomers.isEmpty) plan.reserve(this.newcomers.shift());
    for (let job = plan.takeDue(); job; job = plan.takeDue()) machine.start(job);
    machine.alarm = plan.nextStart;
  }
}

export function conservative(processors: i32): Scheduler {
  return new EventLoop<Conservative>(new Conservative(new Reservations(Profile.of(processors))));
}
