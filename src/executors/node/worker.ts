import { Console } from "node:console";
import { writeSync } from "node:fs";
import { Writable } from "node:stream";
import { parentPort } from "node:worker_threads";
import { serveTasks } from "../worker.js";

/** Writes at once. A worker's own streams wait for its event loop, which a simulation never lets run. */
function writeNow(chunk: Buffer, _encoding: string, done: () => void): void {
  for (let at = 0; at < chunk.length; ) {
    try {
      at += writeSync(2, chunk, at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
    }
  }
  done();
}

// What a user's policy prints goes to standard error, and so stays out of the results.
globalThis.console = new Console(new Writable({ write: writeNow }));

serveTasks({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  listen: (listener) => void parentPort?.on("message", listener),
});
