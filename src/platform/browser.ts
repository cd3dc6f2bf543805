import { InputError } from "../base/errors.js";
import type { Platform } from "./platform.js";

let compiled: Promise<WebAssembly.Module> | undefined;

async function compileKernel(): Promise<WebAssembly.Module> {
  // Streaming compilation needs a content type that some static hosts do not send.
  const response = await fetch(new URL("../../dist/kernel.wasm", import.meta.url));
  return WebAssembly.compile(await response.arrayBuffer());
}

export const browser: Platform = {
  get cores() {
    return navigator.hardwareConcurrency || 2;
  },
  mayCompute: false,
  kernel() {
    compiled ??= compileKernel();
    return compiled;
  },
  spawn() {
    const worker = new Worker(new URL("../executors/browser-worker.js", import.meta.url), { type: "module" });
    return {
      post: (message, transfer) => worker.postMessage(message, { transfer }),
      listen: (listener) => worker.addEventListener("message", (event) => listener(event.data)),
      onError: (listener) => worker.addEventListener("error", (event) => listener(new Error(event.message))),
      terminate: () => worker.terminate(),
    };
  },
  open(path) {
    throw new InputError(`${path} has not been given. In a browser, pass its contents in the option "files".`, [
      "workload",
      "trace",
    ]);
  },
};
