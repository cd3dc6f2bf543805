/** A stretch of the future, up to the next step, over which the free processors do not change. */
@final
@unmanaged
export class ProfileStep {
  free: i32;
  /** How many bookings begin or end here. A step that none needs is dropped, unless it begins a block. */
  uses: i32;
  time: f64;
  next: ProfileStep;
  previous: ProfileStep;
  /** The first of the bookings that begin here. */
  starting: Booking | null;
  /** Its block in the gap index. */
  block: i32;

  /** Where the run of steps begins that have `size` processors free and lead up to this one. */
  @inline backedUp(size: i32): ProfileStep {
    let step: ProfileStep = this;
    while (step.previous.free >= size) step = step.previous;
    return step;
  }
}

/** Processors set aside from one step up to another, for `count` jobs of one size. */
@final
@unmanaged
export class Booking {
  size: i32;
  count: i32;
  from: ProfileStep;
  /** The step at `end`, or the one at infinity while `end` lies beyond the horizon. */
  to: ProfileStep;
  end: f64;
  /** Its neighbours among the bookings that begin at the same step. */
  nextStarting: Booking | null;
  previousStarting: Booking | null;
  /** The address of the job array that holds it, and that array's next booking. */
  array: usize;
  later: Booking | null;
}
