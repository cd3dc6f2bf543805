import { Order } from "../../abi";
import { Scheduler } from "../../engine/event-loop";
import { noOvertaking } from "../no-overtaking";
import { Cap } from "./cap";

/** AVG, SAVG, PWS, A+&mM and SDF (Chiang et al. 1994): the first in line takes all it may. */
@final
class Greedy {
  constructor(private cap: Cap) {}

  @inline start<J, Queue, M>(job: J, _behind: Queue, machine: M): void {
    machine.startOn(job, machine.idleUpTo(this.cap.of(job)));
  }
}

export function greedy(order: Order, cap: Cap): Scheduler {
  return noOvertaking(new Greedy(cap), order);
}
