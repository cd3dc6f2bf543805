// The worker's side of the pool.

import { InputError } from "../base/errors.js";
import { TaskRunner } from "../engines/task-runner.js";
import type { Task, TaskReport } from "../estimators/tasks.js";
import type { Snapshot } from "../kernel/kernel.js";
import type { Port } from "../platform/platform.js";

export type ToWorker = { module: WebAssembly.Module } | { task: Task; checkpoints: boolean };

/** An error as plain data. */
export interface Failure {
  message: string;
  /** The fields of an `InputError`, if it was one. */
  input?: Pick<InputError, "path" | "policy" | "file" | "line" | "detail">;
}

export type FromWorker = { jobs: number; report?: TaskReport } | { checkpoint: Snapshot } | { failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof InputError) return { message: error.message, input: { ...error } };
  return { message: error instanceof Error ? error.message : String(error) };
}

export function errorOf({ message, input }: Failure): Error {
  return input ? Object.assign(new InputError(message), input) : new Error(message);
}

function buffersOf(snapshot: Snapshot | undefined): ArrayBuffer[] {
  return snapshot ? [snapshot.memory.buffer as ArrayBuffer] : [];
}

export function serveTasks(port: Port<FromWorker, ToWorker>): void {
  let runner: TaskRunner;
  port.listen(async (message) => {
    if ("module" in message) {
      runner = new TaskRunner(message.module);
      return;
    }
    try {
      const done = await runner.run(message.task, {
        progress: (jobs) => void port.post({ jobs }),
        checkpoint: message.checkpoints ? (checkpoint) => port.post({ checkpoint }, buffersOf(checkpoint)) : undefined,
      });
      port.post(done, buffersOf((done.report as { snapshot?: Snapshot }).snapshot));
    } catch (error) {
      port.post({ failure: failureOf(error) });
    }
  });
}
