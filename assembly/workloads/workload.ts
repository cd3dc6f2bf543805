import { allocate, Column } from "../base/memory";
import { RandomKey } from "../base/random";

export const BLOCK_JOBS = 256;
const COLUMN: usize = 8 * BLOCK_JOBS;
export const BLOCK_BYTES = 9 * 8 * BLOCK_JOBS;

/** The next jobs of a workload, a column for each field of `Job`. `src/kernel/layout.ts` has the same layout. */
@final
@unmanaged
export class Block {
  static create(): Block {
    return changetype<Block>(allocate(BLOCK_BYTES));
  }

  @inline get submit(): Column<f64> {
    return this.column<f64>(0);
  }
  @inline get runtime(): Column<f64> {
    return this.column<f64>(1);
  }
  @inline get estimate(): Column<f64> {
    return this.column<f64>(2);
  }
  @inline get overhead(): Column<f64> {
    return this.column<f64>(3);
  }
  @inline get size(): Column<i32> {
    return this.column<i32>(4);
  }
  /** Which of a batch's tallies the job counts in. */
  @inline get group(): Column<i32> {
    return this.column<i32>(5);
  }
  @inline get user(): Column<i32> {
    return this.column<i32>(6);
  }
  @inline get width(): Column<i32> {
    return this.column<i32>(7);
  }
  @inline get parallelism(): Column<f64> {
    return this.column<f64>(8);
  }

  @inline private column<T>(index: usize): Column<T> {
    return changetype<Column<T>>(changetype<usize>(this) + index * COLUMN);
  }
}

export abstract class Workload {
  /** Whether it fills `user`, `width` or `parallelism`. */
  hasDetails: bool = false;
  hasExactEstimates: bool = false;

  abstract seed(key: RandomKey): void;
  /** Writes the next jobs in submit order, and returns how many: a full block, until they run out. */
  abstract fill(block: Block): i32;
}
