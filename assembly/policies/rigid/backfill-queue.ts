import { Order } from "../../abi";
import { Job } from "../../base/job";
import { FitQueue } from "../../queues/fit-queue";
import { Hole } from "../../queues/hole";
import { WaitLimit } from "./wait-limit";

/** A line with one order for its turns and another for jumping them. Overdue jobs lead both. */
@final
export class BackfillQueue {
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

  @inline get isEmpty(): bool {
    return this.queue.isEmpty;
  }

  @inline get head(): Job {
    return this.queue.head;
  }

  @inline push(job: Job): void {
    this.queue.push(job);
    if (this.candidates !== this.queue) this.candidates.push(job);
    this.limit.watch(job);
  }

  @inline shift(): Job {
    return this.forget(this.queue.shift(), this.candidates);
  }

  /** Removes the first job that the hole admits. */
  @inline takeFirst(hole: Hole): Job | null {
    return this.take(this.candidates.firstIn(hole));
  }

  /** The next, once the hole has shrunk. */
  @inline takeNext(hole: Hole): Job | null {
    return this.take(this.candidates.resume(hole));
  }

  reorder(now: f64): void {
    const queue = this.queue;
    const candidates = this.candidates;
    for (let job = this.limit.nextOverdue(now); job; job = this.limit.nextOverdue(now)) {
      queue.promote(job);
      if (candidates !== queue) candidates.promote(job);
    }
    queue.refresh(now);
    if (candidates !== queue) candidates.refresh(now);
  }

  @inline private take(found: Job | null): Job | null {
    if (!found) return null;
    this.candidates.removeFound(found);
    return this.forget(found, this.queue);
  }

  /** Takes a job that has left one of the two queues out of the other. */
  @inline private forget(job: Job, other: FitQueue): Job {
    if (this.candidates !== this.queue) other.remove(job);
    this.limit.forget(job);
    return job;
  }
}
