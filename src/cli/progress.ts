import { counted } from "../base/counted.js";
import { count, duration, figure } from "../results/formatting.js";
import type { Progress } from "../run/execute.js";

const QUIET_SECONDS = 0.2;
const BAR = 24;

export interface ProgressBar {
  update(progress: Progress): void;
  clear(): void;
}

/** One line on standard error that rewrites itself. Undefined if that is no terminal. */
export function progressBar(label = ""): ProgressBar | undefined {
  const { stderr } = process;
  if (!stderr.isTTY) return undefined;
  return {
    update({ jobs, expectedJobs, cells, cellsDone, seconds, jobsPerSecond, secondsLeft }) {
      const share = expectedJobs > 0 ? Math.min(1, jobs / expectedJobs) : 0;
      const bar = "█".repeat(Math.round(share * BAR)).padEnd(BAR, "░");
      const pace =
        seconds < QUIET_SECONDS || secondsLeft === undefined
          ? ""
          : `  ${counted(jobsPerSecond, "jobs", count)}/s  ${duration(secondsLeft)} left`;
      const line = `${label}${bar} ${`${Math.floor(100 * share)}%`.padStart(4)}  ${cellsDone}/${counted(cells, "cells")}${pace}`;
      stderr.write(`\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K`);
    },
    clear: () => void stderr.write("\r\x1b[K"),
  };
}

/** The last line of a run. */
export function timingLine(jobs: number, seconds: number): string {
  return `Simulated ${counted(jobs, "jobs", count)} in ${figure(seconds, 3)} s, ${count(jobs / seconds)} jobs/s.`;
}

/** Aborts on Ctrl-C or a request to terminate. A second one ends the process at once. */
export function interruption(advice = ""): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => controller.abort(Object.assign(new Error(`interrupted.${advice}`), { name: "AbortError" }));
  process.once("SIGINT", abort).once("SIGTERM", abort);
  return controller.signal;
}

export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${text.replace(/\p{Cc}/gu, " ")}\n`);
}
