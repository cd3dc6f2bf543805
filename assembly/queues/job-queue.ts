import { Order } from "../abi";
import { Job } from "../base/job";
import { keyOf } from "./order";
import { Ring } from "./ring";
import { SortedList } from "./sorted-list";

/** A waiting line in a fixed order, which jobs leave only from the head. */
@final
export class JobQueue {
  private byArrival: Ring<Job> = new Ring<Job>();
  private byKey: SortedList<Job> = new SortedList<Job>();
  length: i32 = 0;

  constructor(readonly order: Order) {}

  @inline get isEmpty(): bool {
    return this.length === 0;
  }

  @inline get head(): Job {
    return this.order === Order.Arrival ? this.byArrival.head : this.byKey.head;
  }

  @inline push(job: Job): void {
    this.length++;
    if (this.order === Order.Arrival) this.byArrival.push(job);
    else this.byKey.insert(keyOf(this.order, job, job.submit), job);
  }

  @inline shift(): Job {
    this.length--;
    return this.order === Order.Arrival ? this.byArrival.shift() : this.byKey.shift();
  }
}
