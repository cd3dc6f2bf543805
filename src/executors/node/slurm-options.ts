import { InputError, quote } from "../../base/errors.js";
import { checkSbatchOptions } from "./slurm-sbatch.js";

export interface SlurmOptions {
  /** Passed to sbatch, each as one argument, such as "--time=30". */
  sbatch?: readonly string[];
  /** The most tasks to have queued or running at once. Each counts against a site's MaxSubmitJobs. */
  maxTasks?: number;
  /** Submit what can run now and return, by rejecting with an error named "Detached". The same call collects it later. */
  detach?: boolean;
  /** Hears of each submission, of lost tasks, and of why the run waits. */
  onNote?(text: string): void;
}

export function checkSlurmOptions({ sbatch = [], maxTasks }: SlurmOptions): void {
  checkSbatchOptions(sbatch);
  if (maxTasks !== undefined && !(Number.isInteger(maxTasks) && maxTasks >= 1))
    throw new InputError(`--max-tasks (maxTasks) must be a whole number of at least 1, not ${quote(maxTasks)}.`);
}
