import { ReservationRecord } from "../abi";
import { Request } from "./job";
import { NodeSet } from "./node-set";
import { Table } from "./table";

/** Advance reservations, which are known from the beginning. */
@final
export class Reservations {
  /** The reservations that have not ended, in order of start. */
  private readonly coming: Array<ReservationRecord> = [] as ReservationRecord[];
  private now: f64 = -Infinity;

  constructor(
    readonly all: Table<ReservationRecord>,
    private readonly sets: Array<NodeSet>,
  ) {
    for (let i = 0; i < all.length; i++) this.coming.push(all.at(i));
  }

  @inline get areOver(): bool {
    return this.coming.length === 0;
  }

  forgetEnded(now: f64): void {
    this.now = now;
    let kept = 0;
    for (let i = 0; i < this.coming.length; i++) if (this.coming[i].end > now) this.coming[kept++] = this.coming[i];
    this.coming.length = kept;
  }

  /** Whether a job is bound to a reservation. One that outlives its reservation in the queue becomes an ordinary job. */
  @inline binds(request: Request): bool {
    return request.reservation >= 0 && this.all.at(request.reservation).end > this.now;
  }

  /** The first time from `time` on at which the job's own reservation has begun, or no maintenance is in its way. */
  earliestStart(request: Request, time: f64, limit: f64): f64 {
    if (this.binds(request)) return max(time, this.all.at(request.reservation).start);
    let start = time;
    for (let i = 0; i < this.coming.length && this.coming[i].start < start + limit; i++) {
      const each = this.coming[i];
      if (each.isMaintenance !== 0 && each.end > start && this.nodesOf(each).contains(this.sets[request.partition]))
        start = each.end;
    }
    return start;
  }

  /** Removes the nodes that reservations deny to a job, and returns the first end of one that took some. */
  restrict(set: NodeSet, request: Request, start: f64, limit: f64): f64 {
    let end: f64 = Infinity;
    if (this.binds(request)) {
      set.intersect(set, this.nodesOf(this.all.at(request.reservation)));
      return end;
    }
    for (let i = 0; i < this.coming.length && this.coming[i].start < start + limit; i++) {
      const each = this.coming[i];
      if (each.end <= start || !set.overlaps(this.nodesOf(each))) continue;
      set.exclude(this.nodesOf(each));
      end = min(end, each.end);
    }
    return end;
  }

  private nodesOf(reservation: ReservationRecord): NodeSet {
    return this.sets[<i32>reservation.nodes];
  }
}
