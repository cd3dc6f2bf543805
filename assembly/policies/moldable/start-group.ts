import { Column } from "../../base/memory";
import { SortedList } from "../../queues/sorted-list";
import { Cap } from "./cap";

/**
 * The jobs that start together, among which the idle processors are dealt. Each gets at least one
 * and at most its cap. No deal takes longer for a larger machine.
 */
@final
export class StartGroup {
  length: i32 = 0;
  private capacity: i32 = 16;
  private jobs: Column<usize> = Column.of<usize>(16);
  private caps: Column<i32> = Column.of<i32>(16);
  /** The processors dealt to each job. */
  shares: Column<i32> = Column.of<i32>(16);
  private claims: SortedList<usize> = new SortedList<usize>();

  @inline jobAt<J>(index: i32): J {
    return changetype<J>(this.jobs[index]);
  }

  /** Takes the first job, and as many of those behind it as can have a processor each. */
  @inline draw<J, Queue>(first: J, behind: Queue, cap: Cap, idle: i32): void {
    let length = 0;
    for (let job = first; ; job = behind.shift()) {
      if (length === this.capacity) this.grow();
      this.jobs[length] = changetype<usize>(job);
      this.caps[length++] = cap.of(job);
      if ((<i32>(length === idle) | <i32>behind.isEmpty) !== 0) break;
    }
    this.length = length;
  }

  /** Deals processors one at a time round the jobs, passing over those at their cap. */
  @inline dealByTurns(idle: i32): void {
    const length = this.length;
    const caps = this.caps;
    let rounds = idle / length;
    let left: i32;
    while (true) {
      let open = 0;
      left = idle;
      for (let i = 0; i < length; i++) {
        left -= min(caps[i], rounds);
        open += <i32>(caps[i] > rounds);
      }
      if ((<i32>(open === 0) | <i32>(left < open)) !== 0) break;
      rounds += left / open;
    }
    for (let i = 0; i < length; i++) {
      const oneMore = <i32>(caps[i] > rounds) & <i32>(left > 0);
      this.shares[i] = min(caps[i], rounds) + oneMore;
      left -= oneMore;
    }
  }

  /** One at a time to the job that holds the least part of its cap; on a tie, to the earlier. */
  dealInProportion(idle: i32): void {
    const caps = this.caps;
    const shares = this.shares;
    let wanted: i64 = 0;
    for (let i = 0; i < this.length; i++) {
      shares[i] = caps[i];
      wanted += caps[i];
    }
    if (wanted <= idle) return;

    // The outcome lies between these two shares, so only the few claims between them compete.
    const claims = this.claims;
    let left = idle;
    for (let i = 0; i < this.length; i++) {
      const cap = caps[i];
      const surely = max(1, <i32>((<i64>cap * (idle - this.length)) / wanted));
      const atMost = min(cap, <i32>((<i64>cap * idle) / wanted) + 1);
      for (let held = surely; held < atMost; held++) claims.insert(<f64>held / <f64>cap, i);
      shares[i] = surely;
      left -= surely;
    }
    for (; !claims.isEmpty; left--) {
      const i = <i32>claims.shift();
      if (left > 0) shares[i] += 1;
    }
  }

  private grow(): void {
    const length = this.capacity;
    this.capacity *= 2;
    this.jobs = this.jobs.movedDown(0, length, this.capacity);
    this.caps = this.caps.movedDown(0, length, this.capacity);
    this.shares = Column.of<i32>(this.capacity);
  }
}
