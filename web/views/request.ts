import type { ReactiveController, ReactiveControllerHost } from "lit";
import { type Answer, ask, Latest } from "../worker/client.js";
import type { Input, Problem } from "../worker/protocol.js";
import type { Services } from "../worker/worker.js";

const blobNumbers = new WeakMap<Blob, number>();
let blobsSeen = 0;

/** Two files of one name differ, which their JSON does not show. */
function numberOf(blob: Blob): number {
  if (!blobNumbers.has(blob)) blobNumbers.set(blob, blobsSeen++);
  return blobNumbers.get(blob) as number;
}

/** Keeps an element's answer from the worker in step with what the element asks. */
export class Request<K extends keyof Services> implements ReactiveController {
  answer?: Answer<K>;
  problem?: Problem;
  isPending = false;
  private key?: string;
  private readonly latest = new Latest();

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly service: K,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.stop();
    this.key = undefined;
  }

  stop(): void {
    this.latest.stop();
  }

  retry(): void {
    this.key = undefined;
    this.host.requestUpdate();
  }

  /** Asks only if this differs from the last request. The last answer stays until the next is there. */
  want(request: (Input & Parameters<Services[K]>[0]) | undefined): void {
    const key = request && JSON.stringify([request, Object.values(request.files).map(numberOf)]);
    if (key === this.key) return;
    const signal = this.latest.next();
    Object.assign(this, { key, problem: undefined, isPending: request !== undefined });
    if (!request) return;
    ask(this.service, request, signal).then(({ answer, problem }) => {
      if (this.key !== key) return;
      Object.assign(this, { answer, problem, isPending: false });
      this.host.requestUpdate();
    });
  }
}
