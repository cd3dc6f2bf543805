// The simulated waits of the unchanged centre, beside those that its log records.

import type { Validation, WaitComparison } from "../../results/centre.js";
import { exactPercentiles } from "../../stats/percentiles.js";
import type { Groups } from "../../traces/groups.js";
import { columnSum, picked } from "../../traces/jobs.js";
import type { RecordedWait } from "../../traces/recorded.js";
import { byKind, overTime } from "./grouping.js";
import type { Replay } from "./replay.js";
import type { TallyReport } from "./tasks.js";

export interface Recorded {
  all: RecordedWait;
  /** By partition, and then over time. */
  divisions: (Groups & { means: number[]; jobs: number[] })[];
}

export function recordedWaits({ jobs: { log, first }, measured, eligible }: Replay): Recorded {
  const rows = picked(first, measured);
  const waits = eligible.map((time, i) => log.start[rows[i]] - time);
  const divisions = [byKind(log, rows, "partition"), overTime(eligible)].map((groups) => {
    const [sums, jobs] = [groups.names.map(() => 0), groups.names.map(() => 0)];
    for (const [i, part] of groups.group.entries()) {
      sums[part] += waits[i];
      jobs[part]++;
    }
    return { ...groups, jobs, means: sums.map((sum, part) => sum / jobs[part]) };
  });
  const max = waits.reduce((most, wait) => Math.max(most, wait), 0);
  return {
    all: { jobs: waits.length, mean: columnSum(waits) / waits.length, ...exactPercentiles(waits), max },
    divisions,
  };
}

export function validationOf(
  { all, divisions }: Recorded,
  reports: readonly TallyReport[],
  simulated: number,
  causes: string[],
): Validation {
  const [partitions, periods] = divisions.map(({ names, means, jobs }, i) =>
    names.flatMap((name, part): WaitComparison[] => {
      const total = (what: "waits" | "jobs"): number =>
        reports.reduce((sum, report) => sum + report.divisions[i][what][part], 0);
      return total("jobs") > 0
        ? [{ name, jobs: jobs[part], recorded: means[part], simulated: total("waits") / total("jobs") }]
        : [];
    }),
  );
  return { all: { name: "all", jobs: all.jobs, recorded: all.mean, simulated }, partitions, periods, causes };
}
