import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { FitQueue } from "../../queues/fit-queue";
import { changesWithTime } from "../../queues/order";
import { noOvertaking } from "../no-overtaking";

/** FCFS, SJF and LJF: jobs start in queue order until one does not fit. */
@final
class Strict {
  readonly isRigid: bool = true;

  @inline start<J, Queue, M>(job: J, _behind: Queue, machine: M): void {
    machine.start(job);
  }
}

/** The same under an order that changes with time. */
@final
class StrictWithAging {
  constructor(private queue: FitQueue) {}

  submit(job: Job, _machine: Machine): void {
    this.queue.push(job);
  }

  schedule(machine: Machine): void {
    const queue = this.queue;
    queue.refresh(machine.now);
    while (!queue.isEmpty && machine.fits(queue.head)) machine.start(queue.shift());
  }
}

export function strict(order: Order): Scheduler {
  if (changesWithTime(order)) return new EventLoop<StrictWithAging>(new StrictWithAging(new FitQueue(order)));
  return noOvertaking(new Strict(), order);
}
