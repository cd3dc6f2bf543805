import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { Ring } from "../../queues/ring";

/** Static partitioning: the machine is cut into equal partitions, and each runs one job at a time. */
@final
class StaticPartitions {
  private queue: Ring<Job> = new Ring<Job>();

  constructor(
    private size: i32,
    private vacant: i32,
  ) {}

  @inline submit(job: Job, _machine: Machine): void {
    this.queue.push(job);
  }

  @inline ended(_job: Job, _machine: Machine): bool {
    this.vacant++;
    return true;
  }

  @inline schedule(machine: Machine): void {
    for (; min(this.vacant, this.queue.length) > 0; this.vacant--) {
      const job = this.queue.shift();
      machine.startOn(job, min(job.size, this.size));
    }
  }
}

export function staticPartitions(processors: i32, size: i32): Scheduler {
  return new EventLoop<StaticPartitions>(new StaticPartitions(size, processors / size));
}
