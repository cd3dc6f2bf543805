// Finds the first job that fits a hole without reading the queue. Jobs of one size form a treap
// (Seidel and Aragon 1996) in queue order, whose nodes know the least estimate below them. A
// search costs the number of distinct sizes that fit times the logarithm of the queue.
import { insertAt, removeAt } from "../base/arrays";
import { Job } from "../base/job";
import { RecordPool } from "../base/memory";
import { lesser } from "../base/numbers";
import { scramble } from "../base/random";
import { Hole } from "./hole";
import { IndexEntry, JobIndex } from "./job-index";
import { SizeIndexNode } from "./size-index-node";

@final
@unmanaged
class Bucket {
  size: i32;
  root: SizeIndexNode;
  first: SizeIndexNode;
}

@final
export class SizeIndex extends JobIndex {
  /** A bucket for each size that some job has, by rising size. */
  private buckets: Array<Bucket> = [] as Bucket[];
  private pool: RecordPool<Bucket> = new RecordPool<Bucket>();
  private nodes: RecordPool<SizeIndexNode> = new RecordPool<SizeIndexNode>();

  insert(job: Job, key: f64): void {
    const node = this.nodes.take();
    this.enter(node, job, key);
    this.plant(node);
  }

  first(): IndexEntry {
    const buckets = this.buckets;
    let best = buckets[0].first;
    for (let i = 1; i < buckets.length; i++) if (buckets[i].first.precedes(best)) best = buckets[i].first;
    return best;
  }

  firstIn(hole: Hole): Job | null {
    return this.search(hole, null);
  }

  /** The first job that the hole admits, among those behind this one. */
  nextIn(hole: Hole, passed: Job): Job | null {
    return this.search(hole, changetype<SizeIndexNode>(this.entryOf(passed)));
  }

  protected drop(entry: IndexEntry): void {
    this.uproot(changetype<SizeIndexNode>(entry));
    this.nodes.give(changetype<SizeIndexNode>(entry));
  }

  private search(hole: Hole, after: SizeIndexNode | null): Job | null {
    const buckets = this.buckets;
    let best: SizeIndexNode | null = null;
    // Backfilling drains the small sizes first, so the large ones are likelier to find an early job, and spare the rest.
    for (let i = this.indexOf(hole.idle + 1) - 1; i >= 0; i--) {
      const bucket = buckets[i];
      if (!hole.admits(bucket.size, bucket.root.leastEstimate)) continue;
      if (best && best.precedes(bucket.first)) continue;
      const found = after ? firstAfter(bucket.root, hole, after) : firstInBucket(bucket, hole, best);
      if (found && (!best || found.precedes(best))) best = found;
    }
    return best ? best.job : null;
  }

  private plant(node: SizeIndexNode): void {
    node.rank = <u32>scramble(<u64>node.serial);
    node.earlier = null;
    node.later = null;
    node.leastEstimate = node.estimate;
    const index = this.indexOf(node.size);
    if (index < this.buckets.length && this.buckets[index].size === node.size) {
      const bucket = this.buckets[index];
      bucket.root = withEntry(bucket.root, node);
      if (node.precedes(bucket.first)) bucket.first = node;
      return;
    }
    const bucket = this.pool.take();
    bucket.size = node.size;
    bucket.root = node;
    bucket.first = node;
    insertAt<Bucket>(this.buckets, index, bucket);
  }

  private uproot(node: SizeIndexNode): void {
    const index = this.indexOf(node.size);
    const bucket = this.buckets[index];
    const root = without(bucket.root, node);
    if (root) {
      bucket.root = root;
      if (bucket.first === node) bucket.first = leftmost(root);
      return;
    }
    removeAt<Bucket>(this.buckets, index);
    this.pool.give(bucket);
    this.isEmpty = this.buckets.length === 0;
  }

  /** The first bucket of at least this size. */
  private indexOf(size: i32): i32 {
    const buckets = this.buckets;
    let low = 0;
    for (let span = buckets.length; span > 0; ) {
      const half = (span + 1) >> 1;
      low += half & -(<i32>(buckets[low + half - 1].size < size));
      span -= half;
    }
    return low;
  }
}

/** Gives up once the job can only lie behind `rival`. */
function firstInBucket(bucket: Bucket, hole: Hole, rival: SizeIndexNode | null): SizeIndexNode | null {
  if (hole.admits(bucket.size, bucket.first.estimate)) return bucket.first;
  const now = hole.now;
  const shadow = hole.shadow;
  let node = bucket.root;
  while (true) {
    const earlier = node.earlier;
    if (earlier && now + earlier.leastEstimate <= shadow) node = earlier;
    else if (now + node.estimate <= shadow) return node;
    else if (rival && rival.precedes(node)) return null;
    else node = node.later!;
  }
}

function firstAfter(node: SizeIndexNode | null, hole: Hole, after: SizeIndexNode): SizeIndexNode | null {
  if (!node || !hole.admits(node.size, node.leastEstimate)) return null;
  if (after.precedes(node)) {
    const found = firstAfter(node.earlier, hole, after);
    if (found) return found;
    if (hole.admits(node.size, node.estimate)) return node;
  }
  return firstAfter(node.later, hole, after);
}

function leftmost(root: SizeIndexNode): SizeIndexNode {
  let node = root;
  for (let earlier = node.earlier; earlier; earlier = node.earlier) node = earlier;
  return node;
}

function refreshed(node: SizeIndexNode): SizeIndexNode {
  const earlier = node.earlier;
  const later = node.later;
  let least = node.estimate;
  if (earlier) least = lesser(least, earlier.leastEstimate);
  if (later) least = lesser(least, later.leastEstimate);
  node.leastEstimate = least;
  return node;
}

function withEntry(root: SizeIndexNode | null, node: SizeIndexNode): SizeIndexNode {
  if (!root) return node;
  if (node.precedes(root)) {
    const child = withEntry(root.earlier, node);
    root.earlier = child;
    if (child.rank > root.rank) {
      root.earlier = child.later;
      child.later = refreshed(root);
      return refreshed(child);
    }
  } else {
    const child = withEntry(root.later, node);
    root.later = child;
    if (child.rank > root.rank) {
      root.later = child.earlier;
      child.earlier = refreshed(root);
      return refreshed(child);
    }
  }
  root.leastEstimate = lesser(root.leastEstimate, node.estimate);
  return root;
}

function without(root: SizeIndexNode, node: SizeIndexNode): SizeIndexNode | null {
  if (root === node) return joined(node.earlier, node.later);
  if (node.precedes(root)) root.earlier = without(root.earlier!, node);
  else root.later = without(root.later!, node);
  return root.leastEstimate === node.estimate ? refreshed(root) : root;
}

function joined(earlier: SizeIndexNode | null, later: SizeIndexNode | null): SizeIndexNode | null {
  if (!earlier) return later;
  if (!later) return earlier;
  if (earlier.rank > later.rank) {
    earlier.later = joined(earlier.later, later);
    return refreshed(earlier);
  }
  later.earlier = joined(earlier, later.earlier);
  return refreshed(later);
}
