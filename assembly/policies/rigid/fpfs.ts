import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { FitQueue } from "../../queues/fit-queue";
import { WaitLimit } from "./wait-limit";

/** Fit Processors First Served (Aida et al. 1998): every job that fits starts, up to one that is overdue. */
@final
class Fpfs {
  constructor(
    private queue: FitQueue,
    private overdue: FitQueue,
    private limit: WaitLimit,
  ) {}

  @inline submit(job: Job, _machine: Machine): void {
    this.queue.push(job);
    this.limit.watch(job);
  }

  @inline schedule(machine: Machine): void {
    const queue = this.queue;
    const overdue = this.overdue;
    const now = machine.now;
    for (let job = this.limit.nextOverdue(now); job; job = this.limit.nextOverdue(now)) overdue.pushAsIn(job, queue);
    queue.refresh(now);
    overdue.refresh(now);

    // An allocator may refuse a job for its shape. The search then goes on behind that job.
    let refused: Job | null = null;
    while (true) {
      const job: Job | null = refused ? queue.nextIn(machine.openHole(), refused) : queue.firstIn(machine.openHole());
      if (!job || (!overdue.isEmpty && queue.precedes(overdue.head, job))) return;
      if (machine.fits(job)) {
        job.backfilled = <i32>(job !== queue.head);
        queue.removeFound(job);
        if (!overdue.isEmpty) overdue.remove(job);
        this.limit.forget(job);
        machine.start(job);
      } else refused = job;
    }
  }
}

export function fpfs(order: Order, waitLimit: f64): Scheduler {
  return new EventLoop<Fpfs>(new Fpfs(new FitQueue(order), new FitQueue(order), new WaitLimit(waitLimit)));
}
