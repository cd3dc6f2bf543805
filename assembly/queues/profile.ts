// How many processors are free at each time from now on. The steps reach only to a horizon, which no
// booking begins beyond. From there on processors only come free, so a search need not look, and
// the bookings that end there wait in a sorted list. With nobody waiting, the horizon is the present.
import { RecordPool } from "../base/memory";
import { strictlyAfter } from "../base/numbers";
import { GapIndex } from "./gap-index";
import { Booking, ProfileStep } from "./profile-records";
import { SortedList } from "./sorted-list";

/** The blocks are cut anew once their unevenness has cost this many readings of the whole profile. */
const MOST_WASTE: i64 = 16;

/** A step before the present or at infinity. It has no room and is in no real block, so it stops every walk. */
function boundary(time: f64, block: i32): ProfileStep {
  const step = changetype<ProfileStep>(heap.alloc(offsetof<ProfileStep>()));
  step.time = time;
  step.free = -1;
  step.block = block;
  return step;
}

@final
export class Profile {
  private steps: RecordPool<ProfileStep> = new RecordPool<ProfileStep>();
  private bookings: RecordPool<Booking> = new RecordPool<Booking>();
  private stepCount: i32 = 0;
  private beyondHorizon: SortedList<Booking> = new SortedList<Booking>();
  private never: ProfileStep = boundary(Infinity, i32.MAX_VALUE);
  /** The step at the current time. */
  present: ProfileStep = changetype<ProfileStep>(0);

  constructor(private gaps: GapIndex) {}

  static of(processors: i32): Profile {
    const profile = new Profile(new GapIndex(processors));
    const past = boundary(-Infinity, -1);
    past.next = profile.never;
    profile.present = profile.stepAt(0.0, past);
    profile.present.free = processors;
    profile.reindex();
    return profile;
  }

  /** Moves to a time before which every booking has been started, and every one that ends released. */
  @inline advanceTo(now: f64): void {
    if (this.beyondHorizon.firstKey <= now) this.extendHorizon();
    while (this.present.next.time <= now) {
      const passed = this.present;
      this.present = passed.next;
      this.drop(passed);
    }
    this.present.time = now;
  }

  /** The time of the first booking that has yet to start. There must be one. */
  get nextStart(): f64 {
    let step = this.present;
    while (!step.starting) step = step.next;
    return step.time;
  }

  /** The first step from which a new job fits. */
  earliestSlot(size: i32, length: f64): ProfileStep {
    if (this.horizon !== this.present) {
      const gap = this.firstGap(size, length, this.never);
      if (gap) return gap;
    }
    while (this.horizon.free < size) this.extendHorizon();
    return this.horizon;
  }

  /** The first step from which a job fits, if it then ends by `limit`. */
  @inline gapBefore(limit: ProfileStep, size: i32, length: f64): ProfileStep | null {
    if (this.present.time + length > limit.time) return null;
    return this.firstGap(size, length, limit);
  }

  /** A booking for no jobs yet. `replaced` is a later one of the same length, which helps to find its end. */
  @inline open(from: ProfileStep, size: i32, length: f64, replaced: Booking | null): Booking {
    const booking = this.bookings.take();
    const end = strictlyAfter(from.time, length);
    booking.size = size;
    booking.count = 0;
    booking.end = end;
    booking.from = from;
    from.uses++;
    const other = from.starting;
    booking.previousStarting = null;
    booking.nextStarting = other;
    if (other) other.previousStarting = booking;
    from.starting = booking;

    if (end > this.horizon.time) {
      booking.to = this.never;
      this.beyondHorizon.insert(end, booking);
      return booking;
    }
    let holder = from;
    if (replaced && end > replaced.from.time) for (holder = replaced.to; holder.time > end; ) holder = holder.previous;
    else while (holder.next.time <= end) holder = holder.next;
    booking.to = this.stepAt(end, holder);
    booking.to.uses++;
    return booking;
  }

  /** Adds a job to a booking. */
  @inline enter(booking: Booking): void {
    booking.count++;
    this.take(booking.from, booking.to, booking.size);
  }

  /** Moves jobs to an earlier booking of the same length. Where the two overlap, nothing changes. */
  @inline transfer(jobs: i32, source: Booking, target: Booking): void {
    const processors = jobs * source.size;
    const overlaps = target.end > source.from.time;
    this.take(target.from, overlaps ? source.from : target.to, processors);
    this.free(overlaps ? target.to : source.from, source.to, processors);
    target.count += jobs;
    source.count -= jobs;
    if (source.count > 0) return;
    this.begin(source);
    this.close(source);
  }

  /** Takes a booking off the list of those that have yet to start. */
  @inline begin(booking: Booking): void {
    const next = booking.nextStarting;
    const previous = booking.previousStarting;
    if (next) next.previousStarting = previous;
    if (previous) previous.nextStarting = next;
    else booking.from.starting = next;
    this.leave(booking.from);
  }

  /** Frees what one running job has left of its booking, and says whether it had anything left. */
  release(booking: Booking): bool {
    const isEarly = booking.to !== this.present;
    this.free(this.present, booking.to, booking.size);
    if (--booking.count === 0) this.close(booking);
    return isEarly;
  }

  @inline private get horizon(): ProfileStep {
    return this.never.previous;
  }

  private extendHorizon(): void {
    const ends = this.beyondHorizon;
    const step = this.stepAt(ends.firstKey, this.horizon);
    while (ends.firstKey === step.time) {
      const booking = ends.shift();
      booking.to = step;
      step.uses++;
      step.free += booking.count * booking.size;
    }
    this.gaps.append(step);
  }

  @inline private take(from: ProfileStep, to: ProfileStep, processors: i32): void {
    for (let step = from; step !== to; step = step.next) {
      step.free -= processors;
      if (!ASC_NO_ASSERT) assert(step.free >= 0);
    }
  }

  @inline private free(from: ProfileStep, to: ProfileStep, processors: i32): void {
    for (let step = from; step !== to; ) {
      const block = step.block;
      let least = step.free;
      let most = least;
      do {
        least = min(least, step.free);
        most = max(most, step.free);
        step.free += processors;
        step = step.next;
      } while (step !== to && step.block === block);
      this.gaps.freed(block, least, most + processors);
    }
  }

  @inline private close(booking: Booking): void {
    if (booking.to === this.never) this.beyondHorizon.remove(booking.end, booking);
    else this.leave(booking.to);
    this.bookings.give(booking);
  }

  /** The step at `time`, split off from the step that holds it if need be. */
  @inline private stepAt(time: f64, holder: ProfileStep): ProfileStep {
    if (holder.time === time) return holder;
    const step = this.steps.take();
    step.time = time;
    step.free = holder.free;
    step.block = holder.block;
    step.uses = 0;
    step.starting = null;
    step.previous = holder;
    step.next = holder.next;
    holder.next.previous = step;
    holder.next = step;
    this.stepCount++;
    return step;
  }

  @inline private leave(step: ProfileStep): void {
    if (--step.uses === 0 && step.block === step.previous.block) this.drop(step);
  }

  @inline private drop(step: ProfileStep): void {
    if (!ASC_NO_ASSERT) assert(step.uses === 0);
    step.previous.next = step.next;
    step.next.previous = step.previous;
    this.steps.give(step);
    this.stepCount--;
  }

  private firstGap(size: i32, length: f64, limit: ProfileStep): ProfileStep | null {
    if (this.gaps.waste > MOST_WASTE * this.stepCount) this.reindex();
    return this.gaps.first(size, length, this.present, limit);
  }

  private reindex(): void {
    this.gaps.reset(this.stepCount);
    for (let step = this.present; step !== this.never; ) {
      const next = step.next;
      if (step.uses > 0 || step === this.present) this.gaps.append(step);
      else this.drop(step);
      step = next;
    }
  }
}
