import { CapRule, Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { JobQueue } from "../../queues/job-queue";
import { Ring } from "../../queues/ring";
import { Cap } from "./cap";
import { StartGroup } from "./start-group";

/**
 * The two-level policy of Chiang et al. (1994, section 5.1). A new job runs for one quantum of
 * demand on either partition. What is left of it runs on the second partition, under ASP-max.
 * A job's `note` is the demand that it will have left, and its `place` is 1 on the first partition.
 */
@final
class TwoLevel {
  private fresh: Ring<Job> = new Ring<Job>();
  private preempted: JobQueue = new JobQueue(Order.Arrival);
  private group: StartGroup = new StartGroup();

  constructor(
    private quantum: f64,
    private idleInFirst: i32,
    private cap: Cap,
  ) {}

  @inline submit(job: Job, _machine: Machine): void {
    this.fresh.push(job);
  }

  @inline ended(job: Job, _machine: Machine): bool {
    this.idleInFirst += job.processors * <i32>job.place;
    if (job.note <= 0.0) return true;
    job.place = 0;
    this.preempted.push(job);
    return false;
  }

  @inline schedule(machine: Machine): void {
    while (min(this.fresh.length, machine.idle) > 0) this.startQuantum(this.fresh.shift(), machine);

    const idle = machine.idle - this.idleInFirst;
    if (min(this.preempted.length, idle) === 0) return;
    const group = this.group;
    group.draw(this.preempted.shift(), this.preempted, this.cap, idle);
    group.dealByTurns(idle);
    for (let i = 0; i < group.length; i++) {
      const job = group.jobAt<Job>(i);
      const processors = group.shares[i];
      machine.resumeFor(job, processors, job.note / job.speedup(<f64>processors));
      job.note = 0.0;
    }
  }

  @inline private startQuantum(job: Job, machine: Machine): void {
    const idleInSecond = machine.idle - this.idleInFirst;
    const processors = min(job.size, max(this.idleInFirst, idleInSecond));
    job.place = <usize>(this.idleInFirst >= idleInSecond);
    this.idleInFirst -= processors * <i32>job.place;
    job.note = job.demand - this.quantum;
    machine.startFor(
      job,
      processors,
      job.note > 0.0 ? this.quantum / job.speedup(<f64>processors) : job.timeOn(processors),
    );
  }
}

export function twoLevel(quantum: f64, reserved: i32, most: i32): Scheduler {
  return new EventLoop<TwoLevel>(new TwoLevel(quantum, reserved, new Cap(CapRule.Size, most, 0.0)));
}
