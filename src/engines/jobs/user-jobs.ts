// The jobs that a user's policy sees. What is not the user's to see hangs from symbols.
import type { JobList, StartedJob } from "../../catalog/user-policies/definition.js";
import { JOB_FLOATS, JOB_INTEGERS } from "../../kernel/abi.js";
import type { Kernel } from "../../kernel/kernel.js";

export const ADDRESS = Symbol("address");
const EARLIER = Symbol("earlier");
const LATER = Symbol("later");
const LIST = Symbol("list");

/** Thrown where a policy breaks a rule. The message follows the policy's name and the time. */
export class PolicyViolation extends Error {}

export class UserJob implements StartedJob {
  id: number;
  submit: number;
  size: number;
  estimate: number;
  user: number;
  start = NaN;
  processors = 0;
  expectedEnd = NaN;
  [ADDRESS]: number;
  [EARLIER]?: UserJob = undefined;
  [LATER]?: UserJob = undefined;
  [LIST]?: UserJobs = undefined;

  constructor({ floats, integers }: Kernel, address: number, clairvoyant: boolean) {
    const at = address / 8;
    this.id =
      (integers[2 * at + JOB_INTEGERS.serial] >>> 0) + integers[2 * at + JOB_INTEGERS.serial + 1] * 0x100000000 + 1;
    this.submit = floats[at + JOB_FLOATS.submit];
    this.size = integers[2 * at + JOB_INTEGERS.size];
    this.estimate = floats[at + JOB_FLOATS.estimate];
    this.user = integers[2 * at + JOB_INTEGERS.user];
    this[ADDRESS] = address;
    if (clairvoyant)
      Object.defineProperty(this, "runtime", { value: floats[at + JOB_FLOATS.runtime], enumerable: true });
  }

  get runtime(): number {
    throw new PolicyViolation(
      `read the runtime of ${describeJob(this)}. A policy sees only estimates, unless its definition says clairvoyant: true.`,
    );
  }
}

export function describeJob({ id, size, submit }: UserJob): string {
  return `job ${id} (size ${size}, submitted at ${submit})`;
}

/** Makes a job again from its clone, which has lost its class and its symbols. */
export function revived(clone: object, address: number): UserJob {
  return Object.assign(Object.setPrototypeOf(clone, UserJob.prototype), { [ADDRESS]: address });
}

/** A linked list, so that neither a call nor a start costs anything in proportion to the queue. */
export class UserJobs implements JobList<UserJob> {
  length = 0;
  first: UserJob | undefined = undefined;
  private last: UserJob | undefined = undefined;

  has(job: UserJob): boolean {
    return job[LIST] === this;
  }

  add(job: UserJob): void {
    job[LIST] = this;
    job[EARLIER] = this.last;
    job[LATER] = undefined;
    if (this.last) this.last[LATER] = job;
    else this.first = job;
    this.last = job;
    this.length++;
  }

  remove(job: UserJob): void {
    const earlier = job[EARLIER];
    const later = job[LATER];
    if (earlier) earlier[LATER] = later;
    else this.first = later;
    if (later) later[EARLIER] = earlier;
    else this.last = earlier;
    job[LIST] = job[EARLIER] = job[LATER] = undefined;
    this.length--;
  }

  [Symbol.iterator](): Iterator<UserJob> {
    let kept: UserJob | undefined;
    let current: UserJob | undefined;
    return {
      next: () => {
        // The job last given may have left. Then the way on is from the last one that stayed.
        if (current && this.has(current)) kept = current;
        let job = kept && this.has(kept) ? kept[LATER] : this.first;
        if (kept && !this.has(kept)) {
          for (kept = undefined; job && current && job.id <= current.id; job = job[LATER]) kept = job;
        }
        current = job;
        return job ? { value: job, done: false } : { value: undefined, done: true };
      },
    };
  }
}
