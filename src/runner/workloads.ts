// Finds the workload of each cell, and does the costly part once for the cells that share it.
import type { LoggedJobs } from "../kernel/job-stream.js";
import { pow } from "../math/elementary.js";
import { fingerprint } from "../math/hash.js";
import type { PolicyContext } from "../scenario/catalog/entries.js";
import type { TraceValues } from "../scenario/catalog/workload.js";
import type { Conditions } from "../scenario/cell.js";
import { InputError } from "../scenario/errors.js";
import { limits, withCommas } from "../scenario/limits.js";
import { checkMachine, givesSize, type Machine } from "../scenario/machine.js";
import { speedup } from "../scenario/models/mix.js";
import { type ResolvedModel, resolveModel } from "../scenario/models/resolve.js";
import { type Recipe, recipe } from "../scenario/recipe.js";
import type { Jobs } from "../traces/jobs.js";
import type { Bytes } from "../traces/lines.js";
import { checksumOf, type Log } from "../traces/log.js";
import { type LogInput, prepareReplay } from "../traces/prepare.js";
import { readLog } from "../traces/read.js";
import type { Reading } from "./outcome.js";

interface Common {
  machine: Machine;
  /** The same for workloads that hold the same jobs. */
  key: string;
  recipe: Recipe;
  /** Infinite when all jobs come at once. */
  load: number;
  meanRuntime: number;
  grouping?: Reading["grouping"];
  context: Pick<PolicyContext, "users" | "workload" | "demand">;
}

export interface ModelWorkload extends Common {
  model: ResolvedModel;
}

export interface LogWorkload extends Common {
  model?: undefined;
  log: Log;
  jobs: Jobs & LoggedJobs;
  input: LogInput;
  /** By how much the gaps were multiplied. */
  stretch: number;
}

export type Workload = ModelWorkload | LogWorkload;

function memo<T>(cache: Map<string, T>, key: unknown, make: () => T): T {
  const text = JSON.stringify(key);
  if (!cache.has(text)) cache.set(text, make());
  return cache.get(text) as T;
}

/** The largest size of each class but the last, and the names of all. */
function sizeClasses({ run }: Conditions, processors: number): { bounds: number[]; grouping?: Reading["grouping"] } {
  if (!run.sizeClasses) return { bounds: [] };
  const wanted = run.sizeClasses === true ? Array.from({ length: 12 }, (_, k) => pow(4, k)) : run.sizeClasses;
  if (wanted.length > 64) throw new InputError("run.sizeClasses may list at most 64 sizes.", ["run", "sizeClasses"]);
  const bounds = [...new Set(wanted)].filter((size) => size < processors).sort((a, b) => a - b);
  const names = [...bounds, processors].map((most, i) => {
    const least = (bounds[i - 1] ?? 0) + 1;
    return least === most ? `${most}` : `${least}-${most}`;
  });
  return { bounds, grouping: { by: "size", names } };
}

function machineForLog(given: unknown, log: Log): Machine {
  if (!givesSize(given) && !log.processors) {
    throw new InputError(
      `${log.name} does not say how large its machine is. Give --processors, or machine.processors.`,
      ["machine"],
    );
  }
  if (!givesSize(given) && (log.processors ?? 0) > limits.processors) {
    throw new InputError(
      `${log.name} states a machine above the limit of ${withCommas(limits.processors)} processors. Give a smaller --processors.`,
      ["machine"],
    );
  }
  return checkMachine(given, { processors: log.processors });
}

function loggedDemand({ runtime, size }: Jobs, overhead: number): PolicyContext["demand"] {
  return (k, x) => {
    let sum = 0;
    for (let i = 0; i < size.length; i++) {
      const demand = runtime[i] * speedup(size[i], overhead);
      if (demand <= x) sum += pow(demand, k);
    }
    return sum / size.length;
  };
}

export class Workloads {
  private readonly logs = new Map<string, { log: Log; checksum: string }>();
  private readonly models = new Map<string, ReturnType<typeof resolveModel>>();
  private readonly known = new Map<string, Workload>();

  constructor(private readonly open: (path: string) => Bytes) {}

  /** Reads the log that these conditions name, if any. It must come before `of`. */
  async load({ workload }: Conditions): Promise<void> {
    if (workload.model || this.logs.has(workload.values.trace)) return;
    const { trace } = workload.values;
    const log = await readLog(this.open(trace), trace.split(/[\\/]/).at(-1) ?? trace);
    this.logs.set(workload.values.trace, { log, checksum: checksumOf(log) });
  }

  /** `load` replaces the one in the conditions. */
  of(conditions: Conditions, load?: number): Workload {
    const { workload, machine, run } = conditions;
    const values = load === undefined ? workload.values : { ...workload.values, load };
    if (workload.model)
      return memo(this.known, [values, machine, run.sizeClasses], () => this.ofModel(conditions, values));
    const make = (): Workload => this.ofLog(conditions, values as TraceValues);
    // The probes of a search are many and each is used once, so they are not kept.
    return load === undefined ? memo(this.known, [values, machine, run.sizeClasses, run.seed, run.jobs], make) : make();
  }

  private ofModel(conditions: Conditions, { load, ...values }: Record<string, unknown>): ModelWorkload {
    const entry = conditions.workload.model as NonNullable<Conditions["workload"]["model"]>;
    const machine = checkMachine(conditions.machine, entry.machine);
    const atLoad = memo(this.models, [values, machine.values, load === undefined], () =>
      resolveModel(entry, { ...values, load }, machine),
    );
    const model = atLoad(load as number | undefined);
    const { bounds, grouping } = sizeClasses(conditions, machine.processors);
    const context = { users: 0, workload: `model "${entry.name}"`, demand: model.partialDemand };
    const built = model.recipe(bounds);
    return {
      machine,
      model,
      key: fingerprint(built),
      recipe: built,
      load: model.load,
      meanRuntime: model.runtime[0],
      grouping,
      context,
    };
  }

  private ofLog(conditions: Conditions, values: TraceValues): LogWorkload {
    const { log, checksum } = this.logs.get(values.trace) as { log: Log; checksum: string };
    const machine = machineForLog(conditions.machine, log);
    const settings = {
      ...values,
      processors: machine.processors,
      seed: conditions.run.seed,
      jobs: conditions.run.jobs,
    };
    const { jobs, input, load, stretch } = prepareReplay(log, settings);
    const { bounds, grouping } = sizeClasses(conditions, machine.processors);
    const group = grouping && jobs.size.map((size) => bounds.filter((bound) => size > bound).length);
    const overhead = values.beta === undefined ? 0 : 1 / values.beta;
    return {
      machine,
      key: fingerprint([checksum, { ...settings, trace: undefined }, bounds]),
      recipe: recipe(
        "loggedJobs",
        jobs.estimate.every((estimate, i) => estimate === jobs.runtime[i]),
      ),
      load,
      meanRuntime: jobs.runtime.reduce((sum, runtime) => sum + runtime, 0) / input.used,
      grouping,
      context: { users: (log.user?.names.length ?? 1) - 1, workload: log.name, demand: loggedDemand(jobs, overhead) },
      log,
      jobs: { ...jobs, group, overhead },
      input: { ...input, checksum },
      stretch,
    };
  }
}
