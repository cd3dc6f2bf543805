// The work of one task of a Slurm array, as both the submitting process and the task know it.
import type { TaskRequest } from "../executor.js";

export type Bundle = Pick<TaskRequest, "key" | "task" | "jobs">[];

export const ARRAYS_FOLDER = "work/slurm-arrays";
/** How long a file from another node may take to show. NFS remembers "no such file" for up to 60 s. */
export const FILE_DELAY_MS = 90_000;
/** Less work than this is not worth a task's start. */
const JOBS_PER_BUNDLE = 4_000_000;

export function bundleFile(submission: string, index: number | string): string {
  return `${ARRAYS_FOLDER}/${submission}-${index}`;
}

/** At most `limit` bundles, each of about the same work. */
export function bundled<T extends { jobs: number }>(requests: readonly T[], limit: number): T[][] {
  const share = Math.max(JOBS_PER_BUNDLE, requests.reduce((sum, request) => sum + request.jobs, 0) / limit);
  const bundles: T[][] = [];
  let filled = Infinity;
  for (const request of requests) {
    if (filled >= share && bundles.length < limit) [bundles[bundles.length], filled] = [[], 0];
    bundles[bundles.length - 1].push(request);
    filled += request.jobs;
  }
  return bundles;
}
