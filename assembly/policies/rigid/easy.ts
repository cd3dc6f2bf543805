import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { ArrivalQueue } from "../../queues/arrival-queue";
import { BackfillQueue } from "./backfill-queue";

/** EASY backfilling (Lifka 1995): a job may jump the queue if it cannot delay the first in line. */
@final
export class Easy<Queue> {
  /** Whether a queue in order of arrival has had its pass since a job last ended. */
  private isSettled: bool = false;

  constructor(private queue: Queue) {}

  attach(machine: Machine, exactEstimates: bool): void {
    if (!exactEstimates) machine.trackExpectedEnds();
  }

  @inline submit(job: Job, machine: Machine): void {
    if (this.isSettled) if (this.startsAtOnce(job, machine)) return;
    this.queue.push(job);
  }

  @inline ended(_job: Job, _machine: Machine): bool {
    this.isSettled = false;
    return true;
  }

  @inline schedule(machine: Machine): void {
    if (this.isSettled) return;
    const queue = this.queue;
    this.isSettled = !isDefined(queue.reorder);
    if (queue.isEmpty) return;
    if (isDefined(queue.reorder)) queue.reorder(machine.now);

    while (machine.fits(queue.head)) {
      machine.start(queue.shift());
      if (queue.isEmpty) return;
    }
    const hole = machine.holeBefore(queue.head);
    for (let job = queue.takeFirst(hole); job; job = queue.takeNext(hole)) machine.backfill(job);
  }

  /** In a settled queue nobody but a newcomer can start, so no pass is needed. */
  @inline private startsAtOnce(job: Job, machine: Machine): bool {
    if (!machine.fits(job)) return false;
    if (this.queue.isEmpty) machine.start(job);
    else if (machine.holeBefore(this.queue.head).admits(job.size, job.estimate)) machine.backfill(job);
    else return false;
    return true;
  }
}

export function easy(order: Order, backfill: Order, waitLimit: f64): Scheduler {
  if (order === Order.Arrival && backfill === Order.Arrival)
    return new EventLoop<Easy<ArrivalQueue>>(new Easy<ArrivalQueue>(new ArrivalQueue()));
  return new EventLoop<Easy<BackfillQueue>>(new Easy<BackfillQueue>(new BackfillQueue(order, backfill, waitLimit)));
}
