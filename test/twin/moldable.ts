import type { Run } from "./job.js";
import type { Machine, Policy, Turn } from "./machine.js";
import { type Order, Waiting } from "./orders.js";

export type Cap = (job: Run) => number;
/** The processors for each of the first jobs of a queue. */
export type HandOut = (queue: readonly Run[], idle: number, cap: Cap) => number[];

/** Equation 3.1 of Chiang, Mansharamani and Vernon 1994. */
export function alpha(n: number, a: number, pi: number, load: number): number {
  return load < pi ? n - (load * (n - a)) / pi : 1 + ((1 - load) * (a - 1)) / (1 - pi);
}

export const greedy: HandOut = (queue, idle, cap) => {
  const held: number[] = [];
  for (let left = idle; left > 0 && held.length < queue.length; left -= held[held.length - 1]) {
    held.push(Math.min(cap(queue[held.length]), left));
  }
  return held;
};

export const byTurns: HandOut = (queue, idle, cap) => {
  const caps = queue.slice(0, idle).map(cap);
  const held = caps.map(() => 0);
  let left = Math.min(
    idle,
    caps.reduce((sum, each) => sum + each, 0),
  );
  for (let i = 0; left > 0; i = (i + 1) % held.length) {
    if (held[i] === caps[i]) continue;
    held[i]++;
    left--;
  }
  return held;
};

export const inProportion: HandOut = (queue, idle, cap) => {
  const caps = queue.slice(0, idle).map(cap);
  const held = caps.map(() => 1);
  for (let left = idle - held.length; left > 0; left--) {
    const filled = held.map((count, i) => count / caps[i]);
    const least = Math.min(...filled);
    if (least < 1) held[filled.indexOf(least)]++;
  }
  return held;
};

export class Moldable extends Waiting implements Policy {
  constructor(
    order: Order,
    private readonly cap: Cap,
    private readonly handOut: HandOut,
  ) {
    super(order);
  }

  schedule(machine: Machine): void {
    this.sort(machine.now);
    for (const count of this.handOut(this.queue, machine.idle, this.cap)) machine.start(this.takeHead(), count);
  }
}

export class Static extends Waiting implements Policy {
  constructor(private readonly size: number) {
    super();
  }

  schedule(machine: Machine): void {
    while (this.queue.length > 0 && machine.running.length < Math.floor(machine.processors / this.size)) {
      const job = this.takeHead();
      machine.start(job, Math.min(job.size, this.size));
    }
  }
}

export class TwoLevel extends Waiting implements Policy {
  private readonly second: Run[] = [];
  private readonly turns = new Map<Turn, { partition: number; isLast: boolean }>();

  constructor(
    private readonly quantum: number,
    /** Of the two partitions. */
    private readonly idle: [number, number],
    private readonly cap: Cap,
  ) {
    super();
  }

  turnEnded(turn: Turn): void {
    const { partition, isLast } = this.turns.get(turn) as { partition: number; isLast: boolean };
    this.turns.delete(turn);
    this.idle[partition] += turn.processors;
    if (!isLast) this.second.push(turn.job);
  }

  schedule(machine: Machine): void {
    const { idle, quantum } = this;
    const start = (job: Run, partition: number, count: number, demand: number, isLast: boolean): void => {
      const time = demand === job.demand ? undefined : demand / job.speedup(count);
      this.turns.set(machine.start(job, count, time), { partition, isLast });
      idle[partition] -= count;
    };
    while (this.queue.length > 0 && idle[0] + idle[1] > 0) {
      const [job, partition] = [this.takeHead(), idle[0] >= idle[1] ? 0 : 1];
      start(job, partition, Math.min(job.size, idle[partition]), Math.min(job.demand, quantum), job.demand <= quantum);
    }
    for (const count of byTurns(this.second, idle[1], this.cap)) {
      const job = this.second.shift() as Run;
      start(job, 1, count, job.demand - quantum, true);
    }
  }
}
