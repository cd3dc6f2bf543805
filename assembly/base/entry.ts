import { Job } from "./job";

/** A job's node in one size index. The job's `place` leads to all of its entries. */
@final
@unmanaged
export class Entry {
  key: f64;
  serial: i64;
  estimate: f64;
  /** The least estimate in this subtree. */
  leastEstimate: f64;
  size: i32;
  job: Job;
  earlier: Entry | null;
  later: Entry | null;
  /** The same job's entry in another index. */
  sibling: Entry | null;
  index: usize;
  /** Random, which keeps the tree shallow. */
  rank: u32;

  @inline precedes(other: Entry): bool {
    return this.key < other.key || (this.key === other.key && this.serial < other.serial);
  }
}
