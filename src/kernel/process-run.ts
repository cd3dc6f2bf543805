// One replication in the process-level engine; assembly/processes/readout.ts is the other side.
import type { Program } from "../scenario/processes/code.js";
import type { System } from "../scenario/processes/system.js";
import { recipe } from "../scenario/recipe.js";
import type { Kernel } from "./kernel.js";

export const Status = { running: 0, finished: 1, deadlocked: 2, outOfMemory: 3 } as const;
const Reading = { gauges: 0, starts: 1, ends: 2, nodeTimes: 3, links: 4, spans: 5, placements: 6, fault: 7 } as const;

const GAUGES = ["now", "events", "computations", "sent", "received", "bufferWait", "peakLevel"] as const;
export type ProcessGauges = Record<(typeof GAUGES)[number], number>;

/** The numbers of a span: node, start, end, activity, job and rank. */
export const SPAN_FLOATS = 6;
const LINK_FLOATS = 5;

export interface LinkUse {
  from: number;
  /** Left out where the link leads to the switch. */
  to?: number;
  busy: number;
  messages: number;
  bytes: number;
}

/** The jobs of one run, in order of arrival. */
export interface Arrivals {
  submits: number[];
  kinds: number[];
  /** What keys each job's random times. */
  identities: number[];
}

export interface Start {
  seed: number;
  replication: number;
  arrivals: Arrivals;
  /** Runs one job at a time in the whole machine. */
  alone?: boolean;
  recording?: boolean;
}

function buildProgram(kernel: Kernel, { code, entries, channels }: Program): number {
  return kernel.build(
    recipe(
      "program",
      code,
      entries,
      channels.flatMap(({ from, to }) => [from, to]),
    ),
  );
}

export class ProcessRun {
  constructor(
    private readonly kernel: Kernel,
    /** Of its state in the kernel's memory. */
    readonly address: number,
    private readonly processors: number,
  ) {}

  static start(
    kernel: Kernel,
    system: System,
    { seed, replication, arrivals, alone = false, recording = false }: Start,
  ): ProcessRun {
    const { machine, sharing, routes } = system;
    kernel.reset();
    const cluster = kernel.call(
      "cluster",
      machine.processors,
      system.partition,
      machine.memory - system.spare,
      machine.contextSwitch,
      machine.interrupt,
    );
    const scheduler = kernel.build(recipe(sharing.scheduler.call, cluster, ...sharing.scheduler.args));
    const network = routes
      ? recipe("storeAndForward", cluster, scheduler, routes, machine.hopCost, machine.latency, machine.bandwidth)
      : recipe("switched", cluster, machine.latency, machine.bandwidth);
    const loader = recipe(
      "loader",
      cluster,
      alone ? 1 : Infinity,
      sharing.perPartition ?? Infinity,
      sharing.perNode ?? Infinity,
    );
    const programs = system.programs.map((program) => buildProgram(kernel, program));
    const kinds = system.kinds.map(({ entry, nodes, seats, memory }) =>
      kernel.build(recipe("jobKind", programs[entry], nodes, seats, memory)),
    );
    const jobs = [arrivals.submits, arrivals.kinds.map((kind) => kinds[kind]), arrivals.identities];
    const address = kernel.build(
      recipe("newProcessRun", cluster, scheduler, network, loader, seed, replication, ...jobs, recording),
    );
    return new ProcessRun(kernel, address, machine.processors);
  }

  /** Handles so many events at most, and returns the status. */
  advance(budget: number): number {
    return this.kernel.call("advanceProcessRun", this.address, budget);
  }

  /** Spans and placements are those since they were last read. */
  read(what: keyof typeof Reading): Float64Array {
    const answer = this.kernel.call("readProcessRun", this.address, Reading[what]) / 8;
    const { floats } = this.kernel;
    return floats.slice(floats[answer] / 8, floats[answer] / 8 + floats[answer + 1]);
  }

  gauges(): ProcessGauges {
    const numbers = this.read("gauges");
    return Object.fromEntries(GAUGES.map((name, i) => [name, numbers[i]])) as ProcessGauges;
  }

  /** Those that have carried a message. */
  links(): LinkUse[] {
    const numbers = this.read("links");
    const links: LinkUse[] = [];
    for (let at = 0; at < numbers.length; at += LINK_FLOATS) {
      const [to, busy, messages, bytes] = numbers.subarray(at, at + LINK_FLOATS);
      const from = Math.floor(at / (numbers.length / this.processors));
      if (messages > 0) links.push({ from, ...(to >= 0 && { to }), busy, messages, bytes });
    }
    return links;
  }
}
