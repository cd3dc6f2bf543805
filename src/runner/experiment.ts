import type { Outcome } from "./outcome.js";
import type { Task, TaskReport } from "./task.js";

/** What a cell's experiment has to work with. */
export interface Lab {
  /** `name` tells the tasks of one cell apart, and `jobs` is about how many it will simulate. */
  execute<T extends Task>(name: string, task: T, jobs: number, signal?: AbortSignal): Promise<TaskReport<T>>;
  /** Revises how many jobs the cell is expected to simulate in all. */
  expect(jobs: number): void;
  /** Given if someone watches: takes the outcome so far. */
  preview?(outcome: Outcome): void;
}

/** How one cell is run: which tasks, in which rounds, and what is made of their reports. */
export interface Experiment {
  /** A fingerprint of all that decides the outcome. */
  key: string;
  /** About how many jobs it will simulate. */
  jobs: number;
  run(lab: Lab): Promise<Outcome>;
}
