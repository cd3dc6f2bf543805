import type { Run } from "./job.js";
import type { Machine, Policy } from "./machine.js";
import { Waiting } from "./orders.js";

export class Conservative extends Waiting implements Policy {
  private readonly reserved = new Map<Run, number>();
  /** The changes in busy processors that running jobs and reservations are expected to make, by time. */
  private readonly steps: { job: Run; time: number; change: number }[] = [];
  private anyEnded = false;

  turnEnded({ job }: { job: Run }): void {
    this.lift(job);
    this.anyEnded = true;
  }

  alarm(): number {
    return Math.min(...this.reserved.values());
  }

  schedule(machine: Machine): void {
    for (const job of this.queue) {
      const reservation = this.reserved.get(job);
      if (reservation === undefined || (this.anyEnded && reservation > machine.now)) this.place(job, machine);
    }
    this.anyEnded = false;

    let hasPassedOne = false;
    for (const job of this.queue) {
      if (this.reserved.get(job) === machine.now) {
        this.reserved.delete(job);
        job.backfilled = hasPassedOne;
        machine.start(job);
      } else hasPassedOne = true;
    }
    this.dropStarted();
  }

  private lift(job: Run): void {
    this.steps.splice(0, Infinity, ...this.steps.filter((step) => step.job !== job));
  }

  private place(job: Run, machine: Machine): void {
    this.lift(job);
    const time = this.earliestSlot(job, machine);
    this.reserved.set(job, time);
    job.reservation ??= time;
    this.steps.push({ job, time, change: job.size }, { job, time: time + job.estimate, change: -job.size });
    this.steps.sort((a, b) => a.time - b.time);
  }

  private earliestSlot(job: Run, machine: Machine): number {
    let [slot, busy] = [machine.now, 0];
    for (const [i, { time, change }] of this.steps.entries()) {
      if (time >= slot + job.estimate) break;
      busy += change;
      // `busy` now holds from this step until the next.
      const until = this.steps[i + 1]?.time ?? Infinity;
      if (until > time && busy + job.size > machine.processors) slot = Math.max(slot, until);
    }
    return slot;
  }
}
