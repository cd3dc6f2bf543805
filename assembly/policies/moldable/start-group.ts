import { Job } from "../../base/job";
import { Column } from "../../base/memory";
import { JobQueue } from "../../queues/job-queue";
import { SortedList } from "../../queues/sorted-list";

/**
 * The jobs that start together, among which the idle processors are dealt. Each gets at least one
 * and at most its `cap`, in `processors`. No deal takes longer for a larger machine.
 */
@final
export class StartGroup {
  private jobs: Column<usize> = Column.of<usize>(16);
  private capacity: i32 = 16;
  private claims: SortedList<Job> = new SortedList<Job>();
  length: i32 = 0;

  @inline @operator("[]") at(index: i32): Job {
    return changetype<Job>(this.jobs[index]);
  }

  /** Takes as many jobs from the queue as can have a processor each. */
  @inline draw(queue: JobQueue, idle: i32): void {
    const length = min(queue.length, idle);
    if (length > this.capacity) {
      this.capacity = 2 * length;
      this.jobs = Column.of<usize>(2 * length);
    }
    for (let i = 0; i < length; i++) this.jobs[i] = changetype<usize>(queue.shift());
    this.length = length;
  }

  /** Deals processors one at a time round the jobs, passing over those at their cap. */
  @inline dealByTurns(idle: i32): void {
    let rounds = idle / this.length;
    let left: i32;
    while (true) {
      let open = 0;
      left = idle;
      for (let i = 0; i < this.length; i++) {
        left -= min(this[i].cap, rounds);
        open += <i32>(this[i].cap > rounds);
      }
      if (open === 0 || left < open) break;
      rounds += left / open;
    }
    for (let i = 0; i < this.length; i++) {
      const job = this[i];
      const oneMore = <i32>(job.cap > rounds) & <i32>(left > 0);
      job.processors = min(job.cap, rounds) + oneMore;
      left -= oneMore;
    }
  }

  /** One at a time to the job that holds the least part of its cap; on a tie, to the earlier. */
  dealInProportion(idle: i32): void {
    let wanted: i64 = 0;
    for (let i = 0; i < this.length; i++) {
      this[i].processors = this[i].cap;
      wanted += this[i].cap;
    }
    if (wanted <= idle) return;

    // The outcome lies between these two shares, so only the few claims between them compete.
    const claims = this.claims;
    let left = idle;
    for (let i = 0; i < this.length; i++) {
      const job = this[i];
      const surely = max(1, <i32>((<i64>job.cap * (idle - this.length)) / wanted));
      const atMost = min(job.cap, <i32>((<i64>job.cap * idle) / wanted) + 1);
      for (let held = surely; held < atMost; held++) claims.insert(<f64>held / <f64>job.cap, job);
      job.processors = surely;
      left -= surely;
    }
    for (; !claims.isEmpty; left--) {
      const job = claims.shift();
      if (left > 0) job.processors++;
    }
  }
}
