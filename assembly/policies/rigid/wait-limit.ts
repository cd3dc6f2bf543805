import { Order } from "../../abi";
import { Job } from "../../base/job";
import { FitQueue } from "../../queues/fit-queue";

/** Tells a policy, once each and oldest first, which jobs have waited for as long as the limit. */
@final
export class WaitLimit {
  private patient: FitQueue = new FitQueue(Order.Arrival);

  constructor(private limit: f64) {}

  @inline watch(job: Job): void {
    if (this.limit !== Infinity) this.patient.push(job);
  }

  @inline forget(job: Job): void {
    if (this.limit !== Infinity) this.patient.remove(job);
  }

  @inline nextOverdue(now: f64): Job | null {
    const patient = this.patient;
    if (patient.isEmpty || now - patient.head.submit < this.limit) return null;
    return patient.shift();
  }
}
