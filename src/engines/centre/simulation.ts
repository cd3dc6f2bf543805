// One replay of a centre in the kernel.

import { uniformStream } from "../../base/math/random.js";
import { CENTRE_GAUGES_FLOATS, CentreOutput, LOGGED_JOB_FLOATS, RULES_FLOATS, recipes } from "../../kernel/abi.js";
import { type Kernel, recordAt, type Snapshot } from "../../kernel/kernel.js";
import type { Pacer } from "../pacer.js";
import type { KernelRules } from "./config/rules.js";
import { recordsOf } from "./records.js";

/** In the order in which the kernel takes them. */
export const TABLES = [
  "nodes",
  "gpus",
  "nodeLists",
  "sets",
  "billing",
  "requests",
  "limits",
  "preempts",
  "associations",
  "reservations",
  "changes",
  "jobs",
] as const;

/** The rules that differ from one replication to the next. */
export type Timers = Pick<KernelRules, "firstUpdate" | "firstFullPass" | "firstBackfill" | "until">;

export interface CentreTables extends Record<(typeof TABLES)[number], Float64Array> {
  rules: Omit<KernelRules, keyof Timers | "recordsRuns">;
}

/** Draws the phase of each of Slurm's timers. Priorities are computed once before the first job comes. */
export function timersOf({ rules, jobs }: CentreTables, seed: number, replication: number): Timers {
  const uniform = uniformStream(seed, replication, "timers");
  const [update, fullPass, backfill] = [rules.calcPeriod, rules.schedInterval, rules.backfillInterval].map((period) => {
    const share = uniform();
    return period === Infinity ? period : Math.floor(share * period);
  });
  return {
    firstUpdate: Math.min(rules.opening, jobs[LOGGED_JOB_FLOATS.arrival]) - update,
    firstFullPass: rules.opening + fullPass,
    firstBackfill: rules.opening + backfill,
    until: Infinity,
  };
}

export class Simulation {
  private constructor(
    private readonly kernel: Kernel,
    private readonly address: number,
  ) {}

  static start(kernel: Kernel, tables: CentreTables, timers: Timers, recordsRuns: boolean): Simulation {
    const rules = recordsOf(RULES_FLOATS, [{ ...tables.rules, ...timers, recordsRuns: Number(recordsRuns) }]);
    const args = [rules, ...TABLES.map((name) => tables[name])] as Parameters<typeof recipes.newCentre>;
    kernel.reset();
    return new Simulation(kernel, kernel.build(recipes.newCentre(...args)));
  }

  static restore(kernel: Kernel, { memory, address }: Snapshot): Simulation {
    kernel.restore(memory);
    return new Simulation(kernel, address);
  }

  async runToEnd(pacer: Pacer): Promise<void> {
    const save = (): Snapshot => ({ memory: this.kernel.save(), address: this.address });
    for (let done = this.gauges.arrived, isOver = false; !isOver; ) {
      isOver = this.kernel.call("advanceCentre", this.address, pacer.budget) !== 0;
      const { arrived } = this.gauges;
      const pause = pacer.afterSlice(arrived - done, !isOver, isOver ? undefined : save);
      if (pause) await pause;
      done = arrived;
    }
  }

  /** A view of the kernel's memory, which lasts until the next call. */
  output(what: keyof typeof CentreOutput): Float64Array {
    const at = this.kernel.call("centreOutput", this.address, CentreOutput[what]) / 8;
    const length = this.kernel.call("centreOutputLength", this.address, CentreOutput[what]);
    return this.kernel.floats.subarray(at, at + length);
  }

  get gauges(): Record<keyof typeof CENTRE_GAUGES_FLOATS, number> {
    return recordAt(this.output("gauges"), 0, CENTRE_GAUGES_FLOATS);
  }
}
