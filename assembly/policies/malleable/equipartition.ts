import { Recording } from "../../abi";
import { Job } from "../../base/job";
import { greater, lesser } from "../../base/numbers";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { jobHolds } from "../../host";
import { Cohort, Cohorts } from "../../queues/cohorts";

/** Which part of each job's size is being shared out. */
enum Tier {
  All,
  UpToAverage,
  BeyondAverage,
}

export function endNow(job: Job, machine: Machine): void {
  job.duration = greater(job.runtime, machine.now - job.start);
  if (machine.recording === Recording.Allocations) jobHolds(<f64>job.serial, machine.now, 0.0);
  machine.depart(job);
}

/**
 * EQ and EQ-AVG (Chiang et al. 1994): all jobs run at once on equal shares, and what a job cannot
 * use goes to the others. EQ-AVG fills every job to its average parallelism before any goes beyond.
 */
@final
class Equipartition {
  readonly keepsEnds: bool = true;
  private cohorts: Cohorts = new Cohorts();
  /** The sum of the sizes of all jobs. */
  private wanted: i64 = 0;
  private time: f64 = 0.0;
  /** The slot whose head ends next. */
  private nextSlot: i32 = 0;

  constructor(private averageFirst: bool) {}

  @inline submit(job: Job, machine: Machine): void {
    this.catchUp(machine.now);
    job.start = machine.now;
    this.wanted += job.size;
    const cohorts = this.cohorts;
    const cohort = cohorts[cohorts.isCrowded ? cohorts.claimFor(job) : cohorts.claim()];
    cohort.average = job.averageParallelism;
    const demand = job.runtime * cohort.average;
    if (cohort.count > 0) cohort.left = cohort.join(job, demand, cohort.left);
    else {
      cohort.found(job);
      cohort.left = demand;
    }
  }

  @inline wake(machine: Machine): void {
    this.catchUp(machine.now);
    const cohort = this.cohorts[this.nextSlot];
    const job = cohort.head;
    if (cohort.count > 1) cohort.left = cohort.succeed();
    else this.cohorts.vacate(this.nextSlot);
    this.wanted -= job.size;
    endNow(job, machine);
  }

  schedule(machine: Machine): f64 {
    const cohorts = this.cohorts;
    machine.idle = <i32>max<i64>(0, <i64>machine.processors - this.wanted);
    let room = <f64>machine.processors;
    let tier = Tier.All;
    if (this.averageFirst) {
      let spare = room;
      for (let slot = 0; slot < cohorts.width; slot++) spare -= cohorts[slot].average * <f64>cohorts[slot].count;
      tier = spare > 0.0 ? Tier.BeyondAverage : Tier.UpToAverage;
      if (spare > 0.0) room = spare;
    }
    const level = this.waterLevel(room, tier, machine.population);
    const end = machine.now + this.run(level, tier);
    // Jobs that end together leave one a pass, and the shares between those passes never apply.
    if (machine.recording === Recording.Allocations && end > machine.now) {
      for (let slot = 0; slot < cohorts.width; slot++)
        cohorts[slot].report(this.shareOf(cohorts[slot], level, tier), machine.now);
    }
    return end;
  }

  @inline private catchUp(now: f64): void {
    const cohorts = this.cohorts;
    const elapsed = now - this.time;
    this.time = now;
    if (elapsed > 0.0)
      for (let slot = 0; slot < cohorts.width; slot++) cohorts[slot].left -= elapsed * cohorts[slot].speed;
  }

  /** Sets the speeds, and returns the time to the next end. A share k + f runs at (1 - f) S(k) + f S(k + 1). */
  @inline private run(level: f64, tier: Tier): f64 {
    const cohorts = this.cohorts;
    // As bits, times compare without a branch.
    let soonest = reinterpret<i64>(Infinity);
    let next = 0;
    for (let slot = 0; slot < cohorts.width; slot++) {
      const cohort = cohorts[slot];
      if (cohort.count === 0) continue;
      const share = this.shareOf(cohort, level, tier);
      const whole = Math.floor(share);
      const low = cohort.head.speedup(whole);
      cohort.speed = low + (share - whole) * (cohort.head.speedup(whole + 1.0) - low);
      const time = reinterpret<i64>(greater(0.0, cohort.left / cohort.speed));
      next = select<i32>(slot, next, time < soonest);
      soonest = min(soonest, time);
    }
    this.nextSlot = next;
    return reinterpret<f64>(soonest);
  }

  @inline private shareOf(cohort: Cohort, level: f64, tier: Tier): f64 {
    if (tier === Tier.BeyondAverage) return lesser(<f64>cohort.size, cohort.average + level);
    return lesser(this.partOf(cohort, tier), level);
  }

  @inline private partOf(cohort: Cohort, tier: Tier): f64 {
    if (tier === Tier.All) return <f64>cohort.size;
    return tier === Tier.UpToAverage ? cohort.average : <f64>cohort.size - cohort.average;
  }

  /** The equal share of `room` when no job takes more than its part in this tier. */
  @inline private waterLevel(room: f64, tier: Tier, jobs: i32): f64 {
    const cohorts = this.cohorts;
    let sharers = jobs;
    let level = room / <f64>sharers;
    while (true) {
      let left = room;
      let open = jobs;
      for (let slot = 0; slot < cohorts.width; slot++) {
        const part = this.partOf(cohorts[slot], tier);
        const filled = cohorts[slot].count & -(<i32>(part <= level));
        left -= <f64>filled * part;
        open -= filled;
      }
      if (open === 0) return Infinity;
      if (open >= sharers) return level;
      sharers = open;
      level = left / <f64>open;
    }
  }
}

export function equipartition(averageFirst: bool): Scheduler {
  return new EventLoop<Equipartition>(new Equipartition(averageFirst));
}
