import { InputError } from "../../base/errors.js";
import { node } from "../../platform/node/platform.js";
import type { Report } from "../../results/result.js";
import { executePlan } from "../execute.js";
import type { RunPlan } from "../plan.js";
import { localEnvironment } from "../run.js";
import type { NodeRunOptions } from "./options.js";

/** `previews` pauses long cells now and then, so that progress can show their results so far. */
export async function runInNode(plan: RunPlan, options: NodeRunOptions, previews: boolean): Promise<Report> {
  if (options.out === "") throw new InputError("the result folder has an empty name. Give it one.");
  if (options.out !== undefined) return (await import("./folder-run.js")).runInFolder(plan, options.out, options);
  if (options.slurm)
    throw new InputError("a run on Slurm needs a result folder that the compute nodes share. Add --out DIR.");
  return executePlan(plan, { ...(await localEnvironment(plan, node, options)), previews }, options);
}
