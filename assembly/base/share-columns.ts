// The columns of a `ShareTable`, in chunks of eight slots, and the arithmetic on a vector of slots.

// Columns of floats.
/** The demand that the slot's first job has left, and how fast that falls. */
export const LEFT: usize = 0;
export const SPEED: usize = 64;
/** S(size), and one over it. */
export const AVERAGE: usize = 128;
export const INVERSE: usize = 192;
export const INDEX: usize = 256;
/** The share that the host last heard of. */
export const REPORTED: usize = 320;

// Columns of 32-bit integers.
/** 0 in a vacant slot. */
export const SIZE: usize = 384;
export const COUNT: usize = 416;
/** The processors left over if every job got up to this slot's size. Its jobs get their size unless it is negative. */
export const SLACK: usize = 448;
export const JOB: usize = 480;
export const CHUNK_BYTES: usize = 512;

/** Two neighbouring slots of the float columns. */
@final
@unmanaged
export class Pair {
  @inline static at(address: usize): Pair {
    return changetype<Pair>(address);
  }

  @inline run(elapsed: v128): void {
    const at = changetype<usize>(this);
    v128.store(at, f64x2.sub(v128.load(at, LEFT), f64x2.mul(elapsed, v128.load(at, SPEED))), LEFT);
  }

  /** Sets the speeds to at most `rate`. Returns the times to go, with each slot's index in the low bits. */
  @inline limit(rate: v128, inverseRate: v128, indexBits: v128): v128 {
    const at = changetype<usize>(this);
    v128.store(at, f64x2.pmin(v128.load(at, AVERAGE), rate), SPEED);
    const time = f64x2.mul(v128.load(at, LEFT), f64x2.pmax(v128.load(at, INVERSE), inverseRate));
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

/** Four neighbouring slots of the integer columns. */
@final
@unmanaged
export class Quad {
  @inline static at(address: usize): Quad {
    return changetype<Quad>(address);
  }

  /** What each job here would take beside one of this size, if all got up to that size. */
  @inline overlap(size: v128): v128 {
    return i32x4.min_s(v128.load(changetype<usize>(this), SIZE), size);
  }

  @inline timesCount(each: v128): v128 {
    return i32x4.mul(each, v128.load(changetype<usize>(this), COUNT));
  }

  /** Makes room for a job. A lane of the result is negative where its slot then no longer gets its size. */
  @inline countIn(overlap: v128): v128 {
    return this.setSlack(i32x4.sub(v128.load(changetype<usize>(this), SLACK), overlap));
  }

  /** The reverse, but for the slot of the job that leaves, whose lane is 0. */
  @inline countOut(size: v128, job: v128): v128 {
    const at = changetype<usize>(this);
    const crossings = this.setSlack(i32x4.add(v128.load(at, SLACK), this.overlap(size)));
    return v128.andnot(crossings, i32x4.eq(v128.load(at, JOB), job));
  }

  /** The counts of the slots that get their size, and 0 for the others. */
  @inline get satisfied(): v128 {
    const at = changetype<usize>(this);
    return v128.andnot(v128.load(at, COUNT), i32x4.shr_s(v128.load(at, SLACK), 31));
  }

  @inline get sizes(): v128 {
    return v128.load(changetype<usize>(this), SIZE);
  }

  @inline private setSlack(slack: v128): v128 {
    const before = v128.load(changetype<usize>(this), SLACK);
    v128.store(changetype<usize>(this), slack, SLACK);
    return v128.xor(before, slack);
  }

  @inline static sum(values: v128): i32 {
    const halves = i32x4.add(values, i32x4.shuffle(values, values, 2, 3, 0, 1));
    return i32x4.extract_lane(i32x4.add(halves, i32x4.shuffle(halves, halves, 1, 0, 3, 2)), 0);
  }
}
