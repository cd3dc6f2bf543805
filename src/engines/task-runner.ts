import type { Task, TaskReport } from "../estimators/tasks.js";
import { Kernel } from "../kernel/kernel.js";
import { runJobTask } from "./jobs/tasks.js";
import { Pacer, type TaskHooks } from "./pacer.js";

type RunTask = (task: never, kernel: Kernel, pacer: Pacer) => Promise<TaskReport>;

/** The tasks of each engine. This table is apart from the registry so that a worker loads no catalog. */
const RUNNERS: Readonly<Record<string, RunTask>> = {
  jobs: runJobTask,
  centre: async (...args) => (await import("./centre/tasks.js")).runCentreTask(...args),
  processes: async (...args) => (await import("./processes/tasks.js")).runProcessTask(...args),
};

/** Memory never shrinks, so an instance that has grown past this is not used again. */
const REUSABLE_BYTES = 64 * 1024 * 1024;

/** Runs tasks one after another in this thread. */
export class TaskRunner {
  private kernel?: Kernel;

  constructor(private readonly module: WebAssembly.Module) {}

  async run(task: Task, hooks: TaskHooks): Promise<{ report: TaskReport; jobs: number }> {
    const kernel = this.kernel ?? new Kernel(this.module);
    this.kernel = undefined;
    const pacer = new Pacer(hooks);
    const report = await RUNNERS[task.engine](task as never, kernel, pacer);
    if (kernel.bytes <= REUSABLE_BYTES) this.kernel = kernel;
    return { report, jobs: pacer.takeUnreported() };
  }
}
