import { node } from "../../platform/node.js";
import { InputError } from "../../scenario/errors.js";
import { conduct } from "../conduct.js";
import type { Report } from "../result.js";
import { localVenue, type RunOptions } from "../run.js";
import type { Study } from "../study.js";
import type { SlurmOptions } from "./slurm.js";

export interface NodeRunOptions extends RunOptions {
  /** A result folder. Work is kept there as it finishes, and the same run carries on from it. */
  out?: string;
  /** Run as Slurm job arrays. It needs `out`, on a file system that the compute nodes share. */
  slurm?: boolean | SlurmOptions;
}

/** `previews` pauses long cells now and then, so that progress can show their results so far. */
export async function runInNode(study: Study, options: NodeRunOptions, previews: boolean): Promise<Report> {
  if (options.out === "") throw new InputError("the result folder has an empty name. Give it one.");
  if (options.out !== undefined) return (await import("./kept-run.js")).runKept(study, options.out, options);
  if (options.slurm)
    throw new InputError("a run on Slurm needs a result folder that the compute nodes share. Add --out DIR.");
  return conduct(study, { ...(await localVenue(study, node, options)), previews }, options);
}
