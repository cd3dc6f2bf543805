// Runs tasks as Slurm job arrays. All that passes between this process and the tasks is files in
// the result folder, so it can stop at any time and another can take over.

import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Task, TaskReport } from "../../estimators/tasks.js";
import { builtFile } from "../../platform/built-files.js";
import { writeWhole } from "../../platform/node/files.js";
import type { Executor, TaskRequest } from "../executor.js";
import type { Failure } from "../failure.js";
import { errorOf } from "../failure.js";
import { taskFile } from "./checkpoints.js";
import { type ArrayJob, arraySizeLimit, cancel, fateOf, liveTasks, submitArray } from "./slurm-commands.js";
import type { Store } from "./store.js";

export interface SlurmOptions {
  /** Passed to sbatch, each as one argument, such as "--time=30". */
  sbatch?: readonly string[];
  /** Submit what can run now and return, by rejecting with an error named "Detached". The same call collects it later. */
  detach?: boolean;
  /** Hears of each submission and each lost task. */
  onNote?(text: string): void;
}

/** What one task of an array is to do. */
export type Bundle = Pick<TaskRequest, "key" | "task" | "jobs">[];

/** An array that was submitted, with the keys in each of its tasks that has not been seen to end. */
interface Submission extends ArrayJob {
  name: string;
  bundles: Map<number, string[]>;
}

interface Waiter {
  request: TaskRequest;
  losses: number;
  resolve(report: TaskReport): void;
  reject(error: unknown): void;
}

const LEDGER = "work/slurm-arrays/submitted";
const MOST_ATTEMPTS = 3;
/** Less work than this is not worth a task's start. */
const JOBS_PER_BUNDLE = 4_000_000;
const FIRST_POLL_MS = 200;
const LONGEST_POLL_MS = 15_000;
const MOST_FAILED_POLLS = 20;

export function bundleFile(submission: string, index: number | string): string {
  return `work/slurm-arrays/${submission}-${index}`;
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

export class SlurmExecutor implements Executor {
  private readonly waiters = new Map<string, Waiter>();
  private submissions: Submission[];
  private readonly closed = new AbortController();
  private isWatching = false;

  constructor(
    private readonly store: Store,
    private readonly options: SlurmOptions,
  ) {
    this.submissions = store.load<Submission[]>(LEDGER) ?? [];
  }

  /** The arrays that may still be queued or running. */
  get jobIds(): string[] {
    return this.submissions.map((submission) => submission.id);
  }

  execute<T extends Task>(request: TaskRequest<T>): Promise<TaskReport<T>> {
    const kept = this.store.load<TaskReport<T>>(taskFile(request.key, "report"));
    if (kept) return Promise.resolve(kept);
    if (!this.isWatching) void this.watch();
    return new Promise<TaskReport<T>>((resolve, reject) => {
      this.waiters.set(request.key, { request, losses: 0, resolve: resolve as Waiter["resolve"], reject });
      request.signal.addEventListener("abort", () => {
        this.waiters.delete(request.key);
        reject(request.signal.reason);
      });
    });
  }

  /** What was submitted goes on running. */
  close(): void {
    this.closed.abort();
  }

  /** Cancels the tasks that a finished run turned out not to need. */
  async cancelRest(): Promise<void> {
    for (const submission of this.submissions) await cancel(submission);
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    try {
      for (let pause = FIRST_POLL_MS, failedPolls = 0; ; pause = Math.min(LONGEST_POLL_MS, 1.2 * pause)) {
        await sleep(pause, undefined, { signal: this.closed.signal });
        // Ask Slurm before looking for files: a task that has ended by then has written all it will.
        const live = await Promise.all(this.submissions.map(liveTasks)).catch((error) => {
          if (++failedPolls > MOST_FAILED_POLLS || this.options.detach) throw error;
        });
        const collected = this.collect();
        if (!live) continue;
        failedPolls = 0;
        await this.strikeEnded(live);
        // Cells whose reports have just come in hand in their next tasks before this timer fires.
        await sleep(0, undefined, { signal: this.closed.signal });
        if ((await this.submitMissing()) || collected) pause = Math.max(FIRST_POLL_MS, pause / 4);
        if (this.options.detach && this.waiters.size > 0) throw this.detached();
      }
    } catch (error) {
      for (const waiter of this.waiters.values()) waiter.reject(error);
    }
  }

  private detached(): Error {
    const message = `Slurm has the work as job ${this.jobIds.join(", ")}. Run the same command again to carry on or to collect it.`;
    return Object.assign(new Error(message), { name: "Detached" });
  }

  private collect(): boolean {
    const before = this.waiters.size;
    for (const [key, waiter] of this.waiters) {
      const failure = this.store.load<Failure>(taskFile(key, "failure"));
      if (failure) {
        this.store.remove(taskFile(key, "failure"));
        throw errorOf(failure);
      }
      const report = this.store.load<TaskReport>(taskFile(key, "report"));
      if (!report) continue;
      this.waiters.delete(key);
      waiter.request.onJobs(waiter.request.jobs);
      waiter.resolve(report);
    }
    return this.waiters.size < before;
  }

  private async strikeEnded(live: readonly Set<number>[]): Promise<void> {
    for (const [i, submission] of this.submissions.entries()) {
      for (const [index, keys] of submission.bundles) {
        if (live[i].has(index)) continue;
        submission.bundles.delete(index);
        this.store.remove(bundleFile(submission.name, index));
        // A bundle runs in request, so only its first missing task can be to blame.
        const lost = keys.map((key) => this.waiters.get(key)).find((waiter) => waiter !== undefined);
        if (!lost) continue;
        const why = `Slurm task ${submission.id}_${index} ${await fateOf(submission, index)}${this.lastWords(submission, index)}`;
        if (++lost.losses >= MOST_ATTEMPTS) {
          throw new Error(
            `${why}. That was attempt ${MOST_ATTEMPTS} of ${MOST_ATTEMPTS}. Finished work is kept, so mend the cause and run the same command again.`,
          );
        }
        this.options.onNote?.(`${why}. Submitting it again.`);
      }
    }
    this.submissions = this.submissions.filter((submission) => submission.bundles.size > 0);
  }

  private lastWords({ id }: Submission, index: number): string {
    try {
      const line = readFileSync(this.store.place(`slurm/${id}_${index}.log`), "utf8")
        .trim()
        .split("\n")
        .at(-1);
      return line ? `; its log ends: ${line.slice(-300)}` : "";
    } catch {
      return "; it left no log, so check that the folder is shared with the compute nodes";
    }
  }

  private async submitMissing(): Promise<boolean> {
    const submitted = new Set(this.submissions.flatMap(({ bundles }) => [...bundles.values()].flat()));
    const missing = [...this.waiters.values()]
      .map(({ request: { key, task, jobs } }) => ({ key, task, jobs }))
      .filter(({ key }) => !submitted.has(key));
    if (missing.length === 0) return false;

    const name = `${Date.now().toString(36)}${process.pid.toString(36)}`;
    const bundles: Bundle[] = bundled(missing, await arraySizeLimit());
    for (const [index, bundle] of bundles.entries()) this.store.save(bundleFile(name, index), bundle);
    const script = this.store.place("slurm/task.sh");
    writeWhole(script, ['#!/bin/sh\nexec "$@"\n']);
    const command = [script, process.execPath, fileURLToPath(builtFile("bin/slurm-task.js")), this.store.folder, name];
    const job = await submitArray(dirname(script), bundles.length, this.options.sbatch ?? [], command);

    this.submissions.push({
      ...job,
      name,
      bundles: new Map(bundles.map((bundle, index) => [index, bundle.map(({ key }) => key)])),
    });
    this.store.save(LEDGER, this.submissions);
    this.options.onNote?.(
      `Submitted Slurm job ${job.id} with ${bundles.length} ${bundles.length === 1 ? "task" : "tasks"}.`,
    );
    return true;
  }
}
