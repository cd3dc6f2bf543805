import { allocate } from "../../base/memory";

const ENTRIES: usize = 2048;
const ENTRY_BYTES: usize = 32;

/** With nobody to share among, it is a share beyond any size. */
export function equalShare(processors: i32, sharers: i32): f64 {
  return sharers > 0 ? <f64>processors / <f64>sharers : 1e12;
}

@final
@unmanaged
export class Rate {
  speedup: f64;
  inverse: f64;
  processors: i32;
  sharers: i32;
}

/** Remembers the speedup on an equal share, which would put three divisions between any two events. */
@final
export class SharedRates {
  private entries: usize = allocate((ENTRIES + 1) * ENTRY_BYTES);

  constructor() {
    // Zeroed memory would match the one pair that belongs in the first entry.
    changetype<Rate>(this.entries).sharers = -1;
  }

  @inline of(processors: i32, sharers: i32, overhead: f64): Rate {
    const rate = changetype<Rate>(this.entries + (<usize>(processors + 129 * sharers) & (ENTRIES - 1)) * ENTRY_BYTES);
    if (((rate.processors ^ processors) | (rate.sharers ^ sharers)) !== 0)
      this.compute(rate, processors, sharers, overhead);
    return rate;
  }

  /** A rate that is good until the next call. */
  once(speedup: f64): Rate {
    const rate = changetype<Rate>(this.entries + ENTRIES * ENTRY_BYTES);
    rate.speedup = speedup;
    rate.inverse = 1.0 / speedup;
    return rate;
  }

  /** A share k + f runs at (1 - f) S(k) + f S(k + 1), here over a common denominator. */
  private compute(rate: Rate, processors: i32, sharers: i32, overhead: f64): void {
    const share = equalShare(processors, sharers);
    const whole = Math.floor(share);
    const top = (1.0 + overhead) * (share + overhead * whole * (whole + 1.0));
    const bottom = (1.0 + overhead * whole) * (1.0 + overhead + overhead * whole);
    rate.speedup = top / bottom;
    rate.inverse = bottom / top;
    rate.processors = processors;
    rate.sharers = sharers;
  }
}
