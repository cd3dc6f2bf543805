// Turns a process-level cell into the experiment that runs it. A job-level run never loads this.
import { fingerprint } from "../../math/hash.js";
import { checkSettings } from "../../scenario/check.js";
import { InputError } from "../../scenario/errors.js";
import { balancedChance } from "../../scenario/laws.js";
import { withCommas } from "../../scenario/limits.js";
import { isStream, type ProcessCell } from "../../scenario/processes/cell.js";
import type { Program } from "../../scenario/processes/code.js";
import { spreadOf } from "../../scenario/processes/programs/compile.js";
import { type System, systemOf } from "../../scenario/processes/system.js";
import { number } from "../../scenario/settings.js";
import type { PlannedProcessCell, Study } from "../study.js";
import type { Trial } from "./replication.js";
import { type ProcessDesign, replicate } from "./replications.js";
import { scheduleFrom } from "./schedule.js";
import type { TimelineTask } from "./tasks.js";

const USUAL_REPLICATIONS = 30;
/** Under Linux, nodes now and then fall into step for a whole run, which fewer replications than this can miss. */
const SAFE_REPLICATIONS = 20;
/** Over all the replications of a cell, whose times are all kept for percentiles. */
const MOST_JOBS = 5_000_000;
/** An interval needs this many of the rare long computations to be expected. */
const LONG_COMPUTATIONS = 60;

const windowSettings = {
  from: number("The start of the window.", { min: 0, duration: true, default: 0 }),
  until: number("Its end.", { min: 0, duration: true, default: Number.MAX_VALUE }),
  maxSpans: number("The most spans.", { min: 0, max: 1e7, integer: true, default: 200_000 }),
};

/** The mean over the listed jobs. */
function meanOver({ batch, kinds, programs }: System, of: (program: Program, entry: number) => number): number {
  return batch.reduce((sum, kind) => sum + of(programs[kinds[kind].entry], kinds[kind].entry), 0) / batch.length;
}

function trialOf(cell: ProcessCell, system: System): Trial {
  const { mixture, run, machine } = cell;
  const varies = mixture.jobs.map(spreadOf).some(({ skew, cv }) => skew + cv > 0);
  const trial = { system, seed: run.seed, order: mixture.order, varies, maxMemory: run.maxMemory };
  if (!isStream(mixture)) return trial;
  const meanGap =
    mixture.interarrival ?? meanOver(system, (program) => program.work) / (machine.processors * (mixture.load ?? 1));
  if (meanGap === 0)
    throw new InputError(
      "workload.load counts computation, and these jobs have none. Set workload.interarrival instead.",
      ["workload", "load"],
    );
  return { ...trial, order: "listed", stream: { jobs: run.jobs ?? 0, meanGap } };
}

/** The chance of the long stage of a hyperexponential with balanced means. */
function longChance(cv: number): number {
  return cv > 1 ? 1 - balancedChance(cv) : 0;
}

function designOf(cell: ProcessCell, { system, order, stream, varies }: Trial): ProcessDesign {
  const { run, mixture, machine } = cell;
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
      `${withCommas(replications)} replications of ${withCommas(jobs)} jobs exceed the limit of ${withCommas(MOST_JOBS)} jobs in a process-level cell. ${remedy}`,
      isForVariance ? ["workload", "cv"] : ["run"],
    );
  }
  const names = [...new Set(system.kinds.map((kind) => kind.name))];
  return {
    jobs,
    events: Math.ceil(
      jobs *
        meanOver(
          system,
          ({ computations, messages, work }) => 1 + computations + 3 * messages + work / machine.quantum,
        ),
    ),
    exact,
    replications,
    least,
    ...(run.precision && {
      goal: { metric: run.metric, precision: run.precision, most: Math.min(run.maxJobs, MOST_JOBS) / jobs },
    }),
    ...(mixture.groups && { grouping: { names, ofKinds: system.kinds.map((kind) => names.indexOf(kind.name)) } }),
    paired: cell.baseline !== undefined,
    listsBatches: run.batches,
  };
}

function planProcessCell(cell: ProcessCell, compiled: Map<string, Program>): PlannedProcessCell {
  const { machine, mixture } = cell;
  const system = systemOf(cell, compiled);
  const trial = trialOf(cell, system);
  const design = designOf(cell, trial);
  const replications = design.exact ? 1 : design.replications;
  // Programs can be large, and follow from the mixture.
  const key = fingerprint([design, mixture, { ...trial, system: { ...system, programs: undefined } }]);
  const timeline: PlannedProcessCell["timeline"] = async (
    executor,
    { from, until, maxSpans },
    signal = new AbortController().signal,
  ) => {
    const window = checkSettings({ from, until: until === Infinity ? undefined : until, maxSpans }, windowSettings, []);
    if (window.from > window.until) throw new InputError("the timeline's from is after its until. Swap them.");
    const task: TimelineTask = { kind: "timeline", trial, ...window };
    const report = await executor.execute({ task, key: "", jobs: design.jobs, onJobs: () => {}, signal });
    return { policy: cell.policy.label, point: cell.point, ...report };
  };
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
      ...((design.exact || !design.goal) && { replications }),
    },
    experiment: { key, jobs: design.jobs * replications, run: (lab) => replicate(design, trial, lab) },
    events: design.events * replications,
    timeline,
    schedule: async (executor, signal) => scheduleFrom(await timeline(executor, { until: 0 }, signal)),
  };
}

export function planProcessCells(cells: readonly ProcessCell[]): Omit<Study, "scenario"> {
  const compiled = new Map<string, Program>();
  const differ = cells.some(
    ({ run, baseline }) =>
      baseline !== undefined && (run.seed !== cells[baseline].run.seed || run.jobs !== cells[baseline].run.jobs),
  );
  const planned = cells.map((cell) => planProcessCell(cell, compiled));
  const isFew = planned.some(({ cell: { policy, machine }, resolved: { replications = 1 } }) => {
    const isShort = replications !== 1 && Number(replications) < SAFE_REPLICATIONS;
    return isShort && policy.entry.build(policy.parameters, machine, false).random;
  });
  const warnings = [
    differ && "Cells that are compared used different jobs, since they differ in seed or length.",
    isFew &&
      `With fewer than ${SAFE_REPLICATIONS} replications, the intervals of policies over Linux can be too narrow.`,
  ];
  return { cells: planned, warnings: warnings.filter((warning) => warning !== false) };
}
