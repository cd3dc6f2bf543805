import { Job } from "../../base/job";
import { moveTo } from "../../base/memory";
import { greater, lesser } from "../../base/numbers";
import { ShareTable } from "../../base/share-table";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine, Recording } from "../../engine/machine";
import { jobHolds } from "../../host";
import { equalShare, Rate, SharedRates } from "./shared-rates";

const TABLE: usize = memory.data(offsetof<ShareTable>(), 64);

/** Which part of each job's size is being shared out. */
enum Tier {
  All,
  UpToAverage,
  BeyondAverage,
}

/**
 * EQ and EQ-AVG (Chiang et al. 1994): all jobs run at once on equal shares, and what a job cannot
 * use goes to the others. EQ-AVG fills every job to its average parallelism before any goes beyond.
 */
@final
class Equipartition {
  readonly keepsEnds: bool = true;
  private rates: SharedRates = new SharedRates();
  /** The sum of the sizes of all jobs. */
  private wanted: i64 = 0;
  /** The overhead of every job so far while they have one speedup function, and NaN after. */
  private overhead: f64 = 0.0;
  /** Whether one rate serves all jobs that get less than their size, and nobody asks for the shares. */
  private isSimple: bool = false;

  constructor(private averageFirst: bool) {}

  attach(machine: Machine, _exactEstimates: bool): void {
    moveTo(TABLE, new ShareTable());
    this.table.processors = machine.processors;
    this.table.recount();
  }

  @inline submit(job: Job, machine: Machine): void {
    job.start = machine.now;
    this.wanted += job.size;
    const full = this.isUsual(job) ? this.rates.of(job.size, 1, this.overhead) : this.admit(job);
    this.table.add(job, full.speedup, full.inverse, machine.now);
  }

  @inline wake(machine: Machine): void {
    const job = this.table.finish(machine.now);
    job.duration = greater(job.runtime, machine.now - job.start);
    this.wanted -= job.size;
    if (machine.recording === Recording.Allocations) jobHolds(<f64>job.serial, machine.now, 0.0);
    machine.depart(job);
  }

  @inline schedule(machine: Machine): f64 {
    const table = this.table;
    machine.idle = table.shared & -(<i32>(table.sharers === 0));
    return machine.now + (this.isSimple ? this.shareAtOneRate() : this.shareWithCare(machine));
  }

  @inline private get table(): ShareTable {
    return changetype<ShareTable>(TABLE);
  }

  @inline private get isCountable(): bool {
    return this.wanted <= i32.MAX_VALUE;
  }

  /** By their bits, since V8 compares floats for equality with two branches. */
  @inline private isUsual(job: Job): bool {
    const overheads = reinterpret<i64>(job.overhead) ^ reinterpret<i64>(this.overhead);
    return (overheads | reinterpret<i64>(job.parallelism) | (this.wanted >> 31)) === 0;
  }

  /** Notes how an unusual job scales, and returns its rate at full size. */
  private admit(job: Job): Rate {
    // Under linear speedup the average parallelism is the size, so EQ-AVG is EQ.
    if (job.overhead !== this.overhead || job.parallelism !== 0.0)
      this.overhead = job.serial === 0 && job.parallelism === 0.0 && !this.averageFirst ? job.overhead : NaN;
    this.isSimple = false;
    return this.rates.once(job.averageParallelism);
  }

  @inline private shareAtOneRate(): f64 {
    const table = this.table;
    const rate = this.rates.of(table.shared, table.sharers, this.overhead);
    return table.runAtMost(rate.speedup, rate.inverse);
  }

  private shareWithCare(machine: Machine): f64 {
    const hasOneRate = !Number.isNaN(this.overhead) && this.isCountable;
    this.isSimple = hasOneRate && machine.recording !== Recording.Allocations;
    this.table.recount();
    machine.idle = <i32>max<i64>(0, <i64>machine.processors - this.wanted);
    const soonest = this.isSimple ? 0.0 : this.shareOneByOne(machine);
    // A run gives the same bits whether or not it is recorded.
    return hasOneRate ? this.shareAtOneRate() : soonest;
  }

  private shareOneByOne(machine: Machine): f64 {
    const table = this.table;
    let room = <f64>machine.processors;
    let tier = Tier.All;
    if (this.averageFirst) {
      let spare = room;
      for (let slot = 0; slot < table.width; slot++) spare -= table.averageAt(slot) * <f64>table.countAt(slot);
      tier = spare > 0.0 ? Tier.BeyondAverage : Tier.UpToAverage;
      if (spare > 0.0) room = spare;
    }
    const isKnown = tier === Tier.All && this.isCountable;
    const level = isKnown ? equalShare(table.shared, table.sharers) : this.waterLevel(room, tier, machine.population);

    let soonest: f64 = Infinity;
    for (let slot = 0; slot < table.width; slot++) {
      if (table.countAt(slot) === 0) continue;
      const job = table.jobAt(slot);
      const share = this.shareAt(slot, level, tier);
      const whole = Math.floor(share);
      const low = job.speedup(whole);
      soonest = table.runAt(slot, low + (share - whole) * (job.speedup(whole + 1.0) - low), soonest);
    }
    // Jobs that end together leave one a pass, and the shares between those passes never apply.
    if (machine.recording === Recording.Allocations && machine.now + soonest > machine.now)
      this.report(level, tier, machine.now);
    return soonest;
  }

  @inline private shareAt(slot: i32, level: f64, tier: Tier): f64 {
    const table = this.table;
    if (tier === Tier.BeyondAverage) return lesser(<f64>table.sizeAt(slot), table.averageAt(slot) + level);
    return lesser(this.mostAt(slot, tier), level);
  }

  @inline private mostAt(slot: i32, tier: Tier): f64 {
    const size = <f64>this.table.sizeAt(slot);
    if (tier === Tier.All) return size;
    return tier === Tier.UpToAverage ? this.table.averageAt(slot) : size - this.table.averageAt(slot);
  }

  /** The equal share of `room` when no job takes more than its part in this tier. */
  private waterLevel(room: f64, tier: Tier, jobs: i32): f64 {
    const table = this.table;
    let sharers = jobs;
    let level = room / <f64>sharers;
    while (true) {
      let left = room;
      let open = jobs;
      for (let slot = 0; slot < table.width; slot++) {
        const most = this.mostAt(slot, tier);
        const filled = table.countAt(slot) & -(<i32>(most <= level));
        left -= <f64>filled * most;
        open -= filled;
      }
      if (open === 0) return Infinity;
      if (open >= sharers) return level;
      sharers = open;
      level = left / <f64>open;
    }
  }

  private report(level: f64, tier: Tier, now: f64): void {
    const table = this.table;
    for (let slot = 0; slot < table.width; slot++) {
      const share = this.shareAt(slot, level, tier);
      if (table.countAt(slot) === 0 || !table.reports(slot, share)) continue;
      jobHolds(<f64>table.jobAt(slot).serial, now, share);
      const others = table.othersAt(slot);
      for (let other = others.first; other.key !== Infinity; other = others.after(other))
        jobHolds(<f64>other.item.serial, now, share);
    }
  }
}

export function equipartition(averageFirst: bool): Scheduler {
  return new EventLoop<Equipartition>(new Equipartition(averageFirst));
}
