import { instantiateSync } from "@assemblyscript/loader";
import { InputError } from "../scenario/errors.js";
import type { Argument } from "../scenario/recipe.js";

/** What the kernel asks of its host; see assembly/host.ts. */
export interface HostCalls {
  fillBlock(block: number, first: number): number;
  jobLeft(job: number): void;
  jobHolds(serial: number, time: number, processors: number): void;
  jobPlaced(serial: number, firstNode: number, count: number): void;
  policyArrival(job: number): void;
  policyEnd(job: number): void;
  policyPass(machine: number, now: number, idle: number, alarm: number): number;
  priorityOf(job: number, which: number, now: number): number;
}

type Export = (...args: number[]) => number;

const NEARLY_FULL = 3 * 1024 * 1024 * 1024;

/** One instance of the WebAssembly module. It holds one stream at a time. */
export class Kernel {
  /** Set by whoever runs a stream that calls back. */
  host: Partial<HostCalls> = {};
  private readonly exports: Record<string, Export>;
  private readonly memory: WebAssembly.Memory;
  private floatView = new Float64Array(0);
  private integerView = new Int32Array(0);

  constructor(module: WebAssembly.Module) {
    const host: HostCalls = {
      fillBlock: (block, first) => this.host.fillBlock?.(block >>> 0, first) ?? 0,
      jobLeft: (job) => this.host.jobLeft?.(job >>> 0),
      jobHolds: (serial, time, processors) => this.host.jobHolds?.(serial, time, processors),
      jobPlaced: (serial, firstNode, count) => this.host.jobPlaced?.(serial, firstNode, count),
      policyArrival: (job) => this.host.policyArrival?.(job >>> 0),
      policyEnd: (job) => this.host.policyEnd?.(job >>> 0),
      policyPass: (machine, now, idle, alarm) => this.host.policyPass?.(machine, now, idle, alarm) ?? Infinity,
      priorityOf: (job, which, now) => this.host.priorityOf?.(job >>> 0, which, now) ?? 0,
    };
    const { instance } = instantiateSync(module, { host: { ...host } });
    this.exports = instance.exports as Record<string, Export>;
    this.memory = instance.exports.memory as WebAssembly.Memory;
  }

  /** Calls an export. The result is unsigned, since an address may lie above 2 GiB. */
  call(name: string, ...args: number[]): number {
    try {
      return this.exports[name](...args) >>> 0;
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError) || this.bytes < NEARLY_FULL) throw error;
      throw new InputError(
        "the jobs in the system outgrew the kernel's limit of 4 GB. Run fewer jobs, or at a lower load.",
      );
    }
  }

  /** An export itself, for a caller in a hot loop. */
  exported(name: string): Export {
    return this.exports[name];
  }

  /** Builds what a recipe describes, and returns it as the kernel takes it. */
  build(argument: Argument): number {
    if (argument === null || typeof argument !== "object") return Number(argument);
    if ("call" in argument) return this.call(argument.call, ...argument.args.map((each) => this.build(each)));
    const numbers = this.call("newNumbers", argument.length);
    const address = this.call("numbersAddress", numbers);
    this.floats.set(argument, address / 8);
    return numbers;
  }

  /** All of memory. A view dies when memory grows, so never keep one across a call. */
  get floats(): Float64Array {
    if (this.floatView.length === 0) this.floatView = new Float64Array(this.memory.buffer);
    return this.floatView;
  }

  get integers(): Int32Array {
    if (this.integerView.length === 0) this.integerView = new Int32Array(this.memory.buffer);
    return this.integerView;
  }

  get bytes(): number {
    return this.memory.buffer.byteLength;
  }

  reset(): void {
    this.host = {};
    this.call("resetHeap", 0);
  }

  save(): Uint8Array {
    const top = this.call("heapTop");
    return new Uint8Array(this.memory.buffer.slice(0, top));
  }

  restore(memory: Uint8Array): void {
    this.call("resetHeap", memory.length);
    new Uint8Array(this.memory.buffer).set(memory);
  }
}
