import { node } from "../../platform/node.js";
import { resultsCsv } from "../../report/csv.js";
import { reportHtml } from "../../report/html.js";
import { InputError } from "../../scenario/errors.js";
import { conduct } from "../conduct.js";
import type { Report } from "../result.js";
import { localVenue, userCodesOf } from "../run.js";
import type { Study } from "../study.js";
import { ResultFolder } from "./folder.js";
import { keeping } from "./kept-tasks.js";
import type { NodeRunOptions } from "./run.js";
import { SlurmExecutor } from "./slurm.js";
import { checkSbatchOptions } from "./slurm-commands.js";

async function conductOnSlurm(study: Study, folder: ResultFolder, options: NodeRunOptions): Promise<Report> {
  const settings = typeof options.slurm === "object" ? options.slurm : {};
  const executor = new SlurmExecutor(folder.store, settings);
  try {
    const report = await conduct(study, { executor, archive: folder, cellsAtOnce: Infinity, previews: false }, options);
    await executor.cancelRest();
    return report;
  } catch (error) {
    if (options.signal?.aborted && executor.jobIds.length > 0) {
      settings.onNote?.(`Slurm carries on with what it has. To stop that too: scancel ${executor.jobIds.join(" ")}`);
    }
    throw error;
  }
}

/** Runs a study in a result folder, from wherever an earlier run stopped. */
export async function runKept(study: Study, out: string, options: NodeRunOptions): Promise<Report> {
  const local = userCodesOf(study).find((code) => code.local);
  if (local) {
    throw new InputError(
      `policy "${local.name}" is an object of this program, so a result folder could not tell when it changes. Put it in a file, and name that.`,
    );
  }
  if (typeof options.slurm === "object") checkSbatchOptions(options.slurm.sbatch ?? []);
  const venue = await localVenue(study, node, options);
  const folder = new ResultFolder(out, study);
  // Pausing for previews would cut the tasks differently from a run that nobody watches.
  const report = options.slurm
    ? await conductOnSlurm(study, folder, options)
    : await conduct(
        study,
        { ...venue, executor: keeping(folder.store, venue.executor), archive: folder, previews: false },
        options,
      );
  folder.finish(report);
  folder.write("results.csv", [resultsCsv(report)]);
  folder.write("report.html", [reportHtml(report)]);
  return report;
}
