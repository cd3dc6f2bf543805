import { Job } from "../../base/job";
import { greater, lesser } from "../../base/numbers";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine, Recording } from "../../engine/machine";
import { jobHolds } from "../../host";
import { Cohort } from "./cohort";

/**
 * EQ and EQ-AVG (Chiang et al. 1994): all jobs run at once on equal shares, and what a job cannot
 * use goes to the others. EQ-AVG fills every job to its average parallelism before any goes beyond.
 */
@final
class Equipartition {
  /** By rising size. */
  private first: Cohort | null = null;
  private spare: Cohort | null = null;
  /** The sum of the sizes of all jobs. */
  private wanted: f64 = 0.0;

  constructor(private averageFirst: bool) {}

  @inline submit(job: Job, machine: Machine): void {
    const size = <f64>job.size;
    let before: Cohort | null = null;
    let cohort = this.first;
    while (cohort && (cohort.size < size || (cohort.size === size && !cohort.suits(job)))) {
      before = cohort;
      cohort = cohort.next;
    }
    job.start = machine.now;
    this.wanted += size;
    (cohort && cohort.size === size ? cohort : this.open(job, before, cohort)).add(job, machine.now);
  }

  @inline wake(machine: Machine): void {
    const now = machine.now;
    let before: Cohort | null = null;
    for (let cohort = this.first; cohort; ) {
      const next: Cohort | null = cohort.next;
      if (cohort.end <= now) this.finish(cohort, machine);
      if (cohort.count > 0.0) before = cohort;
      else this.close(cohort, before);
      cohort = next;
    }
  }

  @inline schedule(machine: Machine): void {
    const processors = <f64>machine.processors;
    machine.idle = <i32>greater(0.0, processors - this.wanted);
    if (this.averageFirst && this.wanted > processors) this.shareAverageFirst(machine);
    else this.shareEqually(machine);
    if (machine.recording === Recording.Allocations) this.report(machine.now);
  }

  @inline private shareEqually(machine: Machine): void {
    const now = machine.now;
    let room = <f64>machine.processors;
    let sharers = <f64>machine.population;
    let end: f64 = Infinity;
    let cohort = this.first;
    for (; cohort && cohort.size * sharers <= room; cohort = cohort!.next) {
      room -= cohort.size * cohort.count;
      sharers -= cohort.count;
      cohort.run(cohort.size, 1.0, now);
      end = lesser(end, cohort.end);
    }
    const share = room / sharers;
    for (; cohort; cohort = cohort!.next) {
      cohort.run(share, cohort.stretchOn(share), now);
      end = lesser(end, cohort.end);
    }
    machine.alarm = greater(now, end);
  }

  private shareAverageFirst(machine: Machine): void {
    let room = <f64>machine.processors;
    for (let cohort = this.first; cohort; cohort = cohort!.next) room -= cohort.average * cohort.count;
    const beyondAverage = room > 0.0;
    const level = this.waterLevel(beyondAverage ? room : <f64>machine.processors, beyondAverage, machine.population);
    let end: f64 = Infinity;
    for (let cohort = this.first; cohort; cohort = cohort!.next) {
      const share = beyondAverage ? lesser(cohort.size, cohort.average + level) : lesser(cohort.average, level);
      cohort.run(share, cohort.stretchOn(share), machine.now);
      end = lesser(end, cohort.end);
    }
    machine.alarm = greater(machine.now, end);
  }

  /** The equal share of `room` when no job takes more than its average, or than the rest of its size. */
  private waterLevel(room: f64, beyondAverage: bool, jobs: i32): f64 {
    let sharers = <f64>jobs;
    let level = room / sharers;
    while (true) {
      let left = room;
      let open = 0.0;
      for (let cohort = this.first; cohort; cohort = cohort!.next) {
        const most = beyondAverage ? cohort.size - cohort.average : cohort.average;
        const filled = <f64>(<i32>(most <= level));
        left -= filled * most * cohort.count;
        open += (1.0 - filled) * cohort.count;
      }
      if (open >= sharers || open === 0.0) return level;
      sharers = open;
      level = left / open;
    }
  }

  @inline private finish(cohort: Cohort, machine: Machine): void {
    do {
      const job = cohort.finish(machine.now);
      job.duration = greater(job.runtime, machine.now - job.start);
      this.wanted -= cohort.size;
      if (machine.recording === Recording.Allocations) jobHolds(<f64>job.serial, machine.now, 0.0);
      machine.depart(job);
    } while (cohort.jobs.firstKey === cohort.clock);
  }

  @inline private open(job: Job, before: Cohort | null, after: Cohort | null): Cohort {
    const spare = this.spare;
    const cohort = spare ? spare : new Cohort();
    this.spare = cohort.next;
    cohort.open(job, job.submit);
    cohort.next = after;
    if (before) before.next = cohort;
    else this.first = cohort;
    return cohort;
  }

  @inline private close(cohort: Cohort, before: Cohort | null): void {
    if (before) before.next = cohort.next;
    else this.first = cohort.next;
    cohort.next = this.spare;
    this.spare = cohort;
  }

  private report(now: f64): void {
    for (let cohort = this.first; cohort; cohort = cohort!.next) {
      if (cohort.share === cohort.reported) continue;
      cohort.reported = cohort.share;
      const jobs = cohort.jobs;
      for (let slot = jobs.first; slot.key !== Infinity; slot = jobs.after(slot)) {
        jobHolds(<f64>slot.item.serial, now, cohort.share);
      }
    }
  }
}

export function equipartition(averageFirst: bool): Scheduler {
  return new EventLoop<Equipartition>(new Equipartition(averageFirst));
}
