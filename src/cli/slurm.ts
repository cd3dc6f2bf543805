import { InputError } from "../base/errors.js";
import type { SlurmOptions } from "../executors/node/slurm-options.js";
import { parseScalar } from "../scenario/policies.js";
import { note } from "./progress.js";

export interface SlurmFlags {
  slurm?: boolean;
  sbatch?: string[];
  maxTasks?: string;
  detach?: boolean;
}

export function slurmOptionsOf({ slurm, sbatch, maxTasks, detach }: SlurmFlags): SlurmOptions | undefined {
  const stray = detach ? "detach" : sbatch ? "sbatch" : maxTasks !== undefined && "max-tasks";
  if (!slurm && stray) throw new InputError(`--${stray} needs --slurm.`);
  const most = maxTasks === undefined ? undefined : (parseScalar(maxTasks) as number);
  return slurm ? { sbatch, maxTasks: most, detach, onNote: note } : undefined;
}
