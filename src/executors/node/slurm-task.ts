// What one task of a Slurm array runs: node slurm-task.js FOLDER SUBMISSION

import { InputError } from "../../base/errors.js";
import { node } from "../../platform/node/platform.js";
import { failureOf } from "../failure.js";
import { WorkerPool } from "../pool.js";
import { executeWithCheckpoints, taskFile } from "./checkpoints.js";
import { type Bundle, bundleFile } from "./slurm.js";
import { Store } from "./store.js";

async function runBundle(folder: string, submission: string, index: string): Promise<void> {
  const store = new Store(folder);
  const bundle = store.load<Bundle>(bundleFile(submission, index));
  if (!bundle) throw new Error("the task's file is missing or damaged, or parsched has changed since it was submitted");
  const pool = new WorkerPool(node, await node.kernel(), 0);
  for (const each of bundle) {
    try {
      await executeWithCheckpoints(
        store,
        pool,
        { ...each, onJobs: () => {}, signal: new AbortController().signal },
        true,
      );
    } catch (error) {
      // Bad input would fail the same way again, so it goes back as it is.
      if (error instanceof InputError) store.save(taskFile(each.key, "failure"), failureOf(error));
      throw error;
    }
  }
}

runBundle(process.argv[2], process.argv[3], process.env.SLURM_ARRAY_TASK_ID ?? "").catch((error) => {
  process.stderr.write(`parsched: ${failureOf(error).message}\n`);
  process.exitCode = 1;
});
