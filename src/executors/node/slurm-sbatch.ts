// What sbatch is given, and what its answers mean.
import { InputError, quote } from "../../base/errors.js";
import { call } from "./slurm-call.js";
import type { ArrayJob } from "./slurm-commands.js";

/** Why sbatch took no job. After an outage it may have taken one all the same. */
export interface Refusal {
  code: "outage" | "submit-limit" | "array-size" | "other";
  text: string;
  /** All that sbatch printed. */
  transcript: string;
}

const OWN_OPTIONS = ["array", "chdir", "error", "output", "wrap", "wait", "parsable", "test-only"];
/** Letters that take no value may stand before another letter, as in -HW. */
const OWN_LETTERS = /^-[HOQsv]*[aDeoW]/;

/** sbatch takes any unambiguous beginning of a long option. */
function abbreviates(option: string, name: string): boolean {
  return option.startsWith("--") && `--${name}`.startsWith(option.split("=")[0]);
}

export function checkSbatchOptions(options: readonly string[]): void {
  for (const option of options) {
    if (!/^--?[A-Za-z]/.test(option))
      throw new InputError(
        `${quote(option)} is no option of sbatch. Write each in one piece, as in --sbatch=--time=30.`,
      );
    if (OWN_LETTERS.test(option) || OWN_OPTIONS.some((name) => abbreviates(option, name)))
      throw new InputError(`parsched sets sbatch's ${quote(option.split("=")[0])} itself. Leave it out.`);
  }
}

/** The value of --clusters that sbatch will go by, from its options or else the environment. */
export function requestedClusters(options: readonly string[]): string | undefined {
  const given = options.flatMap((option) => /^(?:-[HOQsv]*M|--clusters?=)(.+)/.exec(option)?.[1] ?? []);
  return given.at(-1) || process.env.SLURM_CLUSTERS || process.env.SBATCH_CLUSTERS || undefined;
}

function refusalCode(problem: string): Refusal["code"] {
  if (/Invalid job array specification/.test(problem)) return "array-size";
  // Every limit of an account or a QOS gives one sentence. The line before it, if there is one, names the limit.
  const limit = /error: ((?:Assoc|QOS|Max)[A-Z]\w+)(?:;|$)/.exec(problem)?.[1];
  return (limit ? limit.includes("Submit") : problem.includes("job submit limit")) ? "submit-limit" : "other";
}

export interface ArrayRequest {
  tasks: number;
  options: readonly string[];
  /** The batch script and its arguments. */
  command: readonly string[];
  /** The working directory. Logs go there, named by job and index. */
  directory: string;
}

/** Undefined if sbatch succeeded without naming the job. */
export async function submitArray(
  { tasks, options, command, directory }: ArrayRequest,
  signal: AbortSignal,
): Promise<ArrayJob | Refusal | undefined> {
  // Slurm reads % as a pattern anywhere in the path, and has no way to escape a backslash beside one.
  const log = directory.includes("\\") ? "/dev/null" : `${directory.replaceAll("%", "%%")}/%A_%a.log`;
  const own = ["--parsable", `--array=0-${tasks - 1}`, `--output=${log}`];
  // --quiet would withhold the job's number.
  const passed = options.filter((option) => option !== "-Q" && !abbreviates(option, "quiet"));
  const args = ["--job-name=parsched", "--ntasks=1", ...passed, ...own, ...command];
  const { output, errors, problem, isTransient } = await call("sbatch", args, signal, directory);
  if (problem !== undefined)
    return { code: isTransient ? "outage" : refusalCode(problem), text: problem, transcript: errors + output };
  const [, id, cluster] = [...output.matchAll(/^(\d+)(?:;(\S+))?$/gm)].at(-1) ?? [];
  return id ? { id, cluster } : undefined;
}
