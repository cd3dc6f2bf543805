import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { JobQueue } from "../../queues/job-queue";
import { Cap } from "./cap";

/** AVG, SAVG, PWS, A+&mM and SDF (Chiang et al. 1994): the first in line takes all it may. */
@final
class Greedy {
  constructor(
    private queue: JobQueue,
    private cap: Cap,
  ) {}

  @inline submit(job: Job, _machine: Machine): void {
    this.queue.push(job);
  }

  @inline schedule(machine: Machine): void {
    const queue = this.queue;
    while (min(queue.length, machine.idle) > 0) {
      const job = queue.shift();
      machine.startOn(job, min(this.cap.of(job), machine.idle));
    }
  }
}

export function greedy(order: Order, cap: Cap): Scheduler {
  return new EventLoop<Greedy>(new Greedy(new JobQueue(order), cap));
}
