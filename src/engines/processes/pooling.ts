// Joins what the tasks of a process-level cell observed.

import type { MetricName } from "../../catalog/metrics.js";
import type { BatchData, Tail } from "../../estimators/metrics.js";
import type { Replicator } from "../../estimators/replications.js";
import { exactPercentiles } from "../../stats/percentiles.js";
import type { Sample } from "../../stats/tallies.js";
import type { Trial } from "./replication.js";
import type { Observations, ProcessReport, ProcessTask } from "./tasks.js";

const EVENTS_PER_TASK = 4_000_000;
const MOST_PER_TASK = 64;

function tailOf(times: readonly number[]): Tail {
  return { ...exactPercentiles(Float64Array.from(times)), max: times.reduce((most, time) => Math.max(most, time), 0) };
}

function pooled(reports: readonly ProcessReport[]): BatchData {
  const partsOf = (group = -1): Observations[] => reports.map(({ observations }) => observations[group + 1]);
  return {
    samples(group) {
      const parts = partsOf(group);
      const column = (name: MetricName, side: keyof Sample): number[] =>
        parts.flatMap((part) => part.samples[name]?.[side] ?? []);
      const names = Object.keys(parts[0].samples) as MetricName[];
      return Object.fromEntries(
        names.map((name) => [
          name,
          { numerators: column(name, "numerators"), denominators: column(name, "denominators") },
        ]),
      );
    },
    tails: (group) => ({
      wait: tailOf(partsOf(group).flatMap((part) => part.wait)),
      response: tailOf(partsOf(group).flatMap((part) => part.response)),
    }),
  };
}

/** `events` is about how many one replication takes, and `groups` gives the group of each kind of job. */
export function processReplicator(trial: Trial, events: number, groups: number[] | undefined): Replicator<ProcessTask> {
  return {
    perTask: Math.max(1, Math.min(MOST_PER_TASK, Math.floor(EVENTS_PER_TASK / events))),
    task: (first, count) => ({ engine: "processes", kind: "replications", trial, first, count, groups }),
    pool: pooled,
  };
}
