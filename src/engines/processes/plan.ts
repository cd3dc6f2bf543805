// Plans how each process-level cell is run. A job-level run never loads this.

import { counted } from "../../base/counted.js";
import { InputError, refuseAt } from "../../base/errors.js";
import { withCommas } from "../../base/limits.js";
import { fingerprint } from "../../base/math/hash.js";
import type { Warning } from "../../base/warnings.js";
import { balancedChance } from "../../catalog/laws.js";
import { untilPrecision } from "../../estimators/estimator.js";
import { type ReplicationDesign, runReplications } from "../../estimators/replications.js";
import type { TaskContext } from "../../estimators/tasks.js";
import type { Timeline, TimelineOptions } from "../../results/timeline.js";
import { checkSettings } from "../../settings/check.js";
import { number } from "../../settings/settings.js";
import type { CellPlan, EnginePlan } from "../engine.js";
import { isStream, type ProcessCell } from "./check.js";
import type { Program } from "./code.js";
import { constantMetrics } from "./constants.js";
import { checkBatchFootprint } from "./footprint.js";
import { processReplicator } from "./pooling.js";
import { spreadOf } from "./programs/compile.js";
import type { Trial } from "./replication.js";
import { scheduleFrom } from "./schedule.js";
import { type System, systemOf } from "./system.js";
import type { TimelineTask } from "./tasks.js";

const USUAL_REPLICATIONS = 30;
/** Under Linux, nodes now and then fall into step for a whole run, which fewer replications than this can miss. */
const SAFE_REPLICATIONS = 20;
/** The most jobs over all the replications of a cell, since all their times are kept for percentiles. */
const MOST_JOBS = 5_000_000;
/** An interval needs this many of the rare long computations to be expected. */
const LONG_COMPUTATIONS = 60;

/** An exact cell can be paired with one that has doubled its replications this often. */
const DOUBLINGS = 7;

const windowSettings = {
  from: number("The start of the window.", { min: 0, duration: true, default: 0 }),
  until: number("Its end.", { min: 0, duration: true, default: Number.MAX_VALUE }),
  maxSpans: number("The most spans.", { min: 0, max: 1e7, integer: true, default: 200_000 }),
};

/** The mean of something about a program, over the listed jobs. */
function meanOver({ batch, kinds, programs }: System, of: (program: Program, entry: number) => number): number {
  return batch.reduce((sum, kind) => sum + of(programs[kinds[kind].entry], kinds[kind].entry), 0) / batch.length;
}

function trialOf(cell: ProcessCell, system: System): Trial {
  const { mixture, run, machine } = cell;
  const varies = mixture.jobs.map(spreadOf).some(({ skew, cv }) => skew + cv > 0);
  const trial = { system, seed: run.seed, order: mixture.order, varies, maxMemory: run.maxMemory };
  if (!isStream(mixture)) {
    checkBatchFootprint(system, run.maxMemory);
    return trial;
  }
  const meanGap =
    mixture.interarrival ?? meanOver(system, (program) => program.work) / (machine.processors * (mixture.load ?? 1));
  if (meanGap === 0)
    refuseAt(["workload", "load"], "counts computation, and these jobs have none. Set workload.interarrival instead.");
  return { ...trial, order: "listed", stream: { jobs: run.jobs ?? 0, meanGap } };
}

/** The chance of the long stage of a hyperexponential with balanced means. */
function longChance(cv: number): number {
  return cv > 1 ? 1 - balancedChance(cv) : 0;
}

function designOf(cell: ProcessCell, trial: Trial): ReplicationDesign {
  const { system, order, stream, varies } = trial;
  const { run, mixture } = cell;
  const distinct = stream?.jobs ?? system.batch.length;
  const jobs = distinct * (order === "both-ways" ? 2 : 1);
  const exact = !(varies || stream || order === "shuffled" || system.sharing.random);
  const long =
    distinct *
    meanOver(system, (program, entry) => program.computations * longChance(spreadOf(mixture.jobs[entry]).cv));
  const least = Math.max(2, long > 0 ? Math.ceil(LONG_COMPUTATIONS / long) : 0);
  const replications = run.replications ?? Math.max(USUAL_REPLICATIONS, least);
  if (!exact && jobs * replications > MOST_JOBS) {
    const isForVariance = run.replications === undefined && least > USUAL_REPLICATIONS;
    const remedy = isForVariance
      ? "An interval needs so many at this cv. Lower cv, or set run.replications to go without one."
      : `Lower run.replications${stream ? " or run.jobs" : ", or list fewer jobs"}.`;
    throw new InputError(
      `${counted(replications, "replications")} of ${counted(jobs, "jobs")} would exceed the limit of ${withCommas(MOST_JOBS)} jobs in a process-level cell. ${remedy}`,
      isForVariance ? ["workload", "cv"] : ["run"],
    );
  }
  const names = [...new Set(system.kinds.map((kind) => kind.name))];
  const grouping = mixture.groups ? { by: "program", names } : undefined;
  return {
    metricSpec: {
      unbounded: [],
      constant: constantMetrics(cell, trial),
      grouping,
      paired: cell.baseline !== undefined,
      listsBatches: run.batches,
    },
    metric: run.metric,
    jobs,
    replications,
    minimum: least,
    shortage: `an interval needs at least ${least} replications`,
    exact,
    ...(exact && { standsFor: replications * (run.precision ? 1 << DOUBLINGS : 1) }),
  };
}

async function timelineOf(
  cell: ProcessCell,
  trial: Trial,
  context: TaskContext,
  { from, until, maxSpans }: TimelineOptions,
): Promise<Timeline> {
  const window = checkSettings({ from, until: until === Infinity ? undefined : until, maxSpans }, windowSettings, []);
  if (window.from > window.until) throw new InputError("the timeline's from is after its until. Swap them.");
  const task: TimelineTask = { engine: "processes", kind: "timeline", trial, ...window };
  return { policy: cell.policy.label, point: cell.point, ...(await context.execute("timeline", task, 0)) };
}

function planProcessCell(cell: ProcessCell, compiled: Map<string, Program>): CellPlan {
  const { machine, mixture, run } = cell;
  const system = systemOf(cell, compiled);
  const trial = trialOf(cell, system);
  const design = designOf(cell, trial);
  const replications = design.exact ? 1 : design.replications;
  const eventsOf = ({ computations, messages, work }: Program): number =>
    1 + computations + 3 * messages + work / machine.quantum;
  const events = Math.ceil(design.jobs * meanOver(system, eventsOf));
  const names = design.metricSpec.grouping?.names;
  const replicator = processReplicator(trial, events, names && system.kinds.map((kind) => names.indexOf(kind.name)));
  const most = Math.min(run.maxJobs, MOST_JOBS) / design.jobs;
  const goal = run.precision ? { rule: untilPrecision(run.metric, run.precision), most } : undefined;
  // Programs can be large, and follow from the mixture.
  const identity = [design, mixture, { ...trial, system: { ...system, programs: undefined } }];
  return {
    cell,
    kind: "finite",
    resolved: {
      processors: machine.processors,
      network: machine.network,
      partition: system.partition,
      ...(mixture.load && { load: mixture.load }),
      ...(trial.stream && { meanInterarrival: trial.stream.meanGap }),
      meanWork: meanOver(system, (program) => program.work),
      ...((design.exact || !goal) && { replications }),
    },
    key: fingerprint([identity, goal && [run.metric, run.precision, most]]),
    jobs: design.jobs * replications,
    cost: events * replications,
    run: (context) => runReplications(design, replicator, context, goal),
    ...(trial.order === "both-ways" && {
      scheduleNote:
        "A schedule has the jobs in their listed order. The results count them twice: in that order, and reversed.",
    }),
    schedule: async (context) => scheduleFrom(await timelineOf(cell, trial, context, { until: 0 })),
    timeline: (context, options) => timelineOf(cell, trial, context, options),
  };
}

export function planProcessCells(cells: readonly ProcessCell[]): EnginePlan {
  const compiled = new Map<string, Program>();
  const plans = cells.map((cell) => planProcessCell(cell, compiled));
  const warnings: Warning[] = [];
  if (cells.some(({ run, baseline }) => baseline && (run.seed !== baseline.run.seed || run.jobs !== baseline.run.jobs)))
    warnings.push({
      code: "different-draws",
      text: "Cells that are compared used different jobs, since they differ in seed or length.",
    });
  const isFew = cells.some(({ policy, machine }, i) => {
    const replications = Number(plans[i].resolved.replications ?? 1);
    return (
      replications > 1 &&
      replications < SAFE_REPLICATIONS &&
      policy.entry.build(policy.parameters, machine, false).random
    );
  });
  if (isFew)
    warnings.push({
      code: "few-replications",
      text: `With fewer than ${SAFE_REPLICATIONS} replications, the intervals of policies over Linux can be too narrow.`,
    });
  return { plans, warnings };
}
