// Runs tasks as Slurm job arrays. All that passes between this process and the tasks is files in
// the result folder, so it can stop at any time and another can take over.

import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Task, TaskReport } from "../../estimators/tasks.js";
import type { Executor, TaskRequest } from "../executor.js";
import { errorOf, type Failure } from "../failure.js";
import { taskFile, workFolder } from "./checkpoints.js";
import { Outage } from "./slurm-call.js";
import { type ArrayJob, cancel, cancelCommand, type QueueEntry } from "./slurm-commands.js";
import { Ledger, LONGEST_POLL_MS } from "./slurm-ledger.js";
import { lossNote, strikeEnded } from "./slurm-losses.js";
import type { SlurmOptions } from "./slurm-options.js";
import { Submitter } from "./slurm-submitter.js";
import type { Store } from "./store.js";

/** In milliseconds. Tests bring their own. */
export interface Clock {
  now(): number;
  sleep(time: number, signal: AbortSignal): Promise<void>;
}

interface Waiter {
  request: TaskRequest;
  since: number;
  resolve(report: TaskReport): void;
  reject(error: unknown): void;
}

const WALL_CLOCK: Clock = { now: Date.now, sleep: (time, signal) => setTimeout(time, undefined, { signal }) };
/** Results are looked for in the folder, which costs the controller nothing. */
const FIRST_LOOK_MS = 200;
const LONGEST_LOOK_MS = 10_000;
/** The queue only tells of tasks that wait or were lost, so it is asked at intervals that double from this one. */
const FIRST_POLL_MS = 2000;
/** While tasks are still out, new work waits this long for more to share its array. */
const GATHER_MS = 60_000;
/** How often a call is repeated in an outage. The pauses add up to ten minutes, or with `detach` to 15 s. */
const RETRIES = { attached: 15, detached: 4 };
/** Reasons for pending that time alone does not remove. */
const STUCK = /^Partition(Config|NodeLimit|TimeLimit)|PerJob|NeverSatisfied|BadConstraints|^Invalid|held/i;

export class SlurmExecutor implements Executor {
  private readonly waiters = new Map<string, Waiter>();
  private readonly closed = new AbortController();
  private readonly ledger: Ledger;
  private readonly submitter: Submitter;
  private readonly told = new Set<string>();
  /** How many times in a row each kind of call has met an outage. */
  private readonly outages = { poll: 0, submit: 0 };
  private isWatching = false;
  private lookPause = FIRST_LOOK_MS;
  private pollPause = FIRST_POLL_MS;
  private pollAt = -Infinity;
  private retryAt = -Infinity;

  constructor(
    private readonly store: Store,
    private readonly options: SlurmOptions,
    private readonly clock: Clock = WALL_CLOCK,
  ) {
    this.ledger = new Ledger(store);
    this.submitter = new Submitter(store, this.ledger, options, this.closed.signal);
  }

  /** The arrays that may still be queued or running. */
  get jobs(): ArrayJob[] {
    return this.ledger.jobs;
  }

  execute<T extends Task>(request: TaskRequest<T>): Promise<TaskReport<T>> {
    const kept = this.store.load<TaskReport<T>>(taskFile(request.key, "report"));
    if (kept) return Promise.resolve(kept);
    if (!this.isWatching) void this.watch();
    return new Promise<TaskReport<T>>((resolve, reject) => {
      this.waiters.set(request.key, {
        request,
        since: this.clock.now(),
        resolve: resolve as Waiter["resolve"],
        reject,
      });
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

  /** Cancels the tasks that a finished run turned out not to need. It never fails, since the results matter more. */
  async cancelRest(signal?: AbortSignal): Promise<void> {
    if (this.ledger.liveTasks.every(({ keys }) => keys.length === 0)) return;
    try {
      const live = (await this.ledger.poll(this.clock.now(), signal)).filter(({ hasEnded }) => !hasEnded);
      for (const job of this.jobs)
        if (live.some(({ id, cluster }) => id === job.id && cluster === job.cluster)) await cancel(job, signal);
    } catch (error) {
      const remedy = `If tasks of this run are still queued, stop them: ${cancelCommand(this.jobs)}`;
      this.options.onNote?.(`${(error as Error).message}. ${remedy}`);
    }
  }

  private async watch(): Promise<void> {
    this.isWatching = true;
    try {
      while (true) {
        await this.clock.sleep(this.lookPause, this.closed.signal);
        this.lookPause = Math.min(LONGEST_LOOK_MS, 1.1 * this.lookPause);
        await this.step();
      }
    } catch (error) {
      for (const waiter of this.waiters.values()) waiter.reject(error);
    }
  }

  private async step(): Promise<void> {
    // Ask Slurm before looking for files: a task that has ended by then has written all it will.
    const isUnsure = this.ledger.submissions.some(({ job }) => !job);
    const isDue = isUnsure || this.clock.now() >= this.pollAt;
    const isCurrent = !isDue || (await this.patiently("poll", () => this.poll()));
    this.collect();
    const losses = strikeEnded(this.ledger, (key) => this.waiters.has(key), this.clock.now());
    if (losses.length > 0) {
      const note = await lossNote(losses, this.ledger.directory, this.closed.signal);
      this.options.onNote?.(note);
      if (!this.isExpecting) this.pollSoon();
    }
    // Cells whose reports have just come in hand in their next tasks before this timer fires.
    await this.clock.sleep(0, this.closed.signal);
    const isUrgent = Boolean(this.options.detach) || losses.length > 0;
    const isSettled = isCurrent && (await this.patiently("submit", () => this.submitMissing(isUrgent)));
    if (isSettled && this.options.detach && this.waiters.size > 0) throw this.detached();
  }

  /** Whether the call was made and answered. After an outage it leaves Slurm alone for a while. */
  private async patiently(kind: "poll" | "submit", action: () => Promise<void>): Promise<boolean> {
    if (this.clock.now() < this.retryAt) return false;
    try {
      await action();
      this.outages[kind] = 0;
      return true;
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      const before = this.outages[kind]++;
      if (before >= RETRIES[this.options.detach ? "detached" : "attached"])
        throw new Error(`${error.message}. Finished work is kept: run the same command again when Slurm answers.`);
      if (before === 0) this.options.onNote?.(`${error.message}. Trying again.`);
      this.retryAt = this.clock.now() + Math.min(LONGEST_POLL_MS, 1000 << before);
      return false;
    }
  }

  private pollSoon(): void {
    this.pollPause = FIRST_POLL_MS;
    this.pollAt = this.clock.now() + FIRST_POLL_MS;
  }

  private async poll(): Promise<void> {
    if (this.ledger.submissions.length > 0 || this.ledger.otherJobs > 0)
      this.tellWhyPending(await this.submitter.poll(this.clock.now()));
    this.pollAt = this.clock.now() + this.pollPause;
    this.pollPause = Math.min(LONGEST_POLL_MS, 2 * this.pollPause);
  }

  private tellOnce(topic: string, text: string): void {
    if (!this.told.has(topic)) this.options.onNote?.(text);
    this.told.add(topic);
  }

  private tellWhyPending(entries: readonly QueueEntry[]): void {
    const running = new Set(entries.filter(({ state }) => state === "RUNNING").map(({ id }) => id));
    for (const { id, cluster, state, reason } of entries) {
      if (state !== "PENDING" || reason === "None" || running.has(id)) continue;
      const isStuck = STUCK.test(reason);
      const advice = ` It will not start as it is. To submit it with other options, first: ${cancelCommand([{ id, cluster }])}`;
      this.tellOnce(isStuck ? reason : "pending", `Slurm job ${id} is pending (${reason}).${isStuck ? advice : ""}`);
    }
  }

  private detached(): Error {
    const ids = this.jobs.map(({ id }) => id).join(", ");
    const state = ids ? `Slurm has the work as job ${ids}` : "Slurm has no room for the work yet";
    const message = `${state}. Run the same command again to carry on or to collect it.`;
    return Object.assign(new Error(message), { name: "Detached" });
  }

  /** Whether some task that Slurm may still run owes a report that is wanted. */
  private get isExpecting(): boolean {
    return this.ledger.liveTasks.some(({ keys }) => keys.some((key) => this.waiters.has(key)));
  }

  private collect(): void {
    // Listing a folder makes NFS ask its server again. Opening a name that was missing before does not.
    const listings = new Map<string, Set<string>>();
    const load = <T>(key: string, kind: "report" | "failure"): T | undefined => {
      const file = taskFile(key, kind);
      const names = listings.get(workFolder(key)) ?? new Set(readdirSync(dirname(this.store.place(file))));
      listings.set(workFolder(key), names);
      return names.has(basename(file)) ? this.store.load<T>(file) : undefined;
    };
    const collected = new Set<string>();
    for (const [key, waiter] of this.waiters) {
      const failure = load<Failure>(key, "failure");
      if (failure) {
        this.store.remove(taskFile(key, "failure"));
        this.ledger.release(key);
        throw errorOf(failure);
      }
      const report = load<TaskReport>(key, "report");
      if (!report) continue;
      collected.add(key);
      this.waiters.delete(key);
      waiter.request.onJobs(waiter.request.jobs);
      waiter.resolve(report);
    }
    if (collected.size === 0) return;
    for (const task of this.ledger.tasks) task.keys = task.keys.filter((key) => !collected.has(key));
    this.lookPause = Math.max(FIRST_LOOK_MS, this.lookPause / 2);
    // Under a limit, the next round needs to hear that this one has left the queue.
    if (this.submitter.mostTasks < Infinity && !this.isExpecting) this.pollSoon();
  }

  private async submitMissing(isUrgent: boolean): Promise<void> {
    const submitted = new Set(this.ledger.tasks.flatMap(({ keys }) => keys));
    const missing = [...this.waiters.values()].filter(({ request }) => !submitted.has(request.key));
    if (missing.length === 0) return;
    const now = this.clock.now();
    if (!isUrgent && this.isExpecting && missing.every(({ since }) => now < since + GATHER_MS)) return;
    const work = missing.map(({ request: { key, task, jobs } }) => ({ key, task, jobs }));
    if (await this.submitter.submit(work, now)) this.lookPause = Math.max(FIRST_LOOK_MS, this.lookPause / 4);
    else if (this.ledger.liveTasks.length === 0)
      this.tellOnce(
        "full",
        "The site's limit on submitted jobs refuses even one task. Waiting for your other jobs to end.",
      );
  }
}
