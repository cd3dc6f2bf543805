// What rows of sacct mean, beyond being a table.
import { indices, sortedBy } from "../jobs.js";
import { type Log, withoutRows } from "../log.js";
import type { Header } from "./header.js";

const STATES =
  "BOOT_FAIL CANCELLED COMPLETED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PENDING PREEMPTED RUNNING REQUEUED RESIZING REVOKED SUSPENDED TIMEOUT".split(
    " ",
  );

/** A state of Slurm's, without who cancelled the job, and made whole if its column cut it short. */
export function slurmState(text: string): string {
  if (STATES.includes(text)) return text;
  const word = text
    .toUpperCase()
    .replace(/ BY .*|\+$/s, "")
    .trim();
  return (text.endsWith("+") && STATES.find((state) => state.startsWith(word))) || word;
}

/** Why a job in this state cannot be replayed, if it cannot. */
export function unfinished(state: string): string | undefined {
  if (/^(pending|rejected)$/i.test(state)) return "never ran";
  return /^(running|suspended)$/i.test(state) ? "still running" : undefined;
}

/** A count from a list such as `cpu=16,mem=62.50G,node=1`, or the empty text. */
export function resourceCount(list: string, resource: "cpu" | "node"): string {
  return (resource === "cpu" ? /(?:^|,)cpu=([\d.K]+)(?:,|$)/ : /(?:^|,)node=([\d.K]+)(?:,|$)/).exec(list)?.[1] ?? "";
}

/** Tells the steps of a job from jobs. It returns undefined where a row does not show which it is. */
export function stepTest({ keys }: Header): (cells: readonly string[]) => boolean | undefined {
  const where = (pattern: RegExp): number[] => [...keys.keys()].filter((i) => pattern.test(keys[i]));
  const ids = where(/^jobid(raw)?$/);
  const onlyOfJobs = where(/^(user|partition|timelimit(raw)?)$/);
  return (cells) => {
    // A job's own id may have gained a dot, as 12 becomes 12.0 in a data frame.
    if (ids.some((i) => cells[i].includes(".")))
      return (
        onlyOfJobs.length === 0 || onlyOfJobs.some((i) => cells[i] === "") || /\.(batch|extern)/.test(cells[ids[0]])
      );
    // A narrow column cuts an id short, and the dot of a step may be lost with the rest.
    if (ids.some((i) => !cells[i].endsWith("+"))) return false;
    if (onlyOfJobs.length > 0) return onlyOfJobs.every((i) => cells[i] === "");
    return ids.length > 0 ? undefined : false;
  };
}

/** Exports of neighbouring periods both hold the jobs that span their border. A requeued job's runs differ in time. */
export function withoutRepeats(log: Log): Log {
  const { submit, id, wait, runtime } = log;
  const repeats = new Set<number>();
  const order = sortedBy(indices(log.length), submit);
  const seen = new Set<string>();
  for (const [i, row] of order.entries()) {
    const isFirst = submit[row] !== submit[order[i - 1]];
    if (isFirst && submit[row] !== submit[order[i + 1]]) continue;
    if (isFirst) seen.clear();
    const key = `${id[row]} ${wait?.[row]} ${runtime[row]}`;
    if (seen.has(key) && !key.includes("+ ")) repeats.add(row);
    seen.add(key);
  }
  return withoutRows(log, repeats, "repeated row");
}
