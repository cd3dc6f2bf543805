import { Order } from "../../abi";
import { Scheduler } from "../../engine/event-loop";
import { noOvertaking } from "../no-overtaking";

/** Static partitioning: the machine is cut into equal partitions, and each runs one job at a time. */
@final
class StaticPartitions {
  constructor(
    private size: i32,
    readonly mostRunning: i32,
  ) {}

  @inline start<J, Queue, M>(job: J, _behind: Queue, machine: M): void {
    machine.startOn(job, min(job.size, this.size));
  }
}

export function staticPartitions(processors: i32, size: i32): Scheduler {
  return noOvertaking(new StaticPartitions(size, processors / size), Order.Arrival);
}
