import type { Allocator } from "./allocators.js";
import { Arrivals, type Job, type Run, timeOn } from "./job.js";

/** One stay of a job on some processors. */
export interface Turn {
  job: Run;
  processors: number;
  end: number;
  nodes?: number[];
}

export interface Policy {
  arrive(job: Run): void;
  schedule(machine: Machine): void;
  turnEnded?(turn: Turn): void;
  /** When it wants to run again, even if no job arrives or ends. */
  alarm?(machine: Machine): number;
}

export class Machine {
  now = -Infinity;
  idle: number;
  running: Turn[] = [];

  constructor(
    readonly processors: number,
    private readonly allocator?: Allocator,
  ) {
    this.idle = processors;
  }

  fits(job: Run): boolean {
    return job.size <= this.idle && (!this.allocator || this.allocator.find(job, job.size) !== undefined);
  }

  start(job: Run, processors = job.size, time = timeOn(job, processors)): Turn {
    const turn = { job, processors, end: this.now + time, nodes: this.allocator?.find(job, processors) };
    this.mark(turn, true);
    this.running.push(turn);
    if (Number.isNaN(job.start)) job.start = this.now;
    job.end = turn.end;
    job.processors = Math.max(job.processors, processors);
    if (turn.nodes) job.nodes = [...(job.nodes ?? []), ...turn.nodes];
    return turn;
  }

  get nextEnd(): number {
    return this.running.reduce((first, turn) => Math.min(first, turn.end), Infinity);
  }

  /** Frees the processors of the turns that end now, and returns those in the order of their starts. */
  finishTurns(): Turn[] {
    const ended = this.running.filter((turn) => turn.end <= this.now);
    if (ended.length > 0) this.running = this.running.filter((turn) => turn.end > this.now);
    for (const turn of ended) this.mark(turn, false);
    return ended;
  }

  private mark(turn: Turn, isBusy: boolean): void {
    this.idle += isBusy ? -turn.processors : turn.processors;
    if (this.allocator) for (const node of turn.nodes ?? []) this.allocator.busy[node] = isBusy;
  }
}

/** At each instant jobs leave, then jobs arrive, and then the policy runs once. */
export function runPolicy(jobs: Iterable<Job>, policy: Policy, machine: Machine): Run[] {
  const arrivals = new Arrivals(jobs);
  while (true) {
    machine.now = Math.min(arrivals.nextTime, machine.nextEnd, policy.alarm?.(machine) ?? Infinity);
    if (machine.now === Infinity) return arrivals.schedule;
    for (const turn of machine.finishTurns()) policy.turnEnded?.(turn);
    while (arrivals.nextTime === machine.now) policy.arrive(arrivals.take());
    policy.schedule(machine);
  }
}
