import type { Bytes } from "../base/bytes.js";

/** One end of the channel between a pool and a worker. */
export interface Port<Out, In> {
  post(message: Out, transfer?: ArrayBuffer[]): void;
  listen(onMessage: (message: In) => void): void;
}

export interface Thread<Out, In> extends Port<Out, In> {
  onError(listener: (error: Error) => void): void;
  terminate(): void;
  /** Gives up an idle thread that has run no user's code, so that a run that follows soon can have it. */
  release?(): void;
}

/** All that differs between Node and a browser. */
export interface Platform {
  cores: number;
  /** How many workers there is room for, where that is limited. */
  mostWorkers?: number;
  /** Whether simulating on the calling thread is acceptable. In a page it is not. */
  mayCompute: boolean;
  kernel(): Promise<WebAssembly.Module>;
  spawn<Out, In>(): Thread<Out, In>;
  /** The bytes of a file that a scenario names. */
  open(path: string): Bytes;
}
