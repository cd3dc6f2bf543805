import { InputError } from "../../base/errors.js";
import { CheckpointExecutor } from "../../executors/node/checkpoints.js";
import { SlurmExecutor } from "../../executors/node/slurm.js";
import { cancelCommand } from "../../executors/node/slurm-commands.js";
import { checkSlurmOptions } from "../../executors/node/slurm-options.js";
import { node } from "../../platform/node/platform.js";
import { resultsCsv } from "../../report/csv.js";
import { reportHtml } from "../../report/node/html.js";
import type { Report } from "../../results/result.js";
import { executePlan, type ResultCache, type RunEnvironment } from "../execute.js";
import type { RunPlan } from "../plan.js";
import { localEnvironment, userCodesOf } from "../run.js";
import { ResultFolder } from "./folder.js";
import type { NodeRunOptions } from "./options.js";
import { relativeTo, reportWithFiles } from "./stored-paths.js";

async function executeOnSlurm(plan: RunPlan, folder: ResultFolder, options: NodeRunOptions): Promise<Report> {
  const settings = typeof options.slurm === "object" ? options.slurm : {};
  const executor = new SlurmExecutor(folder.store, settings);
  try {
    const report = await executePlan(
      plan,
      { executor, cache: folder, cellsAtOnce: Infinity, previews: false },
      options,
    );
    await executor.cancelRest(options.signal);
    return report;
  } catch (error) {
    if (options.signal?.aborted && executor.jobs.length > 0) {
      settings.onNote?.(`Slurm carries on with what it has. To stop that too: ${cancelCommand(executor.jobs)}`);
    }
    throw error;
  }
}

function executeHere(
  plan: RunPlan,
  folder: ResultFolder,
  local: RunEnvironment,
  options: NodeRunOptions,
): Promise<Report> {
  const executor = new CheckpointExecutor(folder.store, local.executor);
  const cache: ResultCache = {
    load: (key) => folder.load(key),
    save(key, result) {
      folder.save(key, result);
      executor.forget(key);
    },
  };
  // Pausing for previews would cut the tasks differently from a run that nobody watches.
  return executePlan(plan, { ...local, executor, cache, previews: false }, options);
}

/** Runs a plan in a result folder, from wherever an earlier run stopped. */
export async function runInFolder(plan: RunPlan, out: string, options: NodeRunOptions): Promise<Report> {
  const local = userCodesOf(plan).find((code) => code.local);
  if (local) {
    throw new InputError(
      `policy "${local.name}" is an object of this program, so a result folder could not tell when it changes. Put it in a file, and name that.`,
    );
  }
  if (typeof options.slurm === "object") checkSlurmOptions(options.slurm);
  const environment = await localEnvironment(plan, node, options);
  const fromFolder = relativeTo(out);
  // What is given by its contents has a name, and no path.
  const stored = (path: string): string => (Object.hasOwn(options.files ?? {}, path) ? path : fromFolder(path));
  const folder = new ResultFolder(out, plan, stored);
  const report = options.slurm
    ? await executeOnSlurm(plan, folder, options)
    : await executeHere(plan, folder, environment, options);
  const kept = reportWithFiles(report, stored);
  folder.finish(kept);
  folder.write("results.csv", [resultsCsv(kept)]);
  folder.write("report.html", [reportHtml(kept)]);
  return report;
}
