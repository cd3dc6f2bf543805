// Decides which tasks ended without their result, counts the attempts, and says what went wrong.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { counted } from "../../base/counted.js";
import { FILE_DELAY_MS } from "./slurm-bundles.js";
import { type ArrayJob, exitOf } from "./slurm-commands.js";
import type { Ledger } from "./slurm-ledger.js";

const MOST_ATTEMPTS = 3;
/** The states in which a task can end before it has started, and so before it has a log. */
const MAY_NOT_HAVE_STARTED = /^(BOOT_FAIL|CANCELLED|DEADLINE|REVOKED)/;

interface Loss {
  job: ArrayJob;
  index: number;
  state?: string;
  attempt: number;
}

/** Strikes from the ledger the tasks from which nothing more can come, and returns those that still owed a report. */
export function strikeEnded(ledger: Ledger, isWanted: (key: string) => boolean, now: number): Loss[] {
  const losses: Loss[] = [];
  for (const submission of ledger.submissions) {
    for (const [index, { keys, end }] of submission.tasks) {
      if (!end || !submission.job) continue;
      // A bundle runs in order, so only its first missing task can be to blame.
      const key = keys.find(isWanted);
      const mayHaveSucceeded = end.state === undefined || end.state === "COMPLETED";
      if (key !== undefined && mayHaveSucceeded && now < end.at + FILE_DELAY_MS) continue;
      ledger.strike(submission, [index]);
      if (key === undefined) continue;
      const attempt = (ledger.losses.get(key) ?? 0) + 1;
      ledger.losses.set(key, attempt);
      losses.push({ job: submission.job, index, state: end.state, attempt });
    }
  }
  // Running the command again grants every task its attempts anew.
  if (losses.some(({ attempt }) => attempt >= MOST_ATTEMPTS)) ledger.losses.clear();
  if (losses.length > 0) ledger.save();
  return losses;
}

function lastWords(log: string, state = ""): string {
  try {
    const line = readFileSync(log, "utf8").trim().split("\n").at(-1);
    return line ? `; its log ends: ${line.slice(-300)}` : "";
  } catch {
    if (MAY_NOT_HAVE_STARTED.test(state)) return "; it has no log, so it may never have started";
    return `; ${log} is not to be seen, so check that the folder is shared with the compute nodes`;
  }
}

/** One note for all the losses. It throws if one of them was a last attempt. */
export async function lossNote(losses: readonly Loss[], directory: string, signal: AbortSignal): Promise<string> {
  const { job, index, state, attempt } = losses.reduce((worst, loss) => (loss.attempt > worst.attempt ? loss : worst));
  const task = `${job.id}_${index}`;
  const how = state ? `as ${state}${await exitOf(job, index, signal)}` : "without a result";
  const unseen = state === "COMPLETED" ? `, but its result had not shown after ${FILE_DELAY_MS / 1000} s` : "";
  const others = losses.length > 1 ? ` ${counted(losses.length - 1, "other tasks")} left no result either.` : "";
  const why = `Slurm task ${task} ended ${how}${unseen}${lastWords(join(directory, `${task}.log`), state)}. That was attempt ${attempt} of ${MOST_ATTEMPTS}.${others}`;
  if (attempt < MOST_ATTEMPTS) return `${why} Submitting ${others ? "them" : "it"} again.`;
  throw new Error(`${why} Finished work is kept, so mend the cause and run the same command again.`);
}
