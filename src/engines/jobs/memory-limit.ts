// run.maxMemory, as a limit on the jobs in one stream's system.
import { InputError } from "../../base/errors.js";
import { MEGABYTE, withCommas } from "../../base/limits.js";

/** What a job takes in the kernel at most, with its places in queues. */
const BYTES_PER_JOB = 256;

export function mostJobsOf(maxMemory: number): number {
  return Math.floor((maxMemory * MEGABYTE) / BYTES_PER_JOB);
}

export function tooManyJobs(mostJobs: number): InputError {
  return new InputError(
    `more than ${withCommas(mostJobs)} jobs would be in the system at once. Run fewer jobs, lower the load, or raise run.maxMemory.`,
    ["run", "maxMemory"],
  );
}
