import { Job } from "../base/job";

/** A job's node in one size index. The job's `place` leads to all of its nodes. */
@final
@unmanaged
export class SizeIndexNode {
  key: f64;
  serial: i64;
  estimate: f64;
  /** The least estimate in this subtree. */
  leastEstimate: f64;
  size: i32;
  job: Job;
  earlier: SizeIndexNode | null;
  later: SizeIndexNode | null;
  /** The same job's node in another index. */
  sibling: SizeIndexNode | null;
  index: usize;
  /** Random, which keeps the tree shallow. */
  rank: u32;

  @inline precedes(other: SizeIndexNode): bool {
    return this.key < other.key || (this.key === other.key && this.serial < other.serial);
  }
}
