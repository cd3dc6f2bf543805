import type { Run } from "./job.js";
import type { Machine, Policy } from "./machine.js";
import { type Order, Waiting } from "./orders.js";

export class Strict extends Waiting implements Policy {
  schedule(machine: Machine): void {
    this.sort(machine.now);
    while (this.queue.length > 0 && machine.fits(this.queue[0])) machine.start(this.takeHead());
  }
}

export class Fpfs extends Waiting implements Policy {
  constructor(
    order?: Order,
    private readonly waitLimit = Infinity,
  ) {
    super(order);
  }

  schedule(machine: Machine): void {
    this.sort(machine.now);
    let hasPassedOne = false;
    for (const job of this.queue) {
      if (machine.fits(job)) {
        job.backfilled = hasPassedOne;
        machine.start(job);
      } else if (machine.now - job.submit >= this.waitLimit) break;
      else hasPassedOne = true;
    }
    this.dropStarted();
  }
}

const CLASSES = 25;

export class Scan implements Policy {
  private readonly queues: Run[][] = Array.from({ length: CLASSES }, () => []);
  private batch: Run[] = [];
  private current: number;

  constructor(private readonly step: 1 | -1) {
    this.current = step === 1 ? CLASSES - 1 : 0;
  }

  arrive(job: Run): void {
    this.queues[Math.ceil(Math.log2(job.size))].push(job);
  }

  schedule(machine: Machine): void {
    while (this.batch.length > 0 || this.queues.some((queue) => queue.length > 0)) {
      while (this.batch.length === 0) {
        this.current = (this.current + this.step + CLASSES) % CLASSES;
        this.batch = this.queues[this.current].splice(0);
      }
      if (!machine.fits(this.batch[0])) return;
      machine.start(this.batch.shift() as Run);
    }
  }
}
