import { mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { counted } from "../base/counted.js";
import { didYouMean, InputError, listOf, quote } from "../base/errors.js";
import { checkSlurmOptions, type SlurmOptions } from "../executors/node/slurm-options.js";
import { inspect, run } from "../index.js";
import { atPath } from "../platform/node/files.js";
import { duration } from "../results/formatting.js";
import { parseScalar } from "../scenario/policies.js";
import { logsOf, type Paper, papers, type ReproduceOptions, type Reproduction, reproduce } from "../studies/index.js";
import { interruption, note, progressBar } from "./progress.js";
import { claimsJson, totalText, verdictsText, writePaper, writeSummary } from "./reproduce-output.js";
import { type SlurmFlags, slurmOptionsOf } from "./slurm.js";
import { print } from "./stdout.js";

export interface ReproduceFlags extends SlurmFlags {
  quick?: boolean;
  out?: string;
  logs?: string;
  workers?: string;
  evidence?: boolean;
  format: "table" | "json";
}

/** The folder under --out that holds a result folder for each scenario. */
const RUNS = "runs";
/** The most scenarios under way on Slurm, since each polls the controller. */
const AT_ONCE_ON_SLURM = 8;
const WIDTH = Math.max(60, Math.min(120, process.stdout.columns || 110));

function chosen(names: readonly string[]): readonly Paper[] {
  const ids = papers.map(({ id }) => id);
  const unknown = names.find((name) => !ids.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `unknown paper ${quote(unknown)}.${didYouMean(unknown, ids)} Choose from ${listOf(ids, "and")}.`,
    );
  return names.length === 0 ? papers : papers.filter(({ id }) => names.includes(id));
}

/** A log may have been unpacked. */
function logFinder(folder: string | undefined): (name: string) => string | undefined {
  const present = folder === undefined ? [] : atPath(folder, () => readdirSync(folder));
  return (name) => {
    const found = [name, name.replace(/\.gz$/, "")].find((each) => present.includes(each));
    return found && resolve(folder ?? "", found);
  };
}

function prepareFolder(out: string): void {
  const present = atPath(out, () => {
    mkdirSync(out, { recursive: true });
    return readdirSync(out);
  });
  if (present.length > 0 && !present.includes(RUNS))
    throw new InputError(`${out} holds files that "parsched reproduce" did not write. Name a new or an empty folder.`);
  atPath(out, () => mkdirSync(join(out, RUNS), { recursive: true }));
}

/** How many scenarios run at once, and on Slurm, the options of each. They share the tasks equally. */
function sharesOf(flags: ReproduceFlags): { atOnce: number; slurm?: SlurmOptions } {
  const slurm = slurmOptionsOf(flags);
  if (!slurm) return { atOnce: 1 };
  if (flags.out === undefined) throw new InputError("--slurm needs --out, a folder that the compute nodes share.");
  checkSlurmOptions(slurm);
  const { maxTasks } = slurm;
  const atOnce = Math.min(AT_ONCE_ON_SLURM, maxTasks ?? Infinity);
  return { atOnce, slurm: { ...slurm, maxTasks: maxTasks && Math.floor(maxTasks / atOnce) } };
}

/** `detached` gathers the scenarios that were left with Slurm. */
function runner(flags: ReproduceFlags, slurm: SlurmOptions | undefined, detached: Error[]): ReproduceOptions["run"] {
  const { out, quick } = flags;
  const signal = interruption(out === undefined ? "" : " Run the same command again to carry on.");
  const workers = flags.workers === undefined ? undefined : (parseScalar(flags.workers) as number);
  return async (scenario, { paper, name, index, count }) => {
    const bar = progressBar(`${paper} ${index + 1}/${count} `);
    const folder = out === undefined ? undefined : join(out, RUNS, quick ? "quick" : "full", paper, name);
    try {
      return await run(scenario, { out: folder, slurm, signal, workers, onProgress: bar?.update });
    } catch (error) {
      if (!(error instanceof Error && error.name === "Detached")) throw error;
      detached.push(error);
      return undefined;
    } finally {
      bar?.clear();
    }
  };
}

export async function reproduceCommand(names: readonly string[], flags: ReproduceFlags): Promise<void> {
  const { out, quick = false, format } = flags;
  const wanted = chosen(names);
  const findLog = logFinder(flags.logs);
  const { atOnce, slurm } = sharesOf(flags);
  if (out !== undefined) prepareFolder(out);
  const missing = wanted.flatMap(logsOf).filter((name) => !findLog(name));
  if (missing.length > 0) {
    note(
      `The claims about real logs will be inconclusive. Get ${listOf(missing, "and")} from the Parallel Workloads Archive, and name their folder with --logs.`,
    );
  }
  if (!quick && out === undefined) note("A full run takes minutes. With --out it resumes; --quick is shorter.");

  const began = performance.now();
  const detached: Error[] = [];
  const options = { run: runner(flags, slurm, detached), inspect, quick, findLog, atOnce };
  const done: Reproduction[] = [];
  for (const paper of wanted) {
    const reproduction = await reproduce(paper, options);
    if (detached.length > 0) continue;
    done.push(reproduction);
    if (out !== undefined) writePaper(out, reproduction);
    const hasReader = format !== "table" || (await print(verdictsText(reproduction, WIDTH, flags.evidence ?? false)));
    if (!hasReader && out === undefined) return;
  }
  if (detached.length > 0) {
    const message = `Slurm has the work of ${counted(detached.length, "scenarios")}. Run the same command again to carry on or to collect it.`;
    throw Object.assign(detached[0], { message });
  }
  process.stdout.write(format === "json" ? claimsJson(done) : `${totalText(done)}\n`);
  if (out !== undefined) writeSummary(out, done, quick);
  const { user, system } = process.cpuUsage();
  const cost = `${duration((performance.now() - began) / 1000)}, and ${duration((user + system) / 1e6)} of CPU time here`;
  note(`It took ${cost}.${out === undefined ? "" : ` The figures are in ${join(out, "report.html")}.`}`);
}
