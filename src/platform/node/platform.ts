import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import type { Worker } from "node:worker_threads";
import type { Bytes } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { builtFile } from "../built-files.js";
import type { Platform } from "../platform.js";
import { mostWorkers } from "./address-space.js";
import { fileError } from "./files.js";

/** Built-in modules that a short run never needs are loaded late, to keep start-up quick. */
const load = createRequire(import.meta.url);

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
  try {
    // The flags of the calling program, such as --input-type, are not meant for this file.
    return new threads.Worker(builtFile("bin/worker.js"), { execArgv: [] });
  } catch (error) {
    const remedy = 'Use fewer workers, or raise "ulimit -v" or "ulimit -u".';
    throw new Error(`a worker could not start (${(error as Error).message}). ${remedy}`, { cause: error });
  }
}

/** Keeps a worker for a run that may follow soon. It keeps no process alive meanwhile. */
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
  mostWorkers,
  mayCompute: true,
  async kernel() {
    compiled ??= new WebAssembly.Module(readFileSync(builtFile("kernel.wasm")));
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
