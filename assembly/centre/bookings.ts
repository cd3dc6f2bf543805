import { insertAt } from "../base/arrays";
import { Column } from "../base/memory";
import { NodeSet } from "./node-set";

/** The plan of one backfill pass: which nodes are booked between each boundary and the next. */
@final
export class Bookings {
  /** The first boundary is minus infinity, and nothing is booked after the last. */
  private readonly times: Array<f64> = [] as f64[];
  private readonly booked: Array<NodeSet> = [] as NodeSet[];
  private readonly spare: Array<NodeSet> = [] as NodeSet[];
  /** The words of a set that still have nodes, while `leave` whittles it down. */
  private readonly indices: Column<i32>;
  private readonly bits: Column<u64>;

  /** Of the watched nodes, those that no booking takes before each boundary, as far as `keeps` has had to look. */
  private readonly watched: NodeSet;
  private readonly kept: Array<i32> = [] as i32[];
  private firstWatched: i32 = 0;

  constructor(private readonly nodes: i32) {
    const nothing = NodeSet.of(nodes);
    this.watched = NodeSet.of(nodes);
    this.indices = Column.of<i32>(nothing.words);
    this.bits = Column.of<u64>(nothing.words);
    this.times.push(-Infinity);
    this.booked.push(nothing);
  }

  clear(): void {
    while (this.booked.length > 1) this.spare.push(this.booked.pop());
    this.times.length = 1;
  }

  book(set: NodeSet, from: f64, until: f64): void {
    const first = this.split(from);
    for (let step = first, end = this.split(until); step < end; step++) this.booked[step].include(set);
  }

  /** Whether one of these nodes is booked at some time from `from` and before `until`. */
  collide(set: NodeSet, from: f64, until: f64): bool {
    for (let step = this.stepAt(from); step < this.times.length && this.times[step] < until; step++)
      if (set.overlaps(this.booked[step])) return true;
    return false;
  }

  /** Removes the nodes with a booking that ends after `from` and begins no later than `until`. */
  removeBooked(set: NodeSet, from: f64, until: f64): void {
    for (let step = this.stepAt(from); step < this.times.length && this.times[step] <= until; step++)
      set.exclude(this.booked[step]);
  }

  /** Whether `removeBooked` would leave so many of the nodes that are in both sets. It stops as soon as it cannot. */
  leave(a: NodeSet, b: NodeSet, needed: i32, from: f64, until: f64): bool {
    const indices = this.indices;
    const bits = this.bits;
    let step = this.stepAt(from);
    const first = this.booked[step];
    let words = 0;
    let count = 0;
    for (let index = 0, end = a.words; index < end; index++) {
      const left = a.word(index) & b.word(index) & ~first.word(index);
      indices[words] = index;
      bits[words] = left;
      words += <i32>(left !== 0);
      count += <i32>popcnt(left);
    }
    for (step++; count >= needed && step < this.times.length && this.times[step] <= until; step++) {
      const booked = this.booked[step];
      count = 0;
      for (let i = 0; i < words; i++) {
        const left = bits[i] & ~booked.word(indices[i]);
        bits[i] = left;
        count += <i32>popcnt(left);
      }
    }
    return count >= needed;
  }

  /** Begins the questions to `keeps` about some nodes from a time on. Nothing may be booked meanwhile. */
  watch(set: NodeSet, from: f64): void {
    this.firstWatched = this.stepAt(from);
    this.watched.copy(set);
    this.watched.exclude(this.booked[this.firstWatched]);
    this.kept.length = 0;
    this.kept.push(this.watched.count());
  }

  /** Whether `removeBooked` would leave so many of the watched nodes. */
  @inline keeps(needed: i32, until: f64): bool {
    const kept = this.kept;
    if (kept[0] < needed) return false;
    const last = this.stepAt(until) - this.firstWatched;
    while (kept.length <= last && kept[kept.length - 1] >= needed) {
      this.watched.exclude(this.booked[this.firstWatched + kept.length]);
      kept.push(this.watched.count());
    }
    return kept[min(last, kept.length - 1)] >= needed;
  }

  /** The first boundary after `from` at which one of these nodes comes free. Slurm looks one step beyond `until`. */
  nextRelease(set: NodeSet, from: f64, until: f64): f64 {
    for (let step = this.stepAt(from); step + 1 < this.times.length; step++) {
      if (set.hasAnyOf(this.booked[step], this.booked[step + 1])) return this.times[step + 1];
      if (this.times[step] > until) break;
    }
    return Infinity;
  }

  private stepAt(time: f64): i32 {
    let low = 0;
    for (let length = this.times.length; length > 1; ) {
      const half = length >> 1;
      low += this.times[low + half] <= time ? half : 0;
      length -= half;
    }
    return low;
  }

  /** Makes a boundary at a time, and returns the step that begins there. */
  private split(time: f64): i32 {
    const step = this.stepAt(time);
    if (this.times[step] === time) return step;
    const set = this.spare.length > 0 ? this.spare.pop() : NodeSet.of(this.nodes);
    set.copy(this.booked[step]);
    insertAt(this.times, step + 1, time);
    insertAt(this.booked, step + 1, set);
    return step + 1;
  }
}
