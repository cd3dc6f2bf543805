import { parentPort } from "node:worker_threads";
import { serveTasks } from "../runner/worker.js";

serveTasks({
  post: (message, transfer) => parentPort?.postMessage(message, transfer),
  listen: (listener) => void parentPort?.on("message", listener),
});
