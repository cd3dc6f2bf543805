// Keeps the reports of tasks, and the state of those under way, until their cell is done.
import type { Snapshot } from "../../kernel/job-stream.js";
import type { Executor, Order, Task, TaskReport } from "../task.js";
import type { Store } from "./store.js";

/** A task's key begins with its cell's. */
export function workFolder(key: string): string {
  return `work/${key.split("-")[0]}`;
}

export function taskFile(key: string, kind: "report" | "state" | "failure"): string {
  return `${workFolder(key)}/${key}.${kind}`;
}

/** Runs a task from its last saved state, unless its report is there already. */
export async function executeKept<T extends Task>(
  store: Store,
  executor: Executor,
  order: Order<T>,
  keepsReport: boolean,
): Promise<TaskReport<T>> {
  const kept = store.load<TaskReport<T>>(taskFile(order.key, "report"));
  if (kept) return kept;
  const snapshot = store.load<Snapshot>(taskFile(order.key, "state"));
  const report = await executor.execute({
    ...order,
    task: snapshot ? { ...order.task, snapshot } : order.task,
    onCheckpoint: (state) => store.save(taskFile(order.key, "state"), state),
  });
  if (keepsReport) store.save(taskFile(order.key, "report"), report);
  return report;
}

/** Less work than this is redone faster than it is written. */
const JOBS_WORTH_KEEPING = 250_000;

export function keeping(store: Store, executor: Executor): Executor {
  return {
    execute: (order) => executeKept(store, executor, order, order.jobs >= JOBS_WORTH_KEEPING),
    close: () => executor.close(),
  };
}
