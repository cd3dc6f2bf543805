import { Job } from "../base/job";
import { allocate } from "../base/memory";
import { jobLeft } from "../host";
import { Scales, Tally } from "./tally";

const CHUNK: usize = 64;
const JOB_BYTES: usize = (offsetof<Job>() + 15) & ~15;

/**
 * The records of jobs. Those of jobs that have left are counted together before they are used
 * again, in a loop that keeps the sums in registers. The order is that of leaving, so no sum depends on when.
 */
@final
export class Records {
  private spare: Job | null = null;
  /** Stands before the first job that has left, and has no tally. */
  private anchor: Job;
  private lastToLeave: Job;

  constructor(
    private scales: Scales,
    readonly tellsHost: bool,
  ) {
    const anchor = changetype<Job>(allocate(JOB_BYTES));
    this.anchor = anchor;
    this.lastToLeave = anchor;
  }

  /** A record whose fields hold whatever its last job left, or zeros. */
  @inline take(): Job {
    if (this.spare === null) this.restock();
    const job = changetype<Job>(this.spare);
    this.spare = job.next;
    return job;
  }

  @inline retire(job: Job): void {
    this.lastToLeave.next = job;
    this.lastToLeave = job;
  }

  /** Adds the jobs that have left to their tallies, and returns how many they were. */
  count(): i32 {
    const anchor = this.anchor;
    const last = this.lastToLeave;
    if (last === anchor) return 0;
    last.next = anchor;
    const first = anchor.next!;
    const counted = Tally.addAll(first, this.scales);
    if (this.tellsHost) for (let job = first; job !== anchor; job = job.next!) jobLeft(changetype<usize>(job));
    last.next = this.spare;
    this.spare = first;
    this.lastToLeave = anchor;
    return counted;
  }

  private restock(): void {
    if (this.count() >= <i32>CHUNK / 2) return;
    const chunk = allocate(CHUNK * JOB_BYTES);
    for (let i = CHUNK; i > 0; i--) {
      const job = changetype<Job>(chunk + (i - 1) * JOB_BYTES);
      job.next = this.spare;
      this.spare = job;
    }
  }
}
