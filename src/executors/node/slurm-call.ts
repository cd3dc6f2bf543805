// Calls Slurm's own programs. Arguments go to them as a list, never through a shell.
import { execFile } from "node:child_process";
import { InputError } from "../../base/errors.js";

export interface Answer {
  output: string;
  /** All that it wrote to standard error. */
  errors: string;
  /** Why it failed, if it did. */
  problem?: string;
  /** Whether it failed because the controller was busy or away. */
  isTransient: boolean;
}

/** Slurm did not answer, and may the next time. */
export class Outage extends Error {}

/** sbatch itself tries a busy controller for two minutes. */
const TIMEOUT_MS = 180_000;
/** A user's defaults that would hide jobs, ask a question, block, or divert the log. */
const HARMFUL_VARIABLES = /^(SQUEUE_|SCANCEL_|SCONTROL_|SBATCH_(WAIT|ERROR)$)/;
const TRANSIENT =
  /Unable to contact slurm controller|Socket timed out|Zero Bytes were|in standby mode|Communication connection failure|Connection (refused|reset|timed out)|Transport endpoint|temporarily (unavailable|unable|disabled)|job queue full|Unable to create job record/i;
const MOST_REASON_LINES = 6;

/** The lines that say why a program failed. A site may print a banner before them or after. */
function reasonIn(errors: string): string {
  const lines = errors.split("\n").filter((line) => /\p{L}/u.test(line.replace(/^\w+: (error: )?/, "")));
  const marked = lines.filter((line) => /\b(error|fatal):/i.test(line));
  return (marked.length > 0 ? marked : lines)
    .slice(-MOST_REASON_LINES)
    .map((line) => line.trim())
    .join("; ");
}

export function call(program: string, args: readonly string[], signal?: AbortSignal, cwd?: string): Promise<Answer> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !HARMFUL_VARIABLES.test(name)));
  // Only sbatch chooses a cluster. The others are told where the job went.
  if (program !== "sbatch") delete env.SLURM_CLUSTERS;
  const options = { cwd, env, signal, timeout: TIMEOUT_MS, maxBuffer: 1 << 28 };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, output, errors) => {
      if (!error) return resolve({ output, errors, isTransient: false });
      if (signal?.aborted) return reject(signal.reason);
      if (error.code === "ENOENT") {
        const remedy = "Run this on a node that can submit to Slurm, or leave out --slurm.";
        return reject(new InputError(`${program} was not found. ${remedy}`));
      }
      const hasExited = typeof error.code === "number";
      const problem = reasonIn(errors || output) || (hasExited ? `exit status ${error.code}` : "it gave no answer");
      // The last error decides, since sbatch also prints those that it got over.
      resolve({ output, errors, problem, isTransient: !hasExited || TRANSIENT.test(problem.replace(/.*error:/, "")) });
    });
    child.stdin?.end();
  });
}
