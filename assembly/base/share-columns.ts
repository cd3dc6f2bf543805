// The columns of a `ShareTable`, and the arithmetic on two slots at a time.

// Where each column lies in a chunk of eight slots.
export const COUNT: usize = 0;
export const SIZE: usize = 64;
/** The processors that all jobs would take if each got up to this slot's size. */
export const CLAIM: usize = 128;
/** What the slot's first job has left, as time at full speed. */
export const LEFT: usize = 192;
/** 1 on a full share. */
export const SPEED: usize = 256;
/** S(size), and one over it. */
export const AVERAGE: usize = 320;
export const INVERSE: usize = 384;
export const INDEX: usize = 448;
/** The slot's processors at full size in the upper 32 bits, and its jobs in the lower. */
export const WEIGHT: usize = 512;
export const CHUNK_BYTES: usize = 576;

/** Two neighbouring slots. */
@final
@unmanaged
export class Pair {
  @inline static at(address: usize): Pair {
    return changetype<Pair>(address);
  }

  /** What these slots would take beside a job of this size, if all got up to that size. */
  @inline beside(size: v128): v128 {
    const at = changetype<usize>(this);
    return f64x2.mul(f64x2.pmin(v128.load(at, SIZE), size), v128.load(at, COUNT));
  }

  /** Lets time pass, and counts a job of this size in or out. Returns the weights of the slots that then get their size. */
  @inline change(elapsed: v128, size: v128, arrives: bool, processors: v128): v128 {
    const at = changetype<usize>(this);
    const overlap = f64x2.pmin(v128.load(at, SIZE), size);
    const claim = arrives ? f64x2.add(v128.load(at, CLAIM), overlap) : f64x2.sub(v128.load(at, CLAIM), overlap);
    v128.store(at, f64x2.sub(v128.load(at, LEFT), f64x2.mul(elapsed, v128.load(at, SPEED))), LEFT);
    v128.store(at, claim, CLAIM);
    return v128.and(v128.load(at, WEIGHT), f64x2.le(claim, processors));
  }

  /** Sets the speeds for a speedup of at most `rate`. Returns the times to go, with each slot's index in the low bits. */
  @inline limit(rate: v128, inverseRate: v128, one: v128, indexBits: v128): v128 {
    const at = changetype<usize>(this);
    v128.store(at, f64x2.pmin(one, f64x2.mul(rate, v128.load(at, INVERSE))), SPEED);
    const time = f64x2.mul(v128.load(at, LEFT), f64x2.pmax(one, f64x2.mul(inverseRate, v128.load(at, AVERAGE))));
    return v128.or(v128.andnot(time, indexBits), v128.load(at, INDEX));
  }

  /** Writes one slot as part of a whole vector, since a vector load must wait for a narrower store to retire. */
  @inline write(column: usize, value: f64, isMine: v128): void {
    const at = changetype<usize>(this) + column;
    v128.store(at, v128.bitselect(f64x2.splat(value), v128.load(at), isMine));
  }

  @inline laneOf(slot: i32): v128 {
    return i64x2.eq(v128.load(changetype<usize>(this), INDEX), i64x2.splat(<i64>slot));
  }
}
