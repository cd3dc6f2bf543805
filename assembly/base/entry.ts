import { Job } from "./job";

/** A job's place in one fit queue: a link of its front list, or a node of its index. */
@final
@unmanaged
export class Entry {
  key: f64;
  serial: i64;
  estimate: f64;
  /** In the index, the least estimate in this subtree. */
  leastEstimate: f64;
  size: i32;
  job: Job;
  /** The previous link, or the left child. */
  earlier: Entry | null;
  /** The next link, or the right child. */
  later: Entry | null;
  /** The same job's entry in another queue. */
  sibling: Entry | null;
  queue: usize;
  /** In the index, a random rank that keeps the tree shallow; in the front list, 0. */
  rank: u32;

  @inline precedes(other: Entry): bool {
    return this.key < other.key || (this.key === other.key && this.serial < other.serial);
  }
}
