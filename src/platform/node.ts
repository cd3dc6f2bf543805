import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";
import type { Platform } from "../runner/platform.js";
import { InputError } from "../scenario/errors.js";
import type { Bytes } from "../traces/lines.js";

// This file lies two folders below the package's root in the source, in the library and in the bundle.
export const KERNEL_FILE = new URL("../../dist/kernel.wasm", import.meta.url);
export const SLURM_TASK_FILE = new URL("../../dist/bin/slurm-task.js", import.meta.url);
const WORKER_FILE = new URL("../../dist/bin/worker.js", import.meta.url);

/** Built-in modules that a short run never needs are loaded late, to keep start-up quick. */
const load = createRequire(import.meta.url);

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "a part of this path is not a folder. Check the path",
  EISDIR: "this is a folder. Name a file",
  EEXIST: "this is a file. Name a folder",
  EACCES: "permission is denied. Check who may use it",
  EROFS: "the file system is read-only. Choose another place",
  ENAMETOOLONG: "the name is too long",
};

/** A file system error as a message about this path. A wrong path is bad input; a full disk is not. */
export function fileError(error: unknown, path: string): unknown {
  const code = (error as NodeJS.ErrnoException).code ?? "";
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG")
    return new Error(`${path}: there is no room to write. Free some space and run the same command again.`);
  return code in PROBLEMS ? new InputError(`${path}: ${PROBLEMS[code]}.`) : error;
}

async function* readChunks(path: string): Bytes {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    while (true) {
      const chunk = new Uint8Array(1 << 18);
      const length = readSync(file, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw fileError(error, path);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function standardInput(): Bytes {
  if (process.stdin.isTTY) throw new InputError('"-" is standard input, and nothing is piped in. Name a file.');
  return process.stdin;
}

/** A study of many short runs would spend much of its time starting workers, so idle ones wait this long for the next. */
const IDLE_MS = 1000;
const idleWorkers = new Map<Worker, NodeJS.Timeout>();

function takeWorker(): Worker {
  for (const [worker, timer] of idleWorkers) {
    clearTimeout(timer);
    idleWorkers.delete(worker);
    worker.ref();
    return worker;
  }
  const threads = load("node:worker_threads") as typeof import("node:worker_threads");
  // The flags of the calling program, such as --input-type, are not meant for this file.
  return new threads.Worker(WORKER_FILE, { execArgv: [] });
}

/** It keeps no process alive meanwhile. */
function keepWorker(worker: Worker): void {
  worker.removeAllListeners("message").removeAllListeners("error").removeAllListeners("exit").unref();
  const end = (): void => {
    idleWorkers.delete(worker);
    void worker.terminate();
  };
  idleWorkers.set(worker, setTimeout(end, IDLE_MS).unref());
}

let compiled: WebAssembly.Module | undefined;

export const node: Platform = {
  get cores() {
    return (load("node:os") as typeof import("node:os")).availableParallelism();
  },
  mayCompute: true,
  async kernel() {
    compiled ??= new WebAssembly.Module(readFileSync(KERNEL_FILE));
    return compiled;
  },
  spawn() {
    const worker = takeWorker();
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      listen: (listener) => void worker.on("message", listener),
      onError(listener) {
        worker
          .on("error", listener)
          .on("exit", (status) =>
            listener(new Error(`it exited with status ${status}; a policy must not call process.exit`)),
          );
      },
      terminate: () => void worker.terminate(),
      release: () => keepWorker(worker),
    };
  },
  open: (path) => (path === "-" ? standardInput() : readChunks(path)),
};
