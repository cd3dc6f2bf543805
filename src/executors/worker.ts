// The worker's side of the pool.

import { TaskRunner } from "../engines/task-runner.js";
import type { Task, TaskReport } from "../estimators/tasks.js";
import type { Snapshot } from "../kernel/kernel.js";
import type { Port } from "../platform/platform.js";
import { type Failure, failureOf } from "./failure.js";

export type ToWorker = { module: WebAssembly.Module } | { task: Task; checkpoints: boolean };

export type FromWorker = { jobs: number; report?: TaskReport } | { checkpoint: Snapshot } | { failure: Failure };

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
