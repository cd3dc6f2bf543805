// A task is the unit of work that goes to a worker, to Slurm or to the result folder. It is plain
// data, and its report follows from it alone.
import { Kernel } from "../kernel/kernel.js";
import type { JobRecords } from "../kernel/recorder.js";
import { type FiniteReport, type FiniteTask, runFinite } from "./finite-task.js";
import type { ProcessReport, ProcessTask, TimelineReport, TimelineTask } from "./processes/tasks.js";
import { runSchedule, type ScheduleTask } from "./schedule-task.js";
import { Pacer, type TaskHooks } from "./slices.js";
import {
  type OverloadReport,
  type OverloadTask,
  runOverload,
  runSteady,
  type SteadyReport,
  type SteadyTask,
} from "./steady-task.js";

interface Reports {
  steady: SteadyReport;
  overload: OverloadReport;
  finite: FiniteReport;
  schedule: JobRecords;
  processes: ProcessReport;
  timeline: TimelineReport;
}

export type Task = SteadyTask | OverloadTask | FiniteTask | ScheduleTask | ProcessTask | TimelineTask;
export type TaskReport<T extends Task = Task> = Reports[T["kind"]];

/** A task as its cell hands it in. */
export interface Order<T extends Task = Task> {
  task: T;
  /** The same in every run that would do the same work. */
  key: string;
  /** About how many jobs it will simulate. */
  jobs: number;
  onJobs(jobs: number): void;
  onCheckpoint?: TaskHooks["checkpoint"];
  /** Aborted when the report is no longer wanted. */
  signal: AbortSignal;
}

export interface Executor {
  execute<T extends Task>(order: Order<T>): Promise<TaskReport<T>>;
  close(): void;
}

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
    const report = await perform(task, kernel, pacer);
    if (kernel.bytes <= REUSABLE_BYTES) this.kernel = kernel;
    return { report, jobs: pacer.takeUnreported() };
  }
}

async function perform(task: Task, kernel: Kernel, pacer: Pacer): Promise<TaskReport> {
  switch (task.kind) {
    case "steady":
      return runSteady(task, kernel, pacer);
    case "overload":
      return runOverload(task, kernel, pacer);
    case "finite":
      return runFinite(task, kernel, pacer);
    case "schedule":
      return runSchedule(task, kernel, pacer);
    case "processes":
      return (await import("./processes/tasks.js")).runProcesses(task, kernel, pacer);
    case "timeline":
      return (await import("./processes/tasks.js")).runTimeline(task, kernel, pacer);
  }
}
