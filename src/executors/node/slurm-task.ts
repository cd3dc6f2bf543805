// What one task of a Slurm array runs: node slurm-task.js FOLDER SUBMISSION

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../base/errors.js";
import { withinAddressSpace } from "../../platform/node/address-space.js";
import { node } from "../../platform/node/platform.js";
import { failureOf } from "../failure.js";
import { WorkerPool } from "../pool.js";
import { executeWithCheckpoints, taskFile } from "./checkpoints.js";
import { type Bundle, bundleFile, FILE_DELAY_MS } from "./slurm-bundles.js";
import { Store } from "./store.js";

const LOOK_MS = 500;

async function runBundle(folder: string, submission: string, index: string): Promise<void> {
  const store = new Store(folder);
  const file = bundleFile(submission, index);
  for (let waited = 0; waited < FILE_DELAY_MS && !existsSync(join(folder, file)); waited += LOOK_MS)
    await sleep(LOOK_MS);
  const bundle = store.load<Bundle>(file);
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
      if (!(error instanceof InputError)) throw error;
      // Bad input would fail the same way again, so it is this task's answer. Status 0 says that there is one to wait for.
      store.save(taskFile(each.key, "failure"), failureOf(error));
      process.stderr.write(`parsched: ${error.message}\n`);
      return;
    }
  }
}

withinAddressSpace(() =>
  runBundle(process.argv[2], process.argv[3], process.env.SLURM_ARRAY_TASK_ID ?? "").catch((error) => {
    process.stderr.write(`parsched: ${failureOf(error).message}\n`);
    process.exitCode = 1;
  }),
);
