// Runs the experiments of a study side by side, and keeps count.
import { InputError } from "../scenario/errors.js";
import type { Experiment, Lab } from "./experiment.js";
import type { Outcome } from "./outcome.js";
import { cellName, type Report } from "./result.js";
import { reportOf, type Study } from "./study.js";
import type { Executor } from "./task.js";

export interface Progress {
  /** Simulated so far, warm-up included. */
  jobs: number;
  /** About how many it will be in the end. A run to a precision revises this as it learns. */
  expectedJobs: number;
  cells: number;
  cellsDone: number;
  seconds: number;
  jobsPerSecond: number;
  /** Once there is a speed to go by. */
  secondsLeft?: number;
  /** The results so far. Those of cells that are still running are marked provisional. */
  report(): Report;
}

export interface WatchOptions {
  /** Called some ten times a second, and at the end. */
  onProgress?(progress: Progress): void;
  /** When it aborts, the run stops at once and rejects with its reason. */
  signal?: AbortSignal;
}

/** Where finished cells are kept from one run to the next. */
export interface Archive {
  load(key: string): Outcome | undefined;
  save(key: string, outcome: Outcome): void;
}

export interface Venue {
  executor: Executor;
  archive?: Archive;
  /** How many cells may be under way at once. Each holds the state of its streams. */
  cellsAtOnce: number;
  /** Whether long cells should pause now and then to show their outcome so far. */
  previews: boolean;
}

const PROGRESS_MS = 100;

/** The cells that do the same work, and how far it is. */
interface Entry {
  experiment: Experiment;
  jobs: number;
  expected: number;
  outcome?: Outcome;
  done: boolean;
  cells: number;
}

/** Aborts the controller when the source aborts, until the returned function is called. */
function follow(source: AbortSignal | undefined, controller: AbortController): () => void {
  const abort = (): void => controller.abort(source?.reason);
  if (source?.aborted) abort();
  source?.addEventListener("abort", abort);
  return () => source?.removeEventListener("abort", abort);
}

class Conductor {
  private readonly entries = new Map<string, Entry>();
  private readonly running = new Set<{ controller: AbortController; group?: AbortSignal }>();
  private readonly stop = new AbortController();
  private readonly began = performance.now();
  private reportedAt = -Infinity;
  private simulated = 0;

  constructor(
    private readonly study: Study,
    private readonly venue: Venue,
    private readonly options: WatchOptions,
  ) {
    for (const { experiment } of study.cells) {
      const entry = this.entries.get(experiment.key) ?? {
        experiment,
        jobs: 0,
        expected: experiment.jobs,
        done: false,
        cells: 0,
      };
      entry.cells++;
      this.entries.set(experiment.key, entry);
    }
  }

  async run(): Promise<Report> {
    this.stop.signal.addEventListener("abort", () => this.abortTasks(() => true, this.stop.signal.reason));
    const unfollow = follow(this.options.signal, this.stop);
    const queue = this.entries.values();
    const work = async (): Promise<void> => {
      for (let next = queue.next(); !next.done; next = queue.next()) await this.complete(next.value);
    };
    try {
      await Promise.all(Array.from({ length: Math.min(this.venue.cellsAtOnce, this.entries.size) }, work));
    } catch (error) {
      this.stop.abort(error);
      throw this.stop.signal.reason;
    } finally {
      unfollow();
    }
    this.tell(true);
    return this.report();
  }

  private async complete(entry: Entry): Promise<void> {
    this.stop.signal.throwIfAborted();
    const { key, run } = entry.experiment;
    const stored = this.venue.archive?.load(key);
    entry.outcome = stored ?? (await run(this.labFor(entry)).catch((error) => this.blame(error, key)));
    this.stop.signal.throwIfAborted();
    if (!stored) this.venue.archive?.save(key, entry.outcome);
    entry.done = true;
    this.tell(false);
  }

  /** Says which of several cells found the input bad. A user's policy has named itself already. */
  private blame(error: unknown, key: string): never {
    const { cells } = this.study;
    const cell = cells.find(({ experiment }) => experiment.key === key)?.cell;
    if (cell && cells.length > 1 && error instanceof InputError && !error.policy && !this.stop.signal.aborted)
      throw new InputError(`${cellName(cell.policy.label, cell.point)}: ${error.message}`, error.path);
    throw error;
  }

  private abortTasks(matches: (group?: AbortSignal) => boolean, reason: unknown): void {
    for (const { controller, group } of this.running) if (matches(group)) controller.abort(reason);
  }

  private labFor(entry: Entry): Lab {
    const groups = new WeakSet<AbortSignal>();
    return {
      execute: async (name, task, jobs, group) => {
        this.stop.signal.throwIfAborted();
        if (group && !groups.has(group)) {
          groups.add(group);
          group.addEventListener("abort", () => this.abortTasks((each) => each === group, group.reason));
        }
        const running = { controller: new AbortController(), group };
        let counted = 0;
        const onJobs = (count: number): void => {
          counted += count;
          entry.jobs += count;
          this.simulated += count;
          this.tell(false);
        };
        this.running.add(running);
        try {
          const key = `${entry.experiment.key}-${name}`;
          const report = await this.venue.executor.execute({
            task,
            key,
            jobs,
            onJobs,
            signal: running.controller.signal,
          });
          // Work that an earlier run did counts towards the whole, but not towards the speed.
          entry.jobs += Math.max(0, jobs - counted);
          return report;
        } finally {
          this.running.delete(running);
        }
      },
      expect: (jobs) => {
        entry.expected = jobs;
      },
      ...(this.venue.previews && {
        preview: (outcome: Outcome) => {
          entry.outcome = outcome;
        },
      }),
    };
  }

  private report(): Report {
    const entries = this.study.cells.map(({ experiment }) => this.entries.get(experiment.key) as Entry);
    return reportOf(
      this.study,
      entries.map((entry) => entry.outcome),
      (i) => entries[i].done,
    );
  }

  private tell(always: boolean): void {
    const now = performance.now();
    if (!this.options.onProgress || (!always && now - this.reportedAt < PROGRESS_MS)) return;
    this.reportedAt = now;
    let [jobs, left, cellsDone] = [0, 0, 0];
    for (const entry of this.entries.values()) {
      jobs += entry.jobs;
      if (entry.done) cellsDone += entry.cells;
      else left += Math.max(entry.expected - entry.jobs, entry.expected / 100);
    }
    const seconds = (now - this.began) / 1000;
    const jobsPerSecond = seconds > 0 ? this.simulated / seconds : 0;
    this.options.onProgress({
      jobs: Math.round(jobs),
      expectedJobs: Math.round(jobs + left),
      cells: this.study.cells.length,
      cellsDone,
      seconds,
      jobsPerSecond,
      ...(jobsPerSecond > 0 && { secondsLeft: left / jobsPerSecond }),
      report: () => this.report(),
    });
  }
}

export async function conduct(study: Study, venue: Venue, options: WatchOptions): Promise<Report> {
  try {
    return await new Conductor(study, venue, options).run();
  } finally {
    venue.executor.close();
  }
}
