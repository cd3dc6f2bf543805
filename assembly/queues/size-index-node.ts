import { IndexEntry } from "./job-index";
import { goesFirst } from "./order";

/** A job's node in the treap of its size. */
@final
@unmanaged
export class SizeIndexNode extends IndexEntry {
  /** The least estimate in this subtree. */
  leastEstimate: f64;
  earlier: SizeIndexNode | null;
  later: SizeIndexNode | null;
  /** Random, which keeps the tree shallow. */
  rank: u32;

  @inline precedes(other: SizeIndexNode): bool {
    return goesFirst(this.key, this.serial, other.key, other.serial);
  }
}
