import { Column } from "../base/memory";
import { CHUNK } from "./cohorts";

/** The bits of infinity. Those of floats that are not negative compare as whole numbers, without a branch. */
const NEVER: i64 = 0x7ff0000000000000;
const LANE: i64 = CHUNK - 1;

/** Some of the slots of `Cohorts`, each with the reading of one clock at which its head ends, and with a rank. */
@final
export class CohortEndTimes {
  /** The least reading, with its place within its chunk in the lowest bits. */
  private first: i64 = NEVER;
  private firstChunk: i32 = 0;
  leastRank: i32 = i32.MAX_VALUE;
  private readings: Column<i64> = Column.of<i64>(0);
  private ranks: Column<i32> = Column.of<i32>(0);
  private capacity: i32 = 0;

  /** The least reading at which a job ends, or infinity if no slot is here. */
  @inline get firstReading(): f64 {
    return reinterpret<f64>(this.first & ~LANE);
  }

  @inline get firstSlot(): i32 {
    return this.firstChunk + <i32>(this.first & LANE);
  }

  @inline has(slot: i32): bool {
    return this.ranks[slot] !== i32.MAX_VALUE;
  }

  @inline readingAt(slot: i32): f64 {
    return reinterpret<f64>(this.readings[slot] & ~LANE);
  }

  /** Adds a slot, given the bits of its reading. If it was here with an earlier one, `review` must follow. */
  @inline put(slot: i32, reading: i64, rank: i32): void {
    const marked = ((reading + CHUNK / 2) & ~LANE) | <i64>(slot & (CHUNK - 1));
    this.readings[slot] = marked;
    this.ranks[slot] = rank;
    this.firstChunk = select<i32>(slot & -CHUNK, this.firstChunk, marked < this.first);
    this.first = min(this.first, marked);
    this.leastRank = min(this.leastRank, rank);
  }

  /** `review` must follow. */
  @inline drop(slot: i32): void {
    this.readings[slot] = NEVER;
    this.ranks[slot] = i32.MAX_VALUE;
  }

  /** Finds the first reading and the least rank again. */
  @inline review(width: i32): void {
    let first = NEVER;
    let firstChunk = 0;
    let ranks = i32x4.splat(i32.MAX_VALUE);
    let chunk = 0;
    do {
      // One at a time, since a vector load must wait for a narrower store to retire.
      const at = this.readings.addressOf(chunk);
      const lower = min(min(load<i64>(at), load<i64>(at, 8)), min(load<i64>(at, 16), load<i64>(at, 24)));
      const upper = min(min(load<i64>(at, 32), load<i64>(at, 40)), min(load<i64>(at, 48), load<i64>(at, 56)));
      const least = min(lower, upper);
      firstChunk = select<i32>(chunk, firstChunk, least < first);
      first = min(first, least);
      ranks = i32x4.min_s(ranks, i32x4.min_s(this.ranks.lanes(chunk), this.ranks.lanes(chunk + 4)));
      chunk += CHUNK;
    } while (chunk < width);
    this.first = first;
    this.firstChunk = firstChunk;
    ranks = i32x4.min_s(ranks, i32x4.shuffle(ranks, ranks, 2, 3, 0, 1));
    this.leastRank = i32x4.extract_lane(i32x4.min_s(ranks, i32x4.shuffle(ranks, ranks, 1, 0, 3, 2)), 0);
  }

  /** A bit for each slot of a chunk that has this rank. */
  @inline slotsRanked(rank: i32, chunk: i32): i32 {
    const wanted = i32x4.splat(rank);
    const hits = i16x8.narrow_i32x4_s(
      i32x4.eq(this.ranks.lanes(chunk), wanted),
      i32x4.eq(this.ranks.lanes(chunk + 4), wanted),
    );
    return i16x8.bitmask(hits);
  }

  reserve(capacity: i32): void {
    const old = this.capacity;
    if (capacity === old) return;
    this.readings = this.readings.movedDown(0, old, capacity);
    this.ranks = this.ranks.movedDown(0, old, capacity);
    this.capacity = capacity;
    for (let slot = old; slot < capacity; slot++) this.drop(slot);
  }
}
