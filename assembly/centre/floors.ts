import { Column } from "../base/memory";
import { Entry, Request } from "./job";

const KEPT = 16;

/**
 * For the latest entries of a backfill pass, the first time at which enough nodes were left for each. The plan only
 * fills up, so an entry that needs at least as much for at least as long need not try any earlier time.
 * Slurm does try them, in vain, and on rare occasions comes to other nodes by that way.
 */
@final
export class Floors {
  private readonly requests: Array<Request> = [] as Request[];
  private readonly limits: Column<f64> = Column.of<f64>(KEPT);
  private readonly times: Column<f64> = Column.of<f64>(KEPT);
  private oldest: i32 = 0;

  clear(): void {
    this.requests.length = 0;
    this.oldest = 0;
  }

  of(entry: Entry, now: f64): f64 {
    let floor = now;
    for (let i = 0; i < this.requests.length; i++)
      if (this.limits[i] <= entry.limit && entry.request.needsAllOf(this.requests[i]))
        floor = max(floor, this.times[i]);
    return floor;
  }

  note(entry: Entry, time: f64): void {
    const requests = this.requests;
    const request = entry.request;
    let at = 0;
    while (
      at < requests.length &&
      !(entry.limit <= this.limits[at] && time >= this.times[at] && requests[at].needsAllOf(request))
    )
      at++;
    if (at === KEPT) at = this.oldest++ % KEPT;
    if (at === requests.length) requests.push(request);
    else requests[at] = request;
    this.limits[at] = entry.limit;
    this.times[at] = time;
  }
}
