import { RecordPool } from "../base/memory";
import { strictlyAfter } from "../base/numbers";

/** A stretch of the future, up to the next step, over which the free processors do not change. */
@final
@unmanaged
export class ProfileStep {
  free: i32;
  /** How many bookings begin or end here. A step that none needs is dropped. */
  uses: i32;
  time: f64;
  next: ProfileStep;
  previous: ProfileStep;
  /** How many bookings begin here. */
  starts: i32;
}

/** Processors set aside from one step up to another. */
@final
@unmanaged
export class Booking {
  size: i32;
  from: ProfileStep;
  to: ProfileStep;
  length: f64;
}

/** The plan of conservative backfilling: how many processors are free at each time from now on. */
@final
export class Profile {
  private steps: RecordPool<ProfileStep> = new RecordPool<ProfileStep>();
  private bookings: RecordPool<Booking> = new RecordPool<Booking>();
  /** The step at the current time. The list ends with one at infinity. */
  present: ProfileStep;

  constructor(processors: i32) {
    const present = changetype<ProfileStep>(heap.alloc(offsetof<ProfileStep>()));
    const end = changetype<ProfileStep>(heap.alloc(offsetof<ProfileStep>()));
    present.time = 0.0;
    present.free = processors;
    present.uses = 1;
    present.starts = 0;
    present.next = end;
    end.time = Infinity;
    end.free = processors;
    end.starts = 1;
    end.previous = present;
    this.present = present;
  }

  /** Moves to a time up to which every booking has been started or released. */
  advanceTo(now: f64): void {
    const before = this.present;
    const next = before.next;
    if (next.time > now) {
      before.time = now;
      return;
    }
    assert(next.time === now && before.uses === 1);
    next.uses++;
    this.present = next;
    this.steps.give(before);
  }

  /** The time of the first booking that has yet to start. */
  get nextStart(): f64 {
    let step = this.present;
    while (step.starts === 0) step = step.next;
    return step.time;
  }

  /** Books the earliest slot. */
  book(size: i32, length: f64): Booking {
    const booking = this.bookings.take();
    booking.size = size;
    booking.length = length;
    this.enter(booking, this.earliest(booking, this.present, Infinity));
    return booking;
  }

  /** Moves a booking to its earliest slot, which is known not to begin before `floor`. */
  advance(booking: Booking, floor: ProfileStep): bool {
    const from = booking.from;
    const to = booking.to;
    const earliest = this.earliest(booking, floor, from.time);
    if (earliest === from) return false;
    const end = strictlyAfter(earliest.time, booking.length);
    if (end > from.time) this.slide(booking, earliest, end);
    else {
      add(from, to, booking.size);
      this.enter(booking, earliest);
    }
    from.starts--;
    this.leave(from);
    this.leave(to);
    return true;
  }

  /** Marks a booking for the present as running. */
  begin(booking: Booking): void {
    assert(booking.from === this.present);
    booking.from.starts--;
    booking.from.uses--;
  }

  /** Frees what is left of a running booking, and says whether anything was. */
  release(booking: Booking): bool {
    const to = booking.to;
    const early = to !== this.present;
    add(this.present, to, booking.size);
    this.leave(to);
    this.bookings.give(booking);
    return early;
  }

  /** The first step from which the booking fits, whole or up to `own`, where its own slot begins. */
  private earliest(booking: Booking, floor: ProfileStep, own: f64): ProfileStep {
    const size = booking.size;
    let step = floor;
    while (true) {
      while (step.free < size && step.time < own) step = step.next;
      const candidate = step;
      const end = strictlyAfter(candidate.time, booking.length);
      const until = end < own ? end : own;
      while (step.time < until && step.free >= size) step = step.next;
      if (step.time >= until) return candidate;
    }
  }

  private enter(booking: Booking, from: ProfileStep): void {
    const end = strictlyAfter(from.time, booking.length);
    let last = from;
    while (last.next.time <= end) last = last.next;
    this.attach(booking, from, this.stepAt(end, last));
    add(from, booking.to, -booking.size);
  }

  /** A move to an overlapping slot changes the plan only at the two ends. */
  private slide(booking: Booking, from: ProfileStep, end: f64): void {
    let last = booking.to;
    while (last.time > end) last = last.previous;
    const to = this.stepAt(end, last);
    add(from, booking.from, -booking.size);
    add(to, booking.to, booking.size);
    this.attach(booking, from, to);
  }

  private attach(booking: Booking, from: ProfileStep, to: ProfileStep): void {
    booking.from = from;
    booking.to = to;
    from.starts++;
    from.uses++;
    to.uses++;
  }

  /** The step at `time`, split off from the step that holds it if need be. */
  private stepAt(time: f64, holder: ProfileStep): ProfileStep {
    if (holder.time === time) return holder;
    const step = this.steps.take();
    step.time = time;
    step.free = holder.free;
    step.uses = 0;
    step.starts = 0;
    step.previous = holder;
    step.next = holder.next;
    holder.next.previous = step;
    holder.next = step;
    return step;
  }

  private leave(step: ProfileStep): void {
    if (--step.uses > 0) return;
    step.previous.next = step.next;
    step.next.previous = step.previous;
    this.steps.give(step);
  }
}

function add(from: ProfileStep, to: ProfileStep, processors: i32): void {
  for (let step = from; step !== to; step = step.next) step.free += processors;
}
