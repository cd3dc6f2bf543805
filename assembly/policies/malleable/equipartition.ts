import { Job } from "../../base/job";
import { greater, lesser } from "../../base/numbers";
import { ShareTable } from "../../base/share-table";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine, Recording } from "../../engine/machine";
import { jobHolds } from "../../host";
import { equalShare, SharedRates } from "./shared-rates";

/**
 * EQ and EQ-AVG (Chiang et al. 1994): all jobs run at once on equal shares, and what a job cannot
 * use goes to the others. EQ-AVG fills every job to its average parallelism before any goes beyond.
 */
@final
class Equipartition {
  readonly keepsEnds: bool = true;
  private table: ShareTable = new ShareTable();
  private rates: SharedRates = new SharedRates();
  /** The sum of the sizes of all jobs. */
  private wanted: i64 = 0;
  /** The overhead of every job so far, while they have one speedup function. */
  private overhead: f64 = 0.0;
  private isUniform: bool = true;

  constructor(private averageFirst: bool) {}

  attach(machine: Machine, _exactEstimates: bool): void {
    this.table.processors = <f64>machine.processors;
  }

  @inline submit(job: Job, machine: Machine): void {
    if (job.overhead !== this.overhead || job.parallelism !== 0.0) {
      // Under linear speedup the average parallelism is the size, so EQ-AVG is EQ.
      this.isUniform = job.serial === 0 && job.parallelism === 0.0 && !this.averageFirst;
      this.overhead = job.overhead;
    }
    job.start = machine.now;
    this.wanted += job.size;
    this.table.add(job, machine.now);
  }

  @inline wake(machine: Machine): void {
    const job = this.table.finish(machine.now);
    job.duration = greater(job.runtime, machine.now - job.start);
    this.wanted -= job.size;
    if (machine.recording === Recording.Allocations) jobHolds(<f64>job.serial, machine.now, 0.0);
    machine.depart(job);
  }

  @inline schedule(machine: Machine): void {
    machine.idle = <i32>max<i64>(0, <i64>machine.processors - this.wanted);
    if (!this.isUniform || machine.recording === Recording.Allocations) this.shareOneByOne(machine);
    if (!this.isUniform) return;

    const table = this.table;
    const rate = this.rates.of(
      machine.processors - table.satisfiedProcessors,
      machine.population - table.satisfiedJobs,
      this.overhead,
    );
    machine.alarm = machine.now + table.runAtMost(rate.speedup, rate.inverse);
  }

  private shareOneByOne(machine: Machine): void {
    const table = this.table;
    let room = <f64>machine.processors;
    for (let slot = 0; slot < table.width; slot++) room -= table.averageAt(slot) * table.countAt(slot);
    const beyondAverage = this.averageFirst && room > 0.0;
    const level = this.averageFirst
      ? this.waterLevel(beyondAverage ? room : <f64>machine.processors, beyondAverage, machine.population)
      : equalShare(machine.processors - table.satisfiedProcessors, machine.population - table.satisfiedJobs);

    let soonest: f64 = Infinity;
    for (let slot = 0; slot < table.width; slot++) {
      if (table.countAt(slot) === 0.0) continue;
      const job = table.cohortAt(slot).head;
      const share = this.shareAt(slot, level, beyondAverage);
      const whole = Math.floor(share);
      const low = job.speedup(whole);
      soonest = table.runAt(slot, low + (share - whole) * (job.speedup(whole + 1.0) - low), soonest);
    }
    machine.alarm = machine.now + soonest;
    // Jobs that end together leave one a pass, and the shares between those passes never apply.
    if (machine.recording === Recording.Allocations && machine.alarm > machine.now)
      this.report(level, beyondAverage, machine.now);
  }

  @inline private shareAt(slot: i32, level: f64, beyondAverage: bool): f64 {
    const table = this.table;
    if (beyondAverage) return lesser(table.sizeAt(slot), table.averageAt(slot) + level);
    return lesser(this.averageFirst ? table.averageAt(slot) : table.sizeAt(slot), level);
  }

  /** The equal share of `room` when no job takes more than its average, or than the rest of its size. */
  private waterLevel(room: f64, beyondAverage: bool, jobs: i32): f64 {
    const table = this.table;
    let sharers = <f64>jobs;
    let level = room / sharers;
    while (true) {
      let left = room;
      let open = 0.0;
      for (let slot = 0; slot < table.width; slot++) {
        const most = beyondAverage ? table.sizeAt(slot) - table.averageAt(slot) : table.averageAt(slot);
        const filled = <f64>(<i32>(most <= level)) * table.countAt(slot);
        left -= filled * most;
        open += table.countAt(slot) - filled;
      }
      if (open === 0.0) return Infinity;
      if (open >= sharers) return level;
      sharers = open;
      level = left / open;
    }
  }

  private report(level: f64, beyondAverage: bool, now: f64): void {
    for (let slot = 0; slot < this.table.width; slot++) {
      const cohort = this.table.cohortAt(slot);
      const share = this.shareAt(slot, level, beyondAverage);
      if (this.table.countAt(slot) === 0.0 || share === cohort.reported) continue;
      cohort.reported = share;
      jobHolds(<f64>cohort.head.serial, now, share);
      const others = cohort.others;
      for (let other = others.first; other.key !== Infinity; other = others.after(other))
        jobHolds(<f64>other.item.serial, now, share);
    }
  }
}

export function equipartition(averageFirst: bool): Scheduler {
  return new EventLoop<Equipartition>(new Equipartition(averageFirst));
}
