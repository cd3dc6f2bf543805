// Finds the first job that fits a hole without reading the queue. Jobs of one size form a treap
// (Seidel and Aragon 1996) in queue order, whose nodes know the least estimate below them. A
// search costs the number of distinct sizes that fit times the logarithm of the queue.
import { insertAt, removeAt } from "./arrays";
import { Entry } from "./entry";
import { Hole } from "./hole";
import { Job } from "./job";
import { Pool } from "./memory";
import { lesser } from "./numbers";
import { scramble } from "./random";

@final
@unmanaged
class Bucket {
  size: i32;
  root: Entry;
  first: Entry;
}

@final
export class SizeIndex {
  /** By rising size. None is empty. */
  private buckets: Array<Bucket> = [] as Bucket[];
  private pool: Pool<Bucket> = new Pool<Bucket>();
  private entries: Pool<Entry> = new Pool<Entry>();
  isEmpty: bool = true;

  insert(job: Job, key: f64): void {
    const entry = this.entries.take();
    entry.key = key;
    entry.serial = job.serial;
    entry.estimate = job.estimate;
    entry.size = job.size;
    entry.job = job;
    entry.index = changetype<usize>(this);
    entry.sibling = changetype<Entry | null>(job.place);
    job.place = changetype<usize>(entry);
    this.plant(entry);
  }

  /** Says whether the job was here. */
  remove(job: Job): bool {
    const entry = this.entryOf(job);
    if (!entry) return false;
    let before = changetype<Entry>(job.place);
    if (before === entry) job.place = changetype<usize>(entry.sibling);
    else {
      while (before.sibling !== entry) before = before.sibling!;
      before.sibling = entry.sibling;
    }
    this.uproot(entry);
    this.entries.give(entry);
    return true;
  }

  @inline entryOf(job: Job): Entry | null {
    let entry = changetype<Entry | null>(job.place);
    while (entry && entry.index !== changetype<usize>(this)) entry = entry.sibling;
    return entry;
  }

  get first(): Entry {
    const buckets = this.buckets;
    let best = buckets[0].first;
    for (let i = 1; i < buckets.length; i++) if (buckets[i].first.precedes(best)) best = buckets[i].first;
    return best;
  }

  /** The first job that the hole admits, among those behind `passed` if it is given. */
  firstIn(hole: Hole, passed: Job | null): Job | null {
    const after = passed ? this.entryOf(passed) : null;
    const buckets = this.buckets;
    let best: Entry | null = null;
    for (let i = 0; i < buckets.length && buckets[i].size <= hole.idle; i++) {
      const bucket = buckets[i];
      if (!hole.admits(bucket.size, bucket.root.leastEstimate)) continue;
      if (best && best.precedes(bucket.first)) continue;
      const found = after ? firstAfter(bucket.root, hole, after) : firstInBucket(bucket, hole);
      if (found && (!best || found.precedes(best))) best = found;
    }
    return best ? best.job : null;
  }

  private plant(entry: Entry): void {
    entry.rank = <u32>scramble(<u64>entry.serial);
    entry.earlier = null;
    entry.later = null;
    entry.leastEstimate = entry.estimate;
    this.isEmpty = false;
    const index = this.indexOf(entry.size);
    if (index < this.buckets.length && this.buckets[index].size === entry.size) {
      const bucket = this.buckets[index];
      bucket.root = withEntry(bucket.root, entry);
      if (entry.precedes(bucket.first)) bucket.first = entry;
      return;
    }
    const bucket = this.pool.take();
    bucket.size = entry.size;
    bucket.root = entry;
    bucket.first = entry;
    insertAt<Bucket>(this.buckets, index, bucket);
  }

  private uproot(entry: Entry): void {
    const index = this.indexOf(entry.size);
    const bucket = this.buckets[index];
    const root = without(bucket.root, entry);
    if (root) {
      bucket.root = root;
      if (bucket.first === entry) bucket.first = leftmost(root);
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

function firstInBucket(bucket: Bucket, hole: Hole): Entry {
  if (hole.admits(bucket.size, bucket.first.estimate)) return bucket.first;
  const now = hole.now;
  const shadow = hole.shadow;
  let node = bucket.root;
  while (true) {
    const earlier = node.earlier;
    if (earlier && now + earlier.leastEstimate <= shadow) node = earlier;
    else if (now + node.estimate <= shadow) return node;
    else node = node.later!;
  }
}

function firstAfter(node: Entry | null, hole: Hole, after: Entry): Entry | null {
  if (!node || !hole.admits(node.size, node.leastEstimate)) return null;
  if (after.precedes(node)) {
    const found = firstAfter(node.earlier, hole, after);
    if (found) return found;
    if (hole.admits(node.size, node.estimate)) return node;
  }
  return firstAfter(node.later, hole, after);
}

function leftmost(root: Entry): Entry {
  let node = root;
  for (let earlier = node.earlier; earlier; earlier = node.earlier) node = earlier;
  return node;
}

function refreshed(node: Entry): Entry {
  const earlier = node.earlier;
  const later = node.later;
  let least = node.estimate;
  if (earlier) least = lesser(least, earlier.leastEstimate);
  if (later) least = lesser(least, later.leastEstimate);
  node.leastEstimate = least;
  return node;
}

function withEntry(root: Entry | null, entry: Entry): Entry {
  if (!root) return entry;
  if (entry.precedes(root)) {
    const child = withEntry(root.earlier, entry);
    root.earlier = child;
    if (child.rank > root.rank) {
      root.earlier = child.later;
      child.later = refreshed(root);
      return refreshed(child);
    }
  } else {
    const child = withEntry(root.later, entry);
    root.later = child;
    if (child.rank > root.rank) {
      root.later = child.earlier;
      child.earlier = refreshed(root);
      return refreshed(child);
    }
  }
  root.leastEstimate = lesser(root.leastEstimate, entry.estimate);
  return root;
}

function without(root: Entry, entry: Entry): Entry | null {
  if (root === entry) return joined(entry.earlier, entry.later);
  if (entry.precedes(root)) root.earlier = without(root.earlier!, entry);
  else root.later = without(root.later!, entry);
  return root.leastEstimate === entry.estimate ? refreshed(root) : root;
}

function joined(earlier: Entry | null, later: Entry | null): Entry | null {
  if (!earlier) return later;
  if (!later) return earlier;
  if (earlier.rank > later.rank) {
    earlier.later = joined(earlier.later, later);
    return refreshed(earlier);
  }
  later.earlier = joined(earlier, later.earlier);
  return refreshed(later);
}
