import { Column } from "../base/memory";
import { lesser } from "../base/numbers";
import { CHUNK } from "./cohorts";

/** Every rank is below this, and above 0. */
export const NO_RANK = 1 << 30;
const LANE: i64 = CHUNK - 1;

/**
 * Some of the slots of `Cohorts`, each with the reading of one clock at which its head ends, and with a rank. A slot
 * is a vector of the two. Both order as floats do and end in bits of the slot's number, so one pass finds the least of each.
 */
@final
export class CohortEndTimes {
  // As fields these cost a load, where V8 would build a literal anew each time.
  private vacant: v128 = i64x2.replace_lane(f64x2.splat(Infinity), 1, (<i64>NO_RANK) << 32);
  private laneBits: v128 = i64x2.splat(LANE);
  /** The least reading at which a job ends, or infinity if no slot is here. */
  firstReading: f64 = Infinity;
  /** The least rank, and below it its slot. */
  private least: i64 = (<i64>NO_RANK) << 32;
  firstSlot: i32 = 0;
  private slots: Column<v128> = Column.of<v128>(0);
  private capacity: i32 = 0;

  @inline get leastRank(): i32 {
    return <i32>(this.least >> 32);
  }

  @inline get slotOfLeastRank(): i32 {
    return <i32>this.least;
  }

  @inline has(slot: i32): bool {
    return this.readingAt(slot) !== Infinity;
  }

  @inline readingAt(slot: i32): f64 {
    return f64x2.extract_lane(v128.andnot(this.slots[slot], this.laneBits), 0);
  }

  /** Adds a slot. If it was here with an earlier reading, `review` must follow. */
  @inline put(slot: i32, reading: f64, rank: i32): void {
    const first = this.firstReading;
    this.firstReading = lesser(first, reading);
    this.firstSlot = select<i32>(slot, this.firstSlot, reading < first);
    const ranked = ((<i64>rank) << 32) | <i64>(<u32>slot);
    this.least = min(this.least, ranked);
    const marked = ((reinterpret<i64>(reading) + CHUNK / 2) & ~LANE) | (ranked & LANE);
    this.slots[slot] = i64x2.replace_lane(i64x2.splat(marked), 1, ranked);
  }

  /** `review` must follow. */
  @inline drop(slot: i32): void {
    this.slots[slot] = this.vacant;
  }

  /** Finds the first reading and the least rank again. */
  @inline review(width: i32): void {
    let least = this.leastIn(0);
    let firstChunk = 0;
    if (width > CHUNK) {
      let chunk = CHUNK;
      do {
        const next = this.leastIn(chunk);
        firstChunk = select<i32>(chunk, firstChunk, f64x2.extract_lane(next, 0) < f64x2.extract_lane(least, 0));
        least = f64x2.pmin(least, next);
        chunk += CHUNK;
      } while (chunk < width);
    }
    this.firstReading = f64x2.extract_lane(v128.andnot(least, this.laneBits), 0);
    this.firstSlot = firstChunk + (i32x4.extract_lane(least, 0) & (CHUNK - 1));
    this.least = i64x2.extract_lane(least, 1);
  }

  reserve(capacity: i32): void {
    const old = this.capacity;
    if (capacity === old) return;
    this.slots = this.slots.movedDown(0, old, capacity);
    this.capacity = capacity;
    for (let slot = old; slot < capacity; slot++) this.drop(slot);
  }

  @inline private leastIn(chunk: i32): v128 {
    const at = this.slots.addressOf(chunk);
    const lower = f64x2.pmin(
      f64x2.pmin(v128.load(at), v128.load(at, 16)),
      f64x2.pmin(v128.load(at, 32), v128.load(at, 48)),
    );
    const upper = f64x2.pmin(
      f64x2.pmin(v128.load(at, 64), v128.load(at, 80)),
      f64x2.pmin(v128.load(at, 96), v128.load(at, 112)),
    );
    return f64x2.pmin(lower, upper);
  }
}
