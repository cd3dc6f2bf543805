import { Job } from "../base/job";
import { Hole } from "./hole";

/** A job's record in one index. The job's `place` leads to all of its entries. */
@unmanaged
export class IndexEntry {
  /** The key that the job came with. */
  key: f64;
  serial: i64;
  estimate: f64;
  size: i32;
  job: Job;
  /** The same job's entry in another index. */
  sibling: IndexEntry | null;
  index: usize;
}

/** The back of a fit queue: jobs in order of a key, of which the first that fits a hole is found without reading them all. */
export abstract class JobIndex {
  isEmpty: bool = true;

  abstract insert(job: Job, key: f64): void;
  abstract first(): IndexEntry;
  /** The first job that the hole admits. */
  abstract firstIn(hole: Hole): Job | null;
  protected abstract drop(entry: IndexEntry): void;

  keyOf(entry: IndexEntry): f64 {
    return entry.key;
  }

  @inline entryOf(job: Job): IndexEntry | null {
    let entry = changetype<IndexEntry | null>(job.place);
    while (entry && entry.index !== changetype<usize>(this)) entry = entry.sibling;
    return entry;
  }

  /** Says whether the job was here. */
  remove(job: Job): bool {
    const entry = this.entryOf(job);
    if (!entry) return false;
    let before = changetype<IndexEntry>(job.place);
    if (before === entry) job.place = changetype<usize>(entry.sibling);
    else {
      while (before.sibling !== entry) before = before.sibling!;
      before.sibling = entry.sibling;
    }
    this.drop(entry);
    return true;
  }

  @inline protected enter(entry: IndexEntry, job: Job, key: f64): void {
    entry.key = key;
    entry.serial = job.serial;
    entry.estimate = job.estimate;
    entry.size = job.size;
    entry.job = job;
    entry.index = changetype<usize>(this);
    entry.sibling = changetype<IndexEntry | null>(job.place);
    job.place = changetype<usize>(entry);
    this.isEmpty = false;
  }
}
