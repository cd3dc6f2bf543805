// Keeps the reports of tasks, and the state of those under way, until their cell is done.

import type { Task, TaskReport } from "../../estimators/tasks.js";
import type { Snapshot } from "../../kernel/kernel.js";
import type { Executor, TaskRequest } from "../executor.js";
import type { Store } from "./store.js";

/** A task's key begins with its cell's. */
export function workFolder(key: string): string {
  return `work/${key.split("-")[0]}`;
}

export function taskFile(key: string, kind: "report" | "state" | "failure"): string {
  return `${workFolder(key)}/${key}.${kind}`;
}

/** Runs a task from its last saved state, unless its report is there already. */
export async function executeWithCheckpoints<T extends Task>(
  store: Store,
  executor: Executor,
  request: TaskRequest<T>,
  keepsReport: boolean,
): Promise<TaskReport<T>> {
  const kept = store.load<TaskReport<T>>(taskFile(request.key, "report"));
  if (kept) return kept;
  const snapshot = store.load<Snapshot>(taskFile(request.key, "state"));
  const report = await executor.execute({
    ...request,
    task: snapshot ? { ...request.task, snapshot } : request.task,
    onCheckpoint: (state) => store.save(taskFile(request.key, "state"), state),
  });
  if (keepsReport) store.save(taskFile(request.key, "report"), report);
  return report;
}

/** Less work than this is redone faster than it is written. */
const JOBS_WORTH_KEEPING = 250_000;

export function withCheckpoints(store: Store, executor: Executor): Executor {
  return {
    execute: (request) => executeWithCheckpoints(store, executor, request, request.jobs >= JOBS_WORTH_KEEPING),
    close: () => executor.close(),
  };
}
