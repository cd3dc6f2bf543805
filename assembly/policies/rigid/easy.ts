import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { FitQueue } from "../../queues/fit-queue";
import { WaitLimit } from "./wait-limit";

/** EASY backfilling (Lifka 1995): a job may jump the queue if it cannot delay the first in line. */
@final
export class Easy {
  private queue: FitQueue;
  /** The same jobs in the order in which they may jump. */
  private candidates: FitQueue;
  private limit: WaitLimit;
  /** Whether everything goes by arrival. */
  private isPlain: bool;
  /** Whether a plain queue has had its pass since a job last ended. */
  private isSettled: bool = false;

  constructor(order: Order, backfill: Order, waitLimit: f64) {
    const queue = new FitQueue(order);
    this.queue = queue;
    this.candidates = backfill === order ? queue : new FitQueue(backfill);
    this.limit = new WaitLimit(waitLimit);
    this.isPlain = order === Order.Arrival && backfill === Order.Arrival && waitLimit === Infinity;
  }

  attach(machine: Machine, exactEstimates: bool): void {
    if (!exactEstimates) machine.trackExpectedEnds();
  }

  @inline submit(job: Job, machine: Machine): void {
    if (this.isSettled) if (this.startsAtOnce(job, machine)) return;
    this.queue.push(job);
    if (this.isPlain) return;
    if (this.candidates !== this.queue) this.candidates.push(job);
    this.limit.watch(job);
  }

  @inline ended(_job: Job, _machine: Machine): bool {
    this.isSettled = false;
    return true;
  }

  @inline schedule(machine: Machine): void {
    if (this.isSettled) return;
    this.isSettled = this.isPlain;
    const queue = this.queue;
    if (queue.isEmpty) return;
    if (!this.isPlain) this.reorder(machine.now);

    const candidates = this.candidates;
    while (machine.fits(queue.head)) {
      machine.start(this.forget(queue.shift(), candidates));
      if (queue.isEmpty) return;
    }
    const hole = machine.holeBefore(queue.head);
    for (let job = candidates.firstIn(hole); job; job = candidates.resume(hole)) {
      candidates.removeFound(job);
      machine.backfill(this.forget(job, queue));
    }
  }

  /** Takes a job that has left one of the two queues out of the other. */
  @inline private forget(job: Job, other: FitQueue): Job {
    if (this.isPlain) return job;
    if (this.candidates !== this.queue) other.remove(job);
    this.limit.forget(job);
    return job;
  }

  /** In a settled queue nobody but a newcomer can start, so no pass is needed. */
  @inline private startsAtOnce(job: Job, machine: Machine): bool {
    if (!machine.fits(job)) return false;
    if (this.queue.isEmpty) machine.start(job);
    else if (machine.holeBefore(this.queue.head).admits(job.size, job.estimate)) machine.backfill(job);
    else return false;
    return true;
  }

  private reorder(now: f64): void {
    const queue = this.queue;
    const candidates = this.candidates;
    for (let job = this.limit.nextOverdue(now); job; job = this.limit.nextOverdue(now)) {
      queue.promote(job);
      if (candidates !== queue) candidates.promote(job);
    }
    queue.refresh(now);
    if (candidates !== queue) candidates.refresh(now);
  }
}

export function easy(order: Order, backfill: Order, waitLimit: f64): Scheduler {
  return new EventLoop<Easy>(new Easy(order, backfill, waitLimit));
}
