import { LimitRecord, Resource, WaitReason } from "../abi";
import { Column } from "../base/memory";
import { Request } from "./job";
import { NodeSet } from "./node-set";
import { Table } from "./table";

/** The limits of QOSs and associations. The host has worked out which of them apply to each request. */
@final
export class Limits {
  private readonly totals: Column<f64>;
  /** A node counts once however many jobs share it. So a counter of nodes has the number of its jobs on each. */
  private readonly jobsOnNodes: Column<usize>;

  constructor(
    private readonly limits: Table<LimitRecord>,
    counters: i32,
    private readonly nodes: i32,
  ) {
    this.totals = Column.of<f64>(counters);
    this.jobsOnNodes = Column.of<usize>(counters);
  }

  /** The reason of a limit on the number of jobs that holds one back, or `None`. */
  @inline holdByCount(request: Request): i32 {
    return request.record.limits === 0 ? WaitReason.None : this.hold(request, null, null);
  }

  /** The same for any limit, if the job were to hold these amounts, on these nodes if they are known. */
  hold(request: Request, amounts: Column<f64> | null, chosen: NodeSet | null): i32 {
    const first = <i32>request.record.firstLimit;
    for (let i = first; i < first + <i32>request.record.limits; i++) {
      const limit = this.limits.at(i);
      const resource = <i32>limit.resource;
      if (!amounts && resource !== Resource.Jobs) continue;
      let more = amounts ? amounts[resource] : 1.0;
      const total = this.totals[<i32>limit.counter];
      if (resource === Resource.Nodes && !request.isWhole)
        more = chosen ? <f64>this.countNodes(<i32>limit.counter, chosen, 0) : max(0.0, more - total);
      if (more > 0 && total + Math.floor(more) > limit.bound) return <i32>limit.reason;
    }
    return WaitReason.None;
  }

  /** Counts a job that starts, or with a sign of -1, one that ends. */
  count(request: Request, amounts: Column<f64>, chosen: NodeSet, sign: i32): void {
    const first = <i32>request.record.firstLimit;
    for (let i = first; i < first + <i32>request.record.limits; i++) {
      const counter = <i32>this.limits.at(i).counter;
      const resource = <i32>this.limits.at(i).resource;
      const amount = resource === Resource.Nodes ? <f64>this.countNodes(counter, chosen, sign) : amounts[resource];
      this.totals[counter] = this.totals[counter] + <f64>sign * Math.floor(amount);
    }
  }

  /** Changes the count of jobs on these nodes, and returns how many of them have no other. */
  private countNodes(counter: i32, chosen: NodeSet, change: i32): i32 {
    if (this.jobsOnNodes[counter] === 0) this.jobsOnNodes[counter] = changetype<usize>(Column.of<u16>(this.nodes));
    const jobs = changetype<Column<u16>>(this.jobsOnNodes[counter]);
    let alone = 0;
    for (let node = chosen.next(0); node < this.nodes; node = chosen.next(node + 1)) {
      alone += <i32>(<i32>jobs[node] + min(change, 0) === 0);
      jobs[node] = <u16>(<i32>jobs[node] + change);
    }
    return alone;
  }
}
