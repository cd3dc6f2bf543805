// The streams of a steady run, carried forward together.
import type { WorkloadTraits } from "../../estimators/length.js";
import type { TaskContext } from "../../estimators/tasks.js";
import type { BatchPlan, BatchWindow } from "../../stats/batching.js";
import type { StreamSpec } from "./job-stream.js";
import type { SteadyReport, SteadyTask } from "./steady-task.js";

export interface StreamsDesign {
  spec: StreamSpec;
  traits: WorkloadTraits;
  streams: number;
  /** The most jobs that one stream may have in its system. */
  mostJobs: number;
}

export type RoundOptions = Pick<SteadyTask, "drain" | "keep">;

export class Streams {
  reports: SteadyReport[] = [];

  /** `name` tells these streams' tasks from others of the cell. Their indexes, which seed them, begin at `firstIndex`. */
  constructor(
    private readonly design: StreamsDesign,
    readonly batchPlan: (stream: number) => BatchPlan,
    private readonly context: TaskContext,
    private readonly name = "s",
    private readonly firstIndex = 0,
  ) {}

  /** Brings every stream to the end of the window. False as soon as one runs away. */
  async advance(window: BatchWindow, options: RoundOptions): Promise<boolean> {
    const { spec, traits, mostJobs, streams } = this.design;
    const round = new AbortController();
    const tasks = Array.from({ length: streams }, async (_, index): Promise<SteadyReport> => {
      const before: SteadyReport | undefined = this.reports[index];
      const batchPlan = this.batchPlan(index);
      const task: SteadyTask = {
        engine: "jobs",
        kind: "steady",
        spec,
        index: this.firstIndex + index,
        batchPlan,
        window,
        traits,
        mostJobs,
        snapshot: before?.snapshot,
        ...options,
      };
      // A stream that ran out of memory kept no state. Run again, it stops at the same job.
      const report = await this.context.execute(
        `${this.name}${index}-${window.end}`,
        task,
        Math.max(0, batchPlan.boundaries[window.end] - (before?.arrived ?? 0)),
        round.signal,
      );
      if (report.end === "runaway") round.abort();
      return report;
    });
    try {
      this.reports = await Promise.all(tasks);
    } catch (error) {
      if (!round.signal.aborted) throw error;
    }
    return !round.signal.aborted;
  }

  get isOutOfMemory(): boolean {
    return this.reports.some((report) => report.end === "memory");
  }
}
