import { Job } from "../base/job";
import { lesser } from "../base/numbers";
import { SortedList } from "../base/sorted-list";
import { Arrivals } from "./arrivals";
import { Ledger } from "./ledger";
import { Machine } from "./machine";

/** No time of a run comes near this. */
const END_OF_TIME: f64 = 1e200;

/** Why a slice stopped. */
export enum Pause {
  OutOfInstants,
  ReachedArrivals,
  /** Nothing more will ever happen. */
  Finished,
}

/** A policy inside the event loop. This is the one virtual call, made once a slice. */
export abstract class Scheduler {
  abstract attach(machine: Machine, exactEstimates: bool): void;
  abstract advance(machine: Machine, arrivals: Arrivals, ledger: Ledger, until: i64, instants: i32): Pause;
}

/**
 * The event loop, compiled once for each policy class so that the policy is inlined. A policy has
 *
 *     submit(job, machine)    a job has arrived
 *     schedule(machine)       start what should start; called once an instant
 *
 * and, if it needs them,
 *
 *     attach(machine, exactEstimates)    before the first job
 *     ended(job, machine): bool          a job gave back its processors; false keeps it, to resume later
 *     wake(machine)                      the alarm is due
 *     keepsEnds                          a field whose presence says that jobs end only in `wake`
 */
@final
export class EventLoop<Policy> extends Scheduler {
  constructor(private policy: Policy) {
    super();
  }

  attach(machine: Machine, exactEstimates: bool): void {
    const policy = this.policy;
    if (isDefined(policy.attach)) policy.attach(machine, exactEstimates);
  }

  advance(machine: Machine, arrivals: Arrivals, ledger: Ledger, until: i64, instants: i32): Pause {
    const policy = this.policy;
    const ends = machine.ends;
    for (let left = instants; left > 0; left--) {
      if (arrivals.count >= until) return Pause.ReachedArrivals;
      let end = ends.firstKey;
      if (isDefined(policy.wake)) end = isDefined(policy.keepsEnds) ? machine.alarm : lesser(end, machine.alarm);
      const arrival = arrivals.nextTime;

      // An instant: every job that ends leaves, then every new one joins, then the policy runs.
      // Which comes next is the one branch that cannot be predicted, so nothing delays it.
      if (end <= arrival) {
        if (end > END_OF_TIME) return Pause.Finished;
        machine.advanceTo(end);
        this.settle(policy, machine, ends, end);
        if (end < arrival) {
          policy.schedule(machine);
          continue;
        }
      } else machine.advanceTo(arrival);
      do policy.submit(arrivals.take(machine, ledger), machine);
      while (machine.isAnotherArriving);
      policy.schedule(machine);
    }
    return Pause.OutOfInstants;
  }

  @inline private settle(policy: Policy, machine: Machine, ends: SortedList<Job>, now: f64): void {
    if (isDefined(policy.keepsEnds)) {
      policy.wake(machine);
      return;
    }
    while (ends.firstKey <= now) {
      const job = machine.release(ends);
      if (isDefined(policy.ended)) {
        if (!policy.ended(job, machine)) continue;
      }
      machine.depart(job);
    }
    if (isDefined(policy.wake)) {
      if (machine.alarm <= now) policy.wake(machine);
    }
  }
}
