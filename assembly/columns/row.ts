import { BLOCK_JOBS, BlockColumn } from "../abi";
import { allocate } from "../base/memory";
import { BLOCK_BYTES, Block } from "../workloads/workload";

const COLUMN: usize = 8 * BLOCK_JOBS;
const RUNTIME = <usize>BlockColumn.Runtime * COLUMN;
const ESTIMATE = <usize>BlockColumn.Estimate * COLUMN;
const OVERHEAD = <usize>BlockColumn.Overhead * COLUMN;
const PARALLELISM = <usize>BlockColumn.Parallelism * COLUMN;
// The columns that follow a block's own.
const START: usize = BLOCK_BYTES;
const DURATION: usize = START + COLUMN;
const SIZE: usize = DURATION + COLUMN;
/** The address of the first row of the next block. */
const LINK: usize = SIZE + COLUMN;

/** A job as a row of a block. The object is the address of its submit time, and its other fields lie a column apart. */
@final
@unmanaged
export class Row {
  /** The first row of a new block. It is aligned to a column, so an address tells a row's place. */
  static allocateBlock(): Row {
    return changetype<Row>((allocate(LINK + COLUMN) + COLUMN - 1) & ~(COLUMN - 1));
  }

  @inline get submit(): f64 {
    return load<f64>(changetype<usize>(this));
  }
  @inline get runtime(): f64 {
    return load<f64>(changetype<usize>(this), RUNTIME);
  }
  @inline get estimate(): f64 {
    return load<f64>(changetype<usize>(this), ESTIMATE);
  }
  @inline get overhead(): f64 {
    return load<f64>(changetype<usize>(this), OVERHEAD);
  }
  @inline get parallelism(): f64 {
    return load<f64>(changetype<usize>(this), PARALLELISM);
  }
  @inline get size(): i32 {
    return load<i32>(changetype<usize>(this), SIZE);
  }
  /** It shares the column of the sizes, which take only half of it. */
  @inline get processors(): i32 {
    return load<i32>(changetype<usize>(this), SIZE + 4);
  }
  @inline get start(): f64 {
    return load<f64>(changetype<usize>(this), START);
  }
  @inline get duration(): f64 {
    return load<f64>(changetype<usize>(this), DURATION);
  }

  @inline run(start: f64, processors: i32, duration: f64): void {
    store<i32>(changetype<usize>(this), processors, SIZE + 4);
    store<f64>(changetype<usize>(this), start, START);
    store<f64>(changetype<usize>(this), duration, DURATION);
  }

  // The same fields of this row and the next, as vectors.
  @inline get submits(): v128 {
    return v128.load(changetype<usize>(this));
  }
  @inline get runtimes(): v128 {
    return v128.load(changetype<usize>(this), RUNTIME);
  }
  @inline get starts(): v128 {
    return v128.load(changetype<usize>(this), START);
  }
  @inline get durations(): v128 {
    return v128.load(changetype<usize>(this), DURATION);
  }

  /** The row so many places on in the same block. */
  @inline plus(rows: i32): Row {
    return changetype<Row>(changetype<usize>(this) + 8 * <usize>rows);
  }

  /** The next job, which may be the first of the next block. */
  @inline get next(): Row {
    const next = changetype<usize>(this) + 8;
    return changetype<Row>((next & (COLUMN - 1)) !== 0 ? next : load<usize>(next, LINK - COLUMN));
  }

  // The rest is for the first row of a block.

  @inline get block(): Block {
    return changetype<Block>(this);
  }

  @inline get nextBlock(): Row {
    return load<Row>(changetype<usize>(this), LINK);
  }
  @inline set nextBlock(first: Row) {
    store<Row>(changetype<usize>(this), first, LINK);
  }

  /** Copies the sizes, which a workload writes four bytes apart, to where rows read them. */
  spreadSizes(): void {
    const sizes = this.block.size;
    for (let i = 0; i < BLOCK_JOBS; i += 4) {
      const four = sizes.lanes(i);
      v128.store(changetype<usize>(this.plus(i)), i64x2.extend_low_i32x4_u(four), SIZE);
      v128.store(changetype<usize>(this.plus(i)), i64x2.extend_high_i32x4_u(four), SIZE + 16);
    }
  }
}
