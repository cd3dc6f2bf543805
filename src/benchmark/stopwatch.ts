// Times runs on workers that stay up between them, so that no round pays for starting one.
import type { Task, TaskReport } from "../estimators/tasks.js";
import type { Executor, TaskRequest } from "../executors/executor.js";
import type { Report } from "../results/result.js";
import { executePlan, type RunEnvironment } from "../run/execute.js";
import type { RunPlan } from "../run/plan.js";
import { EVENTS_PER_JOB } from "./benchmark.js";

export interface TimedRun {
  jobs: number;
  events: number;
  seconds: number;
  report: Report;
}

/** Lets one run use some of a pool's workers, counts what they do, and leaves the pool open. */
class CountingExecutor implements Executor {
  jobs = 0;
  events = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly pool: Executor,
    private idle: number,
  ) {}

  async execute<T extends Task>(request: TaskRequest<T>): Promise<TaskReport<T>> {
    if (this.idle-- <= 0) await new Promise<void>((resolve) => this.waiting.push(resolve));
    let jobs = 0;
    const onJobs = (count: number): void => {
      jobs += count;
      request.onJobs(count);
    };
    try {
      const report = await this.pool.execute({ ...request, onJobs });
      // A task that is called off is not counted, since how far it got is a matter of chance.
      this.jobs += jobs;
      // A process-level report has the kernel's own count.
      this.events += "events" in report ? Number(report.events) : EVENTS_PER_JOB * jobs;
      return report;
    } finally {
      this.idle++;
      this.waiting.shift()?.();
    }
  }

  close(): void {}
}

export async function timeRun(
  plan: RunPlan,
  environment: RunEnvironment,
  workers: number,
  signal?: AbortSignal,
): Promise<TimedRun> {
  const executor = new CountingExecutor(environment.executor, workers);
  const began = performance.now();
  const report = await executePlan(plan, { ...environment, executor }, { signal });
  const seconds = (performance.now() - began) / 1000;
  return { jobs: Math.round(executor.jobs), events: Math.round(executor.events), seconds, report };
}
