import { Order } from "../../abi";
import { Scheduler } from "../../engine/event-loop";
import { noOvertaking } from "../no-overtaking";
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
    private cap: Cap,
    private inProportion: bool,
  ) {}

  @inline start<J, Queue, M>(job: J, behind: Queue, machine: M): void {
    const available = machine.idleUpTo(this.cap.of(job));
    // A job with no rival, or with one processor to take, needs no deal.
    if ((<i32>behind.isEmpty | <i32>(available === 1)) !== 0) machine.startOn(job, available);
    else this.startSeveral(job, behind, machine);
  }

  private startSeveral<J, Queue, M>(first: J, behind: Queue, machine: M): void {
    const group = this.group;
    const idle = machine.idleUpTo(i32.MAX_VALUE);
    group.draw(first, behind, this.cap, idle);
    if (this.inProportion) group.dealInProportion(idle);
    else group.dealByTurns(idle);
    for (let i = 0; i < group.length; i++) machine.startOn(group.jobAt<J>(i), group.shares[i]);
  }
}

export function adaptive(order: Order, cap: Cap, inProportion: bool): Scheduler {
  return noOvertaking(new Adaptive(cap, inProportion), order);
}
