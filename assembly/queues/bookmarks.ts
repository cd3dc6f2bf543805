import { allocate } from "../base/memory";
import { Hole } from "./hole";

/** Holes with fewer idle processors than this have a bookmark each. Larger ones soon find a job anyway. */
const MARKS = 64;

@final
@unmanaged
class Mark {
  shadow: f64;
  extra: i32;
  place: i64;
}

/**
 * How far a line has been searched in vain, for each number of idle processors. While a reservation
 * stands its hole only tightens, so a job that was passed over need not be read again.
 */
@final
export class Bookmarks {
  private marks: usize = allocate(MARKS * offsetof<Mark>());
  /** What is added to a place, so that marks from before `forget` fall before the line. */
  private offset: i64 = 0;

  /** No job before this place fits the hole. */
  @inline placeFor(hole: Hole): i32 {
    if (hole.idle >= MARKS) return 0;
    const mark = this.markFor(hole);
    const holds = <i32>(hole.shadow <= mark.shadow) & <i32>(hole.extra <= mark.extra);
    return <i32>max<i64>(0, mark.place - this.offset) & -holds;
  }

  @inline note(hole: Hole, place: i32): void {
    if (hole.idle >= MARKS) return;
    const mark = this.markFor(hole);
    mark.shadow = hole.shadow;
    mark.extra = hole.extra;
    mark.place = this.offset + place;
  }

  /** Drops all marks, of a line that had so many places. */
  @inline forget(places: i32): void {
    this.offset += places;
  }

  @inline private markFor(hole: Hole): Mark {
    return changetype<Mark>(this.marks + <usize>hole.idle * offsetof<Mark>());
  }
}
