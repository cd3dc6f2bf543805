// Runs another program to its end, and takes its times.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";

export interface ProgramRun {
  /** Null if a signal ended it. */
  status: number | null;
  seconds: number;
  /** User and system time, its children's included, to the shell's tick of 10 ms or less. */
  cpuSeconds: number;
  stdout: string;
  stderr: string;
}

/** Of more output than this, only the end is kept. */
const KEPT_BYTES = 1 << 22;
/** Node cannot tell a child's CPU time, and a shell can: the second line of `times`. */
const TIMED = '"$@" 3>&-; status=$?; times >&3; exit $status';

async function endOf(stream: Readable): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    for (bytes += chunk.length; bytes - chunks[0].length >= KEPT_BYTES; chunks.shift()) bytes -= chunks[0].length;
  }
  return Buffer.concat(chunks).toString();
}

function childSeconds(times: string): number {
  const parts = [...(times.split("\n")[1] ?? "").matchAll(/(\d+)m([\d.,]+)s/g)];
  return parts.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds.replace(",", ".")), 0);
}

/** `command` is the program and its arguments, and `variables` are added to its environment. */
export async function timeProgram(
  command: readonly string[],
  variables: Readonly<Record<string, string>>,
  signal?: AbortSignal,
): Promise<ProgramRun> {
  signal?.throwIfAborted();
  const began = performance.now();
  // In a process group of its own, it can be stopped with all that it started.
  const child = spawn("sh", ["-c", TIMED, "sh", ...command], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    detached: true,
  });
  const stop = (): void => {
    try {
      process.kill(-Number(child.pid), "SIGKILL");
    } catch {
      // It has just ended by itself.
    }
  };
  signal?.addEventListener("abort", stop);
  const [[status], stdout, stderr, times] = await Promise.all([
    once(child, "close"),
    ...(child.stdio.slice(1) as Readable[]).map(endOf),
  ]).finally(() => signal?.removeEventListener("abort", stop));
  signal?.throwIfAborted();
  return { status, seconds: (performance.now() - began) / 1000, cpuSeconds: childSeconds(times), stdout, stderr };
}
