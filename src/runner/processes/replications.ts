// How many replications a process-level cell runs, and what is made of them.
import type { MetricName } from "../../scenario/catalog/metrics.js";
import { deviationsOf, intervalOf, meanOf, precisionOf } from "../../stats/interval.js";
import { exactPercentiles } from "../../stats/percentiles.js";
import type { Sample } from "../../stats/tallies.js";
import type { Lab } from "../experiment.js";
import type { Outcome, Samples } from "../outcome.js";
import type { Metrics } from "../result.js";
import type { Trial } from "./replication.js";
import type { Observations, ProcessTask } from "./tasks.js";

export interface ProcessDesign {
  /** In one replication. */
  jobs: number;
  events: number;
  /** Whether every replication would be the same. */
  exact: boolean;
  /** How many to run, or to begin with. */
  replications: number;
  /** The fewest on which an interval can be trusted. */
  least: number;
  /** Doubles the replications until the metric is this precise, or there would be more than `most`. */
  goal?: { metric: MetricName; precision: number; most: number };
  grouping?: { names: string[]; ofKinds: number[] };
  paired: boolean;
  listsBatches: boolean;
}

const EVENTS_PER_TASK = 4_000_000;
const MOST_PER_TASK = 64;
/** An exact cell can be paired with one that has doubled its replications this often. */
const DOUBLINGS = 7;

function mapSamples(samples: Samples, change: (sample: Sample, name: MetricName) => Sample): Samples {
  return Object.fromEntries(
    Object.entries(samples).map(([name, sample]) => [name, change(sample, name as MetricName)]),
  );
}

function joined(parts: readonly Observations[]): Observations {
  const column = (name: MetricName, side: keyof Sample): number[] =>
    parts.flatMap((part) => part.samples[name]?.[side] ?? []);
  return {
    samples: mapSamples(parts[0].samples, (_, name) => ({
      tops: column(name, "tops"),
      bottoms: column(name, "bottoms"),
    })),
    wait: parts.flatMap((part) => part.wait),
    response: parts.flatMap((part) => part.response),
  };
}

function measure(design: ProcessDesign, observed: Observations): { jobs: number; metrics: Metrics } {
  const metrics: Metrics = {};
  const counts = observed.samples.response?.bottoms ?? [];
  if (observed.response.length === 0) return { jobs: 0, metrics };
  const isTrusted = !design.exact && counts.length >= design.least && counts.every((count) => count > 0);
  for (const [name, sample] of Object.entries(observed.samples) as [MetricName, Sample][]) {
    const mean = meanOf(sample);
    // A ratio has an interval only if both its sides do.
    metrics[name] = isTrusted
      ? {
          mean,
          ci: intervalOf(sample, false),
          ...(design.listsBatches && { batches: deviationsOf(sample).map((each) => mean + each) }),
        }
      : design.exact && design.paired
        ? { mean, ci: [mean, mean] }
        : { mean };
  }
  for (const name of ["wait", "response"] as const) {
    const max = observed[name].reduce((most, time) => Math.max(most, time));
    Object.assign(metrics[name] ?? {}, exactPercentiles(Float64Array.from(observed[name])), { max });
  }
  return { jobs: observed.response.length, metrics };
}

/** The samples at each length that the run passed. Those of an exact cell repeat its one replication. */
function pairingOf(design: ProcessDesign, all: readonly Observations[], done: number): Outcome["pairing"] {
  const pairing: NonNullable<Outcome["pairing"]> = [];
  const most = design.exact ? design.replications * (design.goal ? 1 << DOUBLINGS : 1) : done;
  for (let length = design.replications; length <= most; length *= 2) {
    const first = (values: readonly number[]): number[] => Array.from({ length }, (_, i) => values[i % done]);
    const samples = all.map((each) =>
      mapSamples(each.samples, ({ tops, bottoms }) => ({ tops: first(tops), bottoms: first(bottoms) })),
    );
    pairing.push({ jobs: length, samples });
  }
  return pairing;
}

function summarize(design: ProcessDesign, reports: readonly Observations[][]): Outcome {
  const all = reports[0].map((_, i) => joined(reports.map((report) => report[i])));
  const done = all[0].samples.response?.tops.length ?? 0;
  const groups = design.grouping?.names.map((name, i) => ({ by: "program", name, ...measure(design, all[i + 1]) }));
  const outcome: Outcome = {
    status: "ok",
    warmup: 0,
    ...measure(design, all[0]),
    ...(groups && { groups }),
    ...(design.paired && { pairing: pairingOf(design, all, done) }),
  };
  if (design.exact || done >= design.least) return outcome;
  return {
    ...outcome,
    status: "too-short",
    reason: `an interval needs at least ${design.least} replications`,
    jobsNeeded: design.least * design.jobs,
  };
}

export async function replicate(design: ProcessDesign, trial: Trial, lab: Lab): Promise<Outcome> {
  const { jobs, goal } = design;
  const perTask = Math.max(1, Math.min(MOST_PER_TASK, Math.floor(EVENTS_PER_TASK / design.events)));
  const reports: Observations[][] = [];
  for (let [done, wanted] = [0, design.exact ? 1 : design.replications]; ; [done, wanted] = [wanted, 2 * wanted]) {
    lab.expect(wanted * jobs);
    const round = Array.from({ length: Math.ceil((wanted - done) / perTask) }, async (_, i) => {
      const first = done + i * perTask;
      const task: ProcessTask = {
        kind: "processes",
        trial,
        first,
        count: Math.min(perTask, wanted - first),
        groups: design.grouping?.ofKinds,
      };
      return (await lab.execute(`r${first}`, task, task.count * jobs)).observations;
    });
    for (const report of await Promise.all(round)) reports.push(report);
    const outcome = summarize(design, reports);
    const metric = goal && outcome.metrics[goal.metric];
    if (design.exact || !goal || !metric?.ci) return outcome;
    const excess = precisionOf(metric.mean, metric.ci) / goal.precision;
    if (excess <= 1) return outcome;
    if (2 * wanted > goal.most) {
      return {
        ...outcome,
        status: "too-short",
        reason: "it reached its limit of jobs before its precision",
        jobsNeeded: Math.ceil(wanted * excess * excess) * jobs,
      };
    }
    lab.preview?.(outcome);
  }
}
