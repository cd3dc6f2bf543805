// Turns work into job arrays that stay within the limits of the site and of the user.
import { mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { counted } from "../../base/counted.js";
import { InputError } from "../../base/errors.js";
import { builtFile } from "../../platform/built-files.js";
import { writeWhole } from "../../platform/node/files.js";
import { ARRAYS_FOLDER, type Bundle, bundled } from "./slurm-bundles.js";
import { Outage } from "./slurm-call.js";
import { arraySizeLimit, type Cluster, clustersIn, type QueueEntry } from "./slurm-commands.js";
import type { Ledger } from "./slurm-ledger.js";
import type { SlurmOptions } from "./slurm-options.js";
import { type Refusal, requestedClusters, submitArray } from "./slurm-sbatch.js";
import type { Store } from "./store.js";

export class Submitter {
  private clusters?: Cluster[];
  private arraySize?: number;
  /** The most tasks that the site is thought to take, and how many other jobs the user had when it refused more. */
  private submitLimit = { tasks: Infinity, otherJobs: 0 };
  private hasToldLimit = false;

  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly options: SlurmOptions,
    private readonly signal: AbortSignal,
  ) {}

  /** The most tasks that the run may have queued or running. */
  get mostTasks(): number {
    // Other jobs that have ended since the refusal have made room.
    const { tasks, otherJobs } = this.submitLimit;
    return Math.min(this.options.maxTasks ?? Infinity, tasks + Math.max(0, otherJobs - this.ledger.otherJobs));
  }

  /** Asks the queue, also of a cluster where the run has nothing yet. */
  poll(now: number): Promise<QueueEntry[]> {
    return this.ledger.poll(now, this.signal, this.ledger.submissions.length > 0 ? [] : this.clusters);
  }

  /** Submits all of the work as one array, halved in size until the site takes it. False if it must wait for room. */
  async submit(work: Bundle, now: number): Promise<boolean> {
    this.clusters ??= await clustersIn(requestedClusters(this.options.sbatch ?? []), this.signal);
    const { clusters } = this;
    this.arraySize ??= Math.min(...(await Promise.all(clusters.map((each) => arraySizeLimit(each, this.signal)))));
    for (let hasPolled = false; ; ) {
      const live = this.ledger.liveTasks.length;
      const room = this.mostTasks - live;
      // The last few free places would turn a whole round into a few long tasks.
      if (room < 1 || (room < live && room < bundled(work, this.arraySize).length)) return false;
      const bundles = bundled(work, Math.min(room, this.arraySize));
      const refusal = await this.send(bundles, clusters, now);
      if (!refusal) return true;
      const half = Math.floor(bundles.length / 2);
      if (refusal.code === "array-size" && half > 0) this.arraySize = half;
      else if (refusal.code !== "submit-limit") throw this.refused(refusal);
      else {
        // Waiting helps only if some job of this user's can end. A site may also set the limit to none at all.
        if (hasPolled && half + live + this.ledger.otherJobs === 0) throw this.refused(refusal);
        if (!hasPolled) await this.poll(now);
        hasPolled = true;
        const { otherJobs } = this.ledger;
        this.submitLimit = { tasks: Math.max(live + half, otherJobs > 0 ? 0 : 1), otherJobs };
      }
    }
  }

  private async send(bundles: readonly Bundle[], clusters: Cluster[], now: number): Promise<Refusal | undefined> {
    const { store, ledger, signal } = this;
    const submission = ledger.add(bundles, clusters, now);
    const script = store.place(`${ARRAYS_FOLDER}/${submission.name}.sh`);
    writeWhole(script, ['#!/bin/sh\nexec "$@"\n']);
    const task = [process.execPath, fileURLToPath(builtFile("bin/slurm-task.js")), store.folder, submission.name];
    mkdirSync(ledger.directory, { recursive: true });
    const request = { tasks: bundles.length, options: this.options.sbatch ?? [], command: [script, ...task] };
    const answer = await submitArray({ ...request, directory: ledger.directory }, signal);
    if (answer && "code" in answer) {
      // The controller may have taken a job whose answer was lost, so that stays in the ledger until the next poll.
      if (answer.code === "outage") throw new Outage(`sbatch failed: ${answer.text}`);
      ledger.strike(submission);
      ledger.save();
      return answer;
    }
    if (answer) submission.job = { id: answer.id, cluster: answer.cluster ?? clusters[0] };
    else await ledger.poll(now, signal);
    if (!submission.job)
      throw new InputError("sbatch reported no fault, but queued no job. Check the options given with --sbatch.");
    ledger.save();
    const isHeldDown = this.submitLimit.tasks < Infinity && !this.hasToldLimit;
    this.hasToldLimit ||= isHeldDown;
    const why = isHeldDown ? " The site's limit on submitted jobs refused more; --max-tasks sets the number." : "";
    this.options.onNote?.(`Submitted Slurm job ${submission.job.id} with ${counted(bundles.length, "tasks")}.${why}`);
    return undefined;
  }

  private refused({ text, transcript }: Refusal): InputError {
    const file = this.store.place("slurm/sbatch.log");
    writeWhole(file, [transcript]);
    return new InputError(`sbatch refused the job: ${text}. All that it printed is in ${file}.`);
  }
}
