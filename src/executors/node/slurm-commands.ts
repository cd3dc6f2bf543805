// Slurm's own programs. Arguments go to them as a list, never through a shell.
import { execFile } from "node:child_process";
import { InputError, quote } from "../../base/errors.js";

/** An array job, and the cluster if sbatch named one. */
export interface ArrayJob {
  id: string;
  cluster?: string;
}

const DEFAULT_ARRAY_SIZE = 1001;
const ENDED = /^(BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|REVOKED|TIMEOUT)/;
const OWN_OPTIONS = /^(-[aDeoW]|--(array|chdir|error|output|wrap|wait|parsable|test-only)(=|$))/;

function call(program: string, args: readonly string[], cwd?: string): Promise<{ output: string; problem?: string }> {
  // A user's defaults for squeue would hide tasks or change the columns.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SQUEUE_")));
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: 1 << 28 }, (error, output, errors) => {
      if (error?.code === "ENOENT")
        reject(
          new InputError(
            `${program} was not found. Run this on a node that can submit to Slurm, or leave out --slurm.`,
          ),
        );
      else
        resolve({
          output,
          ...(error && { problem: errors.trim().split("\n").slice(0, 3).join("; ") || error.message }),
        });
    });
  });
}

function onCluster({ cluster }: ArrayJob): string[] {
  return cluster ? [`--clusters=${cluster}`] : [];
}

export function checkSbatchOptions(options: readonly string[]): void {
  for (const option of options) {
    if (!option.startsWith("-") || option === "--")
      throw new InputError(
        `${quote(option)} is no option of sbatch. Write each in one piece, as in --sbatch=--time=30.`,
      );
    if (OWN_OPTIONS.test(option))
      throw new InputError(`parsched sets sbatch's ${quote(option.split("=")[0])} itself. Leave it out.`);
  }
}

/** The most tasks that one array may have. */
export async function arraySizeLimit(): Promise<number> {
  const { output } = await call("scontrol", ["show", "config"]);
  const [size, tasks] = [/^MaxArraySize\s*=\s*(\d+)/m, /max_array_tasks=(\d+)/].map(
    (pattern) => pattern.exec(output)?.[1],
  );
  const limit = Math.min(Number(size ?? DEFAULT_ARRAY_SIZE), Number(tasks ?? Infinity));
  if (limit === 0)
    throw new InputError("this cluster allows no job arrays. Run parsched without --slurm, inside one batch job.");
  return limit;
}

/** `command` begins with the batch script. Logs go to the folder, named by job and index. */
export async function submitArray(
  folder: string,
  tasks: number,
  options: readonly string[],
  command: readonly string[],
): Promise<ArrayJob> {
  // Slurm reads % as a pattern anywhere in the path, and has no way to escape a backslash beside one.
  const log = folder.includes("\\") ? "/dev/null" : `${folder.replaceAll("%", "%%")}/%A_%a.log`;
  const own = ["--parsable", `--array=0-${tasks - 1}`, `--output=${log}`];
  const { output, problem } = await call(
    "sbatch",
    ["--job-name=parsched", "--ntasks=1", ...options, ...own, ...command],
    folder,
  );
  const [, id, cluster] = /^(\d+)(?:;(\S+))?$/m.exec(output) ?? [];
  if (problem !== undefined || !id) {
    const message = `sbatch refused the job: ${problem ?? output.trim()}`;
    throw /Unable to contact|timed out/i.test(message) ? new Error(message) : new InputError(message);
  }
  return { id, cluster };
}

/** The indices of the tasks that have yet to end. It throws if Slurm does not answer. */
export async function liveTasks(job: ArrayJob): Promise<Set<number>> {
  const { output, problem } = await call("squeue", [
    ...onCluster(job),
    "--noheader",
    "--array",
    "--states=all",
    `--jobs=${job.id}`,
    "--format=%K %T",
  ]);
  // Slurm forgets a job some minutes after its end.
  if (problem !== undefined && !/Invalid job id/i.test(problem)) throw new Error(`squeue failed: ${problem}`);
  const rows = output.split("\n").map((line) => line.trim().split(" "));
  return new Set(
    rows.filter(([index, state]) => /^\d+$/.test(index) && !ENDED.test(state)).map(([index]) => Number(index)),
  );
}

/** How a task ended, as far as Slurm remembers. It needs no accounting daemon. */
export async function fateOf(job: ArrayJob, index: number): Promise<string> {
  const { output } = await call("scontrol", [...onCluster(job), "--oneliner", "show", "job", `${job.id}_${index}`]);
  const [, state] = /\bJobState=(\S+)/.exec(output) ?? [];
  const [, status = "0", signal = "0"] = /\bExitCode=(\d+):(\d+)/.exec(output) ?? [];
  if (!state) return "ended without a result";
  return `ended as ${state}${signal !== "0" ? ` on signal ${signal}` : status !== "0" ? ` with exit status ${status}` : ""}`;
}

export async function cancel(job: ArrayJob): Promise<void> {
  await call("scancel", [...onCluster(job), job.id]);
}
