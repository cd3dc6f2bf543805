// The worker's side of the pool.
import type { Snapshot } from "../kernel/job-stream.js";
import { InputError, type Path } from "../scenario/errors.js";
import type { Port } from "./platform.js";
import { type Task, type TaskReport, TaskRunner } from "./task.js";

export type ToWorker = { module: WebAssembly.Module } | { task: Task; checkpoints: boolean };

/** An error as plain data. */
export interface Failure {
  message: string;
  isInput: boolean;
  path?: Path;
  policy?: string;
  line?: number;
}

export type FromWorker = { jobs: number; report?: TaskReport } | { checkpoint: Snapshot } | { failure: Failure };

export function failureOf(error: unknown): Failure {
  if (error instanceof InputError)
    return { message: error.message, isInput: true, path: error.path, policy: error.policy, line: error.line };
  return { message: error instanceof Error ? error.message : String(error), isInput: false };
}

export function errorOf({ message, isInput, path, policy, line }: Failure): Error {
  return isInput ? Object.assign(new InputError(message, path), { policy, line }) : new Error(message);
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
      port.post(done, buffersOf("snapshot" in done.report ? done.report.snapshot : undefined));
    } catch (error) {
      port.post({ failure: failureOf(error) });
    }
  });
}
