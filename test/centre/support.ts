import { readFileSync } from "node:fs";
import { readCentreFiles } from "../../src/engines/centre/config/centre.js";
import { Notes } from "../../src/engines/centre/config/notes.js";
import { selectJobs } from "../../src/engines/centre/jobs.js";
import { readCentreLog } from "../../src/engines/centre/log.js";
import { prepareReplay } from "../../src/engines/centre/replay.js";
import { Simulation } from "../../src/engines/centre/simulation.js";
import { LOGGED_JOB_FLOATS, LOGGED_JOB_WIDTH } from "../../src/kernel/abi.js";
import { Kernel, recordAt } from "../../src/kernel/kernel.js";
import { opener, planRun } from "../../src/run/plan.js";
import { runOn, scheduleOf } from "../../src/run/run.js";
import { builds } from "../kernel/harness.js";

/** A time that is a multiple of every timer's period. The jobs of a test count from it. */
export const ZERO = 1_767_571_200;

const TITLES =
  "JobID|User|Account|Partition|QOS|Submit|Eligible|Start|End|ElapsedRaw|TimelimitRaw|State|ReqTRES|AllocTRES|NodeList|Constraints|Reservation";

function rowOf(job, i) {
  const { id = i + 1, user = "u1", account = "lab", partition = "batch", qos = "normal", at = 0, eligible = at } = job;
  const { start = eligible, run = 100, limit = Math.ceil(run / 60), nodes = 1, cpus = nodes, memory, gpus, type } = job;
  const tres = (count) =>
    [
      `cpu=${count}`,
      memory && `mem=${memory}M`,
      `node=${nodes}`,
      gpus && `gres/gpu=${gpus}`,
      type && `gres/gpu:${type}=${gpus}`,
    ]
      .filter(Boolean)
      .join();
  const ran = job.cancel === undefined;
  const outcome = ran ? [ZERO + start, ZERO + start + run, run] : ["None", ZERO + job.cancel, 0];
  const state = job.state ?? (ran ? "COMPLETED" : "CANCELLED by 0");
  const held = ran ? [tres(job.given ?? cpus), job.on ?? "n1"] : ["", "None assigned"];
  return [
    id,
    user,
    account,
    partition,
    qos,
    ZERO + at,
    ZERO + eligible,
    ...outcome,
    limit,
    state,
    tres(cpus),
    ...held,
    job.needs,
    job.reservation,
  ].join("|");
}

export const sacct = (jobs) => `${[TITLES, ...jobs.map(rowOf)].join("\n")}\n`;

export const SHARED =
  "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nSchedulerParameters=bf_continue\n";
export const IN_ORDER = `${SHARED}PriorityType=priority/basic\n`;
export const nodesOf = (count, more = "") =>
  `NodeName=n[1-${count}] CPUs=4 RealMemory=1000\nPartitionName=batch Nodes=ALL ${more}\n`;

/** A scenario and its files. `centre` has the text of each file, and any other setting of machine.slurm. */
export function caseOf(centre, jobs, { workload, files: more, ...rest } = {}) {
  const files = { "sacct.txt": typeof jobs === "string" ? jobs : sacct(jobs), ...more };
  const slurm = { ...centre };
  for (const key of ["conf", "associations", "qos", "events", "reservations", "usage"].filter(
    (each) => each in centre,
  )) {
    slurm[key] = key === "conf" ? "slurm.conf" : `${key}.txt`;
    files[slurm[key]] = centre[key];
  }
  return {
    scenario: { machine: { slurm }, workload: { trace: "sacct.txt", ...workload }, policies: ["slurm"], ...rest },
    files,
  };
}

export function report(...given) {
  const { scenario, files } = caseOf(...given);
  return runOn(builds.debug, scenario, { workers: 1, files });
}

/** A row for each run, with times counted from ZERO. */
export async function runsOf(...given) {
  const { scenario, files } = caseOf(...given);
  const schedule = await scheduleOf(await planRun(scenario, builds.debug, { files }), builds.debug, {});
  return Array.from(schedule.id, (id, i) => ({
    id,
    eligible: schedule.submit[i] - ZERO,
    start: schedule.start[i] - ZERO,
    end: schedule.end[i] - ZERO,
    cpus: schedule.processors[i],
    backfilled: schedule.backfilled[i] === 1,
    ...Object.fromEntries(Object.entries(schedule.centre).map(([name, column]) => [name, column[i]])),
  }));
}

const kernel = new Kernel(await builds.release.kernel());

/** Gives a function that follows the log up to a time, and there runs one pass: "main", "backfill" or none. */
export async function stateReader({ scenario, files }) {
  const open = opener(builds.debug, { files });
  const centre = await readCentreFiles(scenario.machine.slurm, open);
  const log = await readCentreLog(open(scenario.workload.trace), "sacct.txt", {});
  const origin = Math.min(...log.submit);
  return async (time, pass, anUpdate) => {
    const jobs = selectJobs(log, { from: time - origin, until: time - origin + 1, merges: [] });
    const {
      tables,
      arrivals,
      centre: described,
    } = prepareReplay(centre, jobs, { overLimit: "drop", impossible: "refuse", run: {} }, new Notes());
    const { calcPeriod } = tables.rules;
    const simulation = Simulation.start(
      kernel,
      { ...tables, rules: { ...tables.rules, reacts: 0 } },
      {
        firstUpdate: anUpdate - calcPeriod * Math.ceil((anUpdate - origin) / calcPeriod),
        firstFullPass: pass === "main" ? time : Infinity,
        firstBackfill: pass === "backfill" ? time : Infinity,
        until: time,
      },
      false,
    );
    await simulation.runToEnd({ budget: 1e6, afterSlice() {} });
    const table = simulation.output("jobs");
    const started = [...arrivals].filter(
      (_, i) => recordAt(table, i * LOGGED_JOB_WIDTH, LOGGED_JOB_FLOATS).start === time,
    );
    const factors = simulation.output("factors").slice();
    return {
      started: started.map((job) => log.id[jobs.first[job]]).sort(),
      factorOf: (account, user) => factors[described.associations.of({ account, user }).index],
    };
  };
}

/** The rows of a table that Slurm printed with -P. */
export function tableIn(path) {
  const [titles, ...rows] = readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.split("|"));
  return rows.map((cells) => Object.fromEntries(titles.map((title, i) => [title, cells[i].trim()])));
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
