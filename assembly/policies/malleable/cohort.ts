import { Job } from "../../base/job";
import { SortedList } from "../../base/sorted-list";

/**
 * The running jobs of one size and one speedup function. Equal sharing gives them all one rate, so
 * they share a clock, and an event costs the number of cohorts, not of jobs. The clock counts time
 * at full speed: a job ends when it has advanced by the job's runtime.
 */
@final
export class Cohort {
  /** By the reading of the clock at which they end. */
  readonly jobs: SortedList<Job> = new SortedList<Job>();
  next: Cohort | null = null;
  size: f64 = 0.0;
  count: f64 = 0.0;
  /** S(size). */
  average: f64 = 0.0;
  /** The processors of each job. */
  share: f64 = 0.0;
  /** The share that the host last heard of. */
  reported: f64 = 0.0;
  /** The real time that a unit on the clock takes: 1 on a full share. */
  stretch: f64 = 1.0;
  /** What the clock read at the real time `since`. */
  clock: f64 = 0.0;
  since: f64 = 0.0;
  /** When the first job ends at this rate. */
  end: f64 = Infinity;

  @inline open(job: Job, now: f64): void {
    this.size = <f64>job.size;
    this.average = job.averageParallelism;
    this.stretch = 1.0;
    this.clock = 0.0;
    this.since = now;
  }

  @inline suits(job: Job): bool {
    const member = this.jobs.head;
    return member.overhead === job.overhead && member.parallelism === job.parallelism;
  }

  @inline add(job: Job, now: f64): void {
    this.jobs.insert(this.readClock(now) + job.runtime, job);
    this.count += 1.0;
    this.reported = 0.0;
  }

  /** Removes the first job, and puts the clock exactly on its end so that no rounding builds up. */
  @inline finish(now: f64): Job {
    this.clock = this.jobs.firstKey;
    this.since = now;
    this.count -= 1.0;
    return this.jobs.shift();
  }

  /** Gives each job this many processors from now on. */
  @inline run(share: f64, stretch: f64, now: f64): void {
    this.clock = this.readClock(now);
    this.since = now;
    this.share = share;
    this.stretch = stretch;
    this.end = now + (this.jobs.firstKey - this.clock) * stretch;
  }

  /** A share k + f runs at (1 - f) S(k) + f S(k + 1). */
  @inline stretchOn(share: f64): f64 {
    const member = this.jobs.head;
    const whole = Math.floor(share);
    const low = member.speedup(whole);
    return this.average / (low + (share - whole) * (member.speedup(whole + 1.0) - low));
  }

  @inline private readClock(now: f64): f64 {
    return this.clock + (now - this.since) / this.stretch;
  }
}
