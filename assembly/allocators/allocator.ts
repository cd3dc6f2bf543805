import { Job } from "../base/job";

/** Decides which nodes a job gets. Nodes are numbered from 0 in scan order. */
export abstract class Allocator {
  /** Looks for a place for a job whose size is idle. */
  abstract find(job: Job): bool;
  /** Gives the job the place just found, tells the host if asked, and returns how many nodes it took. */
  abstract take(job: Job, report: bool): i32;
  /** Returns how many nodes it freed. */
  abstract free(job: Job): i32;
}
