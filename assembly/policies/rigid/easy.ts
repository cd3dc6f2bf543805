import { FitQueue } from "../../base/fit-queue";
import { Job } from "../../base/job";
import { Order } from "../../base/order";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { WaitLimit } from "./wait-limit";

/** EASY backfilling (Lifka 1995): a job may jump the queue if it cannot delay the first in line. */
@final
export class Easy {
  private queue: FitQueue;
  /** The same jobs in the order in which they may jump. */
  private candidates: FitQueue;
  private limit: WaitLimit;

  constructor(order: Order, backfill: Order, waitLimit: f64) {
    const queue = new FitQueue(order);
    this.queue = queue;
    this.candidates = backfill === order ? queue : new FitQueue(backfill);
    this.limit = new WaitLimit(waitLimit);
  }

  attach(machine: Machine, exactEstimates: bool): void {
    if (!exactEstimates) machine.trackExpectedEnds();
  }

  @inline submit(job: Job, machine: Machine): void {
    const queue = this.queue;
    // Nobody who arrives later at this instant can come before it, so it need not queue.
    if (queue.order === Order.Arrival && queue.isEmpty && machine.fits(job)) {
      machine.start(job);
      return;
    }
    queue.push(job);
    if (this.candidates !== queue) this.candidates.push(job);
    this.limit.watch(job);
  }

  @inline schedule(machine: Machine): void {
    const queue = this.queue;
    const candidates = this.candidates;
    if (queue.isEmpty) return;
    this.reorder(machine.now);

    while (machine.fits(queue.head)) {
      const job = queue.head;
      FitQueue.leaveAll(job);
      machine.start(job);
      if (queue.isEmpty) return;
    }
    if (!candidates.holdsSize(machine.idle)) return;

    const hole = machine.holeBefore(queue.head);
    for (let job = candidates.firstIn(hole); job; job = candidates.firstIn(hole)) {
      hole.fill(job);
      FitQueue.leaveAll(job);
      machine.backfill(job);
    }
  }

  @inline private reorder(now: f64): void {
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
