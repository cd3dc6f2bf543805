import { allocate } from "../../base/memory";

const ENTRIES: usize = 2048;
const ENTRY_BYTES: usize = 32;

/** With nobody to share among, it is a share beyond any size. */
export function equalShare(processors: i32, sharers: i32): f64 {
  return sharers > 0 ? <f64>processors / <f64>sharers : 1e12;
}

@final
@unmanaged
class Rate {
  speedup: f64;
  inverse: f64;
  /** One more than the processors, so that zeroed memory matches nothing, and the sharers. */
  key: i64;
}

/** Remembers the speedup on an equal share, which would put three divisions between any two events. */
@final
export class SharedRates {
  private entries: usize = allocate(ENTRIES * ENTRY_BYTES);

  @inline of(processors: i32, sharers: i32, overhead: f64): Rate {
    const rate = changetype<Rate>(this.entries + (<usize>(processors + 129 * sharers) & (ENTRIES - 1)) * ENTRY_BYTES);
    const key = ((<i64>processors + 1) << 32) | <i64>sharers;
    if (rate.key !== key) this.compute(rate, equalShare(processors, sharers), overhead, key);
    return rate;
  }

  /** A share k + f runs at (1 - f) S(k) + f S(k + 1), here over a common denominator. */
  private compute(rate: Rate, share: f64, overhead: f64, key: i64): void {
    const whole = Math.floor(share);
    const top = (1.0 + overhead) * (share + overhead * whole * (whole + 1.0));
    const bottom = (1.0 + overhead * whole) * (1.0 + overhead + overhead * whole);
    rate.speedup = top / bottom;
    rate.inverse = bottom / top;
    rate.key = key;
  }
}
