// Turns a job-level cell into the experiment that runs it.
import type { StreamSpec } from "../kernel/job-stream.js";
import { floorLog2 } from "../math/elementary.js";
import { fingerprint } from "../math/hash.js";
import type { Cell } from "../scenario/cell.js";
import { InputError } from "../scenario/errors.js";
import { DEFAULT_STREAMS, Doubling, streamsFor } from "../stats/batching.js";
import { burdenOf, type Family, fullHouse, leastFiniteJobs, type WorkloadMoments } from "../stats/length.js";
import { jobMetrics, type TalliedMetric } from "../stats/tallies.js";
import type { Experiment } from "./experiment.js";
import { type FiniteDesign, runReplications } from "./finite.js";
import { tooManyJobs } from "./finite-task.js";
import type { Reading } from "./outcome.js";
import type { Result } from "./result.js";
import { guessJobs, needForPrecision, runFixedLength, runUntil } from "./steady.js";
import type { SteadyDesign } from "./steady-judge.js";
import { needForVerdict, searchLoad } from "./sustainable.js";
import type { ModelWorkload, Workload, Workloads } from "./workloads.js";

const DEFAULT_PRECISION = 0.05;
/** What a job takes in the kernel at most, with its places in queues. */
const BYTES_PER_JOB = 256;
/** Histograms span 64 octaves, of which this many lie below the mean runtime. */
const OCTAVES_BELOW = 30;

export interface JobCell extends Pick<Result, "kind" | "resolved" | "input"> {
  experiment: Experiment;
  workload: Workload;
  spec: StreamSpec;
  /** Of a steady run. */
  design?: SteadyDesign;
}

function checkAllocator({ policy }: Cell, { machine: { allocator } }: Workload): void {
  const { name, family, backfills } = policy.entry;
  if (!allocator.contiguous || (family === "rigid" && !backfills)) return;
  const why = backfills ? "backfills by counting processors" : "gives jobs any number of processors";
  throw new InputError(
    `policy "${name}" ${why}, and allocator "${allocator.name}" can refuse a job for its shape. Use allocator "paging", or a policy such as fcfs, fpfs or scan-up.`,
    policy.path,
  );
}

function readingOf(cell: Cell, { machine, model, grouping }: Workload, kind: Result["kind"]): Reading {
  const metrics: TalliedMetric[] = [...jobMetrics, "utilization", "jobsInSystem"];
  if (kind !== "steady") metrics.push("makespan");
  if (machine.topology !== "flat") metrics.push("internalFragmentation", "externalFragmentation");
  if (cell.run.metric.endsWith("Fragmentation") && machine.topology === "flat") {
    throw new InputError(`run.metric is ${cell.run.metric}, which needs machine.mesh or machine.hypercube.`, [
      "run",
      "metric",
    ]);
  }
  return {
    processors: machine.processors,
    metrics,
    unbounded: model ? ["slowdown"] : [],
    grouping,
    paired: cell.baseline !== undefined,
    listsBatches: cell.run.batches,
  };
}

export function mostJobsOf({ run }: Cell): number {
  return Math.floor((run.maxMemory * 1024 * 1024) / BYTES_PER_JOB);
}

function familyOf({ policy }: Cell, spec: StreamSpec): Family {
  return spec.scheduler.call === "external" ? "unknown" : policy.entry.family;
}

/** How many jobs in the system show what a saturated policy can do, without taking long to gather. */
function backlogFor(cell: Cell, spec: StreamSpec, model: WorkloadMoments): number {
  const { entry, parameters } = cell.policy;
  const queue = entry.readsWholeQueue?.(parameters) ? 512 : familyOf(cell, spec) === "unknown" ? 4096 : 32_768;
  return Math.min(mostJobsOf(cell), fullHouse(model, entry.family === "moldable", spec.processors) + queue);
}

function finiteExperiment(cell: Cell, workload: Workload, spec: StreamSpec, reading: Reading): Experiment {
  const { run } = cell;
  const { model } = workload;
  const log = workload.model ? undefined : workload.jobs;
  const design: FiniteDesign = {
    spec,
    reading,
    jobs: log?.submit.length ?? run.jobs ?? 0,
    replications: run.replications ?? 1,
    leastJobs: model ? leastFiniteJobs(burdenOf(model, familyOf(cell, spec), spec.processors)) : 0,
    mostJobs: mostJobsOf(cell),
    shake: log && run.replications ? run.shake : undefined,
  };
  if (workload.load === Infinity && design.jobs > design.mostJobs) throw tooManyJobs(design.mostJobs);
  return {
    key: fingerprint([design, workload.key]),
    jobs: design.jobs * design.replications,
    run: (lab) => runReplications(design, log, lab),
  };
}

function steadyDesign(cell: Cell, { model, context }: ModelWorkload, spec: StreamSpec, reading: Reading): SteadyDesign {
  const { run } = cell;
  if (model.meanGap === 0) {
    throw new InputError(
      "with workload.arrivals 0 all jobs come at once, so there is no steady state. Set run.jobs and run.replications.",
      ["workload", "arrivals"],
    );
  }
  if (spec.regenerative && !model.renewal) {
    throw new InputError(
      `run.method "regenerative" needs arrivals that forget the past, and those of ${context.workload} do not. Use "batch-means".`,
      ["run", "method"],
    );
  }
  return {
    spec,
    reading,
    burden: burdenOf(model, familyOf(cell, spec), spec.processors),
    streams: Math.min(
      run.jobs ?? Infinity,
      run.streams ?? (run.jobs === undefined ? DEFAULT_STREAMS : streamsFor(run.jobs)),
    ),
    warmup: spec.regenerative ? 0 : run.warmup,
    metric:
      run.sustainable || run.metric === "sustainableLoad"
        ? "slowdownRatio"
        : run.metric === "slowdown"
          ? "response"
          : run.metric,
    mostJobs: mostJobsOf(cell),
    backlog: backlogFor(cell, spec, model),
  };
}

function steadyExperiment({ run }: Cell, design: SteadyDesign): Experiment {
  const { jobs, precision = DEFAULT_PRECISION, maxJobs, sustainable } = run;
  if (jobs !== undefined) {
    return {
      key: fingerprint([design, jobs]),
      jobs: jobs + (design.warmup ?? jobs / 15),
      run: (lab) => runFixedLength(design, jobs, lab),
    };
  }
  const firstRound = Doubling.jobsAt(0, design.streams, design.warmup);
  if (maxJobs < firstRound) {
    throw new InputError(
      `run.maxJobs is below the first round of ${design.streams} streams, which counts ${firstRound} jobs. Raise it, or set run.jobs.`,
      ["run", "maxJobs"],
    );
  }
  const need = sustainable ? needForVerdict(sustainable, precision) : needForPrecision(design, precision);
  const key = fingerprint([design, precision, maxJobs, sustainable]);
  return { key, jobs: guessJobs(design, precision, maxJobs), run: (lab) => runUntil(design, need, maxJobs, lab) };
}

function atWorkload(cell: Cell, workload: Workload): JobCell {
  const { run, policy } = cell;
  const { machine, load, grouping } = workload;
  checkAllocator(cell, workload);
  const built = policy.entry.build(policy.parameters, {
    ...workload.context,
    processors: machine.processors,
    load: Math.min(1, load),
    path: policy.path,
  });
  const kind = !workload.model ? "replay" : run.replications ? "finite" : "steady";
  const spec: StreamSpec = {
    processors: machine.processors,
    allocator: machine.allocator.contiguous ? machine.allocator.build(machine.values, machine) : null,
    scheduler: built.recipe,
    workload: workload.recipe,
    seed: run.seed,
    groups: grouping?.names.length ?? 1,
    histogramPerGroup: kind !== "replay" || run.replications !== undefined,
    firstOctave: floorLog2(workload.meanRuntime) - OCTAVES_BELOW,
    slowdownBound: run.slowdownBound,
    regenerative: run.method === "regenerative",
    ...(built.code && { code: { ...built.code, contiguous: machine.allocator.contiguous } }),
  };
  const reading = readingOf(cell, workload, kind);
  const design = workload.model && kind === "steady" ? steadyDesign(cell, workload, spec, reading) : undefined;
  const resolved = {
    processors: machine.processors,
    ...(machine.topology !== "flat" && { allocator: machine.allocator.name }),
    ...(load !== Infinity && { load }),
    ...(workload.model ? { meanInterarrival: workload.model.meanGap } : { arrivalScale: workload.stretch }),
    meanRuntime: workload.meanRuntime,
    ...built.resolved,
    ...(design ? { streams: design.streams } : run.replications && { replications: run.replications }),
  };
  const experiment = design ? steadyExperiment(cell, design) : finiteExperiment(cell, workload, spec, reading);
  return { kind, resolved, ...(!workload.model && { input: workload.input }), experiment, workload, spec, design };
}

export function planJobCell(cell: Cell, workloads: Workloads): JobCell {
  const bound = cell.run.sustainable;
  if (bound === undefined) return atWorkload(cell, workloads.of(cell));
  const atLoad = (load: number): JobCell => atWorkload(cell, workloads.of(cell, load));
  const { experiment, resolved, ...typical } = atLoad(0.5);
  const search: Experiment = {
    key: fingerprint([experiment.key, bound]),
    jobs: 8 * experiment.jobs,
    run: (lab) => searchLoad(bound, (load, probeLab) => atLoad(load).experiment.run(probeLab), lab),
  };
  const { load: _load, meanInterarrival: _gap, arrivalScale: _scale, ...loadFree } = resolved;
  return { ...typical, resolved: loadFree, experiment: search };
}
