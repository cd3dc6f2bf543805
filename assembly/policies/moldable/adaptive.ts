import { Order } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { JobQueue } from "../../queues/job-queue";
import { Cap } from "./cap";
import { StartGroup } from "./start-group";

/**
 * ASP (Setia and Tripathi 1991) and the adaptive policies of Chiang et al. (1994): the idle
 * processors are dealt among as many waiting jobs as can have one.
 */
@final
class Adaptive {
  private group: StartGroup = new StartGroup();

  constructor(
    private queue: JobQueue,
    private cap: Cap,
    private inProportion: bool,
  ) {}

  @inline submit(job: Job, machine: Machine): void {
    job.cap = this.cap.of(job);
    const rivals = this.queue.length | <i32>machine.isAnotherArriving | <i32>(machine.idle === 0);
    if (rivals === 0) machine.startOn(job, min(job.cap, machine.idle));
    else this.queue.push(job);
  }

  @inline schedule(machine: Machine): void {
    const queue = this.queue;
    const idle = machine.idle;
    const players = min(queue.length, idle);
    if (players === 0) return;
    if (players === 1) {
      const job = queue.shift();
      machine.startOn(job, min(job.cap, idle));
      return;
    }
    const group = this.group;
    group.draw(queue, idle);
    if (this.inProportion) group.dealInProportion(idle);
    else group.dealByTurns(idle);
    for (let i = 0; i < players; i++) machine.startOn(group[i], group[i].processors);
  }
}

export function adaptive(order: Order, cap: Cap, inProportion: bool): Scheduler {
  return new EventLoop<Adaptive>(new Adaptive(new JobQueue(order), cap, inProportion));
}
