import type { SlurmOptions } from "../../executors/node/slurm-options.js";
import type { RunOptions } from "../run.js";

export interface NodeRunOptions extends RunOptions {
  /** A result folder. Work is kept there as it finishes, and the same run carries on from it. */
  out?: string;
  /** Run as Slurm job arrays. It needs `out`, on a file system that the compute nodes share. */
  slurm?: boolean | SlurmOptions;
}
