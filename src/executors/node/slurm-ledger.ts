// What a run has handed to Slurm and what became of it. It is kept in the result folder, for whichever process carries on.
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { ARRAYS_FOLDER, type Bundle, bundleFile } from "./slurm-bundles.js";
import { type ArrayJob, type Cluster, type QueueEntry, queueOf } from "./slurm-commands.js";
import type { Store } from "./store.js";

export interface ArrayTask {
  /** The keys of its bundle whose reports have not come in. */
  keys: string[];
  /** Set once it has left the queue. It has no state if Slurm had forgotten it by then. */
  end?: { at: number; state?: string };
}

/** One array. It is recorded before sbatch is called, so one whose number never came back can still be found. */
export interface Submission {
  /** Unique, and part of the path of its batch script. */
  name: string;
  job?: ArrayJob;
  /** Where it may have gone. */
  clusters: Cluster[];
  tasks: Map<number, ArrayTask>;
  /** When it was submitted, or last looked for in the queue. */
  checkedAt: number;
}

interface Saved {
  directory: string;
  submissions: Submission[];
  losses: Map<string, number>;
}

const LEDGER = `${ARRAYS_FOLDER}/submitted`;
export const LONGEST_POLL_MS = 60_000;

export class Ledger {
  /** The working directory of the tasks, as Slurm shows it. */
  readonly directory: string;
  submissions: Submission[] = [];
  /** How many attempts at each key have ended without a report. */
  readonly losses: Map<string, number>;
  /** How many jobs the user had in the queue at the last poll, beside those of this run. */
  otherJobs = 0;

  constructor(private readonly store: Store) {
    this.directory = join(realpathSync(store.folder), "slurm");
    const saved = store.load<Saved>(LEDGER);
    // The arrays that a copy of a folder remembers work for the original.
    if (saved?.directory === this.directory) this.submissions = saved.submissions;
    this.losses = saved?.losses ?? new Map();
  }

  get tasks(): ArrayTask[] {
    return this.submissions.flatMap(({ tasks }) => [...tasks.values()]);
  }

  /** The tasks that were queued or running at the last poll, or have been submitted since. */
  get liveTasks(): ArrayTask[] {
    return this.tasks.filter(({ end }) => !end);
  }

  /** The arrays that still owe a report. */
  get jobs(): ArrayJob[] {
    return this.submissions.flatMap(({ job, tasks }) =>
      job && [...tasks.values()].some(({ keys }) => keys.length > 0) ? job : [],
    );
  }

  save(): void {
    const { directory, submissions, losses } = this;
    this.store.save(LEDGER, { directory, submissions, losses } satisfies Saved);
  }

  add(bundles: readonly Bundle[], clusters: Cluster[], now: number): Submission {
    const tasks = new Map(bundles.map((bundle, index) => [index, { keys: bundle.map(({ key }) => key) }]));
    const submission = { name: randomUUID(), clusters, tasks, checkedAt: now };
    for (const [index, bundle] of bundles.entries()) this.store.save(bundleFile(submission.name, index), bundle);
    this.submissions.push(submission);
    this.save();
    return submission;
  }

  /** Forgets some tasks of an array, or all of them. */
  strike(submission: Submission, indices = [...submission.tasks.keys()]): void {
    for (const index of indices) {
      submission.tasks.delete(index);
      this.store.remove(bundleFile(submission.name, index));
    }
    this.submissions = this.submissions.filter(({ tasks }) => tasks.size > 0);
  }

  /** Expects nothing more from the task that has this key, so that its work can be submitted anew. */
  release(key: string): void {
    for (const task of this.tasks) if (task.keys.includes(key)) task.keys = [];
    this.save();
  }

  /**
   * Brings the ledger up to date with one call of squeue for each cluster, and returns the entries that are this run's.
   * `also` names clusters to ask even if they have none.
   */
  async poll(now: number, signal?: AbortSignal, also: readonly Cluster[] = []): Promise<QueueEntry[]> {
    const clusters = this.submissions.flatMap(({ job, clusters }) => (job ? [job.cluster] : clusters));
    const queue = (await Promise.all([...new Set([...clusters, ...also])].map((each) => queueOf(each, signal)))).flat();
    const own = this.submissions.flatMap((submission) => {
      const entries = queue.filter((entry) => this.isOf(submission, entry));
      this.update(submission, entries, now);
      return entries;
    });
    const live = (entries: QueueEntry[]): number => entries.filter(({ hasEnded }) => !hasEnded).length;
    this.otherJobs = live(queue) - live(own);
    this.save();
    return own;
  }

  /** A number alone proves nothing, since Slurm uses them again. A site's wrapper may replace the script. */
  private isOf({ name, job }: Submission, { id, cluster, origin }: QueueEntry): boolean {
    return origin.includes(name) || (id === job?.id && cluster === job.cluster && origin.startsWith(this.directory));
  }

  private update(submission: Submission, entries: readonly QueueEntry[], now: number): void {
    if (entries.length > 0) submission.job = { id: entries[0].id, cluster: entries[0].cluster };
    if (!submission.job) this.strike(submission);
    const byIndex = new Map(entries.map((entry) => [entry.index, entry]));
    for (const [index, task] of submission.tasks) {
      const entry = byIndex.get(index) ?? byIndex.get(undefined);
      // A task that Slurm forgot during a long absence did not end just now.
      const at = entry ? now : Math.min(now, submission.checkedAt + LONGEST_POLL_MS);
      task.end = entry && !entry.hasEnded ? undefined : (task.end ?? { at, state: entry?.state });
    }
    submission.checkedAt = now;
  }
}
