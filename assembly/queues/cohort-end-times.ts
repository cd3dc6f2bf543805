import { Column } from "../base/memory";
import { lesser } from "../base/numbers";
import { CHUNK } from "./cohorts";

/** The bits of infinity. Those of floats that are not negative compare as whole numbers, without a branch. */
const NEVER: i64 = 0x7ff0000000000000;
const LANE: i64 = CHUNK - 1;

/** Some of the slots of `Cohorts`, each with the reading of one clock at which its head ends, and with a rank. */
@final
export class CohortEndTimes {
  private laneBits: v128 = i64x2.splat(LANE);
  /** The least reading at which a job ends, or infinity if no slot is here. */
  firstReading: f64 = Infinity;
  firstSlot: i32 = 0;
  leastRank: i32 = i32.MAX_VALUE;
  private readings: Column<i64> = Column.of<i64>(0);
  private ranks: Column<i32> = Column.of<i32>(0);
  private capacity: i32 = 0;

  @inline has(slot: i32): bool {
    return this.ranks[slot] !== i32.MAX_VALUE;
  }

  @inline readingAt(slot: i32): f64 {
    return reinterpret<f64>(this.readings[slot] & ~LANE);
  }

  /** Adds a slot, given the bits of its reading. If it was here with an earlier one, `review` must follow. */
  @inline put(slot: i32, reading: f64, rank: i32): void {
    const first = this.firstReading;
    this.firstReading = lesser(first, reading);
    this.firstSlot = select<i32>(slot, this.firstSlot, reading < first);
    this.leastRank = min(this.leastRank, rank);
    this.readings[slot] = ((reinterpret<i64>(reading) + CHUNK / 2) & ~LANE) | <i64>(slot & (CHUNK - 1));
    this.ranks[slot] = rank;
  }

  /** `review` must follow. */
  @inline drop(slot: i32): void {
    this.readings[slot] = NEVER;
    this.ranks[slot] = i32.MAX_VALUE;
  }

  /** Finds the first reading and the least rank again. */
  @inline review(width: i32): void {
    let first = this.firstIn(0);
    let firstChunk = 0;
    let ranks = this.ranksIn(0);
    if (width > CHUNK) {
      let chunk = CHUNK;
      do {
        const least = this.firstIn(chunk);
        firstChunk = select<i32>(chunk, firstChunk, f64x2.extract_lane(least, 0) < f64x2.extract_lane(first, 0));
        first = f64x2.pmin(first, least);
        ranks = i32x4.min_s(ranks, this.ranksIn(chunk));
        chunk += CHUNK;
      } while (chunk < width);
    }
    this.firstReading = f64x2.extract_lane(v128.andnot(first, this.laneBits), 0);
    this.firstSlot = firstChunk + (i32x4.extract_lane(first, 0) & (CHUNK - 1));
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

  @inline private firstIn(chunk: i32): v128 {
    // One at a time, since a vector load must wait for a narrower store to retire.
    const at = this.readings.addressOf(chunk);
    const lower = f64x2.pmin(
      f64x2.pmin(v128.load64_splat(at), v128.load64_splat(at, 8)),
      f64x2.pmin(v128.load64_splat(at, 16), v128.load64_splat(at, 24)),
    );
    const upper = f64x2.pmin(
      f64x2.pmin(v128.load64_splat(at, 32), v128.load64_splat(at, 40)),
      f64x2.pmin(v128.load64_splat(at, 48), v128.load64_splat(at, 56)),
    );
    return f64x2.pmin(lower, upper);
  }

  @inline private ranksIn(chunk: i32): v128 {
    const at = this.ranks.addressOf(chunk);
    return i32x4.min_s(v128.load(at), v128.load(at, 16));
  }
}
