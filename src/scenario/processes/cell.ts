// The checks of a process-level cell that need none of its programs.
import { processMetrics } from "../catalog/metrics.js";
import { checkHardware, type Hardware } from "../catalog/processes/machine.js";
import type { Mixture, ProcessModelEntry } from "../catalog/processes/models.js";
import type { ProcessPolicyEntry } from "../catalog/processes/policies.js";
import { type RunValues, runSettings } from "../catalog/run.js";
import { checkSettings, type Mapping } from "../check.js";
import { InputError, listOf } from "../errors.js";
import type { CheckedPolicy } from "../policies.js";

export interface ProcessConditions {
  point: Mapping;
  machine: Hardware;
  workload: { model: ProcessModelEntry; values: Mapping };
  mixture: Mixture;
  run: RunValues;
}

export interface ProcessCell extends ProcessConditions {
  policy: CheckedPolicy<ProcessPolicyEntry>;
  baseline?: number;
}

export function isStream({ load, interarrival }: Mixture): boolean {
  return load !== undefined || interarrival !== undefined;
}

function checkRun(given: unknown, mixture: Mixture): RunValues {
  const run = checkSettings(given, runSettings, ["run"]);
  const refuse = (key: string, message: string): never => {
    throw new InputError(`run.${key} ${message}`, ["run", key]);
  };
  const foreign = (["warmup", "streams", "method", "sustainable", "shake", "slowdownBound"] as const).find(
    (key) => run[key] !== runSettings[key].default,
  );
  if (foreign) refuse(foreign, "does not apply to a process-level run, which is finite. Leave it out.");
  if (run.sizeClasses || run.groupBy)
    refuse(
      run.groupBy ? "groupBy" : "sizeClasses",
      "does not apply to a process-level run. Set workload.groups instead.",
    );
  if (run.precision && run.replications)
    refuse("precision", "and run.replications both set the number of replications. Keep one.");
  if (!processMetrics.includes(run.metric))
    refuse("metric", `is ${run.metric}, which a process-level run does not have. Use ${listOf(processMetrics)}.`);
  if (isStream(mixture) && run.jobs === undefined)
    throw new InputError("a stream of jobs needs a length. Give --jobs, or run.jobs.", ["run"]);
  if (!isStream(mixture) && run.jobs !== undefined)
    refuse("jobs", "is the length of a stream, and this workload is a batch. Leave it out, or set workload.load.");
  return run;
}

export function checkProcessConditions(
  scenario: Mapping,
  point: Mapping,
  workload: ProcessConditions["workload"],
): ProcessConditions {
  const mixture = workload.model.build(workload.values);
  if (mixture.load !== undefined && mixture.interarrival !== undefined) {
    throw new InputError("workload.load and workload.interarrival both set the arrivals. Keep one.", [
      "workload",
      "interarrival",
    ]);
  }
  const machine = checkHardware(scenario.machine, workload.model.preset);
  return { point, machine, workload, mixture, run: checkRun(scenario.run, mixture) };
}
