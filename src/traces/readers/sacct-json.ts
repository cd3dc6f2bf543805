import { isMapping, type Mapping } from "../../settings/check.js";

function at(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce((inner, key) => (isMapping(inner) ? inner[key] : undefined), value);
}

/** Older versions give a bare number, and newer ones say whether it is set and finite. */
function numberAt(job: Mapping, ...path: readonly string[]): unknown {
  const value = at(job, ...path);
  if (!isMapping(value)) return typeof value === "number" && value >= 0xfffffffe ? undefined : value;
  return value.set === false || value.infinite ? undefined : value.number;
}

function allocated(job: Mapping, type: string): unknown {
  const resources = at(job, "tres", "allocated");
  return Array.isArray(resources) ? resources.find((each) => at(each, "type") === type)?.count : undefined;
}

export function isSacctJob(job: Mapping): boolean {
  return isMapping(job.time);
}

/** Slurm 21.08 to 22.05.7 gives the eligible time as the start. In all versions a job ran from its start to its end. */
function startOf(job: Mapping): unknown {
  const [start, eligible, end, elapsed, suspended] = ["start", "eligible", "end", "elapsed", "suspended"].map((key) =>
    Number(numberAt(job, "time", key) ?? 0),
  );
  const isEligibleTime = start === eligible && start > 0 && elapsed > 0;
  return (isEligibleTime ? Math.max(start, end - elapsed - suspended) : start) || undefined;
}

/** A job of `sacct --json` as the row that `sacct -P` would print. A time of 0 has not come. */
export function sacctRow(job: Mapping): Mapping {
  const [array, task] = [numberAt(job, "array", "job_id"), numberAt(job, "array", "task_id")];
  const time = (key: string): unknown => numberAt(job, "time", key) || undefined;
  return {
    JobID: array && task != null ? [array, task].map((part) => JSON.stringify(part)).join("_") : job.job_id,
    JobIDRaw: job.job_id,
    JobName: job.name,
    User: job.user,
    Account: job.account,
    Cluster: job.cluster,
    Partition: job.partition,
    QOS: job.qos,
    Submit: time("submission"),
    Eligible: time("eligible"),
    Start: startOf(job),
    End: time("end"),
    ElapsedRaw: numberAt(job, "time", "elapsed"),
    Suspended: time("suspended"),
    TimelimitRaw: numberAt(job, "time", "limit"),
    NCPUS: allocated(job, "cpu"),
    ReqCPUS: numberAt(job, "required", "CPUs"),
    NNodes: allocated(job, "node") ?? job.allocation_nodes,
    NodeList: job.nodes,
    State: [at(job, "state", "current")].flat()[0],
  };
}

/** What went wrong as sacct made the export, in its own words, if anything did. */
export function exportError({ errors }: Mapping): unknown {
  const error: unknown = Array.isArray(errors) ? errors[0] : undefined;
  return error && (at(error, "description") || at(error, "error") || error);
}
