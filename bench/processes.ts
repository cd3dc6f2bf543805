import { readFileSync } from "node:fs";
import { buildYardstick, hasCompiler } from "../src/benchmark/node/yardstick.js";
import { YARDSTICK_CASES } from "../src/benchmark/workloads.js";
import type { ProcessCell } from "../src/engines/processes/check.js";
import { ProcessRun } from "../src/engines/processes/process-run.js";
import { systemOf } from "../src/engines/processes/system.js";
import { checkScenario } from "../src/engines/registry.js";
import type { PolicySpec, Scenario } from "../src/index.js";
import { ProcessStatus } from "../src/kernel/abi.js";
import { Kernel } from "../src/kernel/kernel.js";
import { compare, measure, type Section, scratch } from "./measure.js";

const YARDSTICK_JOBS = 1e7;
const SLICE = 32_768;

interface Speed {
  events: number;
  /** The CPU seconds that a million take. */
  cpu: number;
}

/** Makes a trial that runs a batch in the kernel alone. */
function speedOf(workload: Scenario["workload"], policy: PolicySpec, machine: Scenario["machine"] = {}): () => Speed {
  const system = systemOf(checkScenario({ machine, workload, policies: [policy] }).cells[0] as ProcessCell, new Map());
  const kernel = new Kernel(new WebAssembly.Module(readFileSync("dist/kernel.wasm")));
  const arrivals = { submits: system.batch.map(() => 0), kinds: system.batch, identities: [...system.batch.keys()] };
  return () => {
    const run = ProcessRun.start(kernel, system, { seed: 1, replication: 0, arrivals });
    const before = process.cpuUsage();
    while (run.advance(SLICE) === ProcessStatus.running);
    const { user, system: inSystem } = process.cpuUsage(before);
    const { events } = run.gauges();
    return { events, cpu: (user + inSystem) / events };
  };
}

const CG = { model: "choi03", programs: ["cg"], copies: 6 };
const TREES = { model: "chan97", program: "tree", comm: 0.01, small: 3000, large: 1000 };

/** Each process computes and exchanges with both neighbours on a ring, so its work is the same on any machine. */
function ring(processes: number, skew: number): Scenario["workload"] {
  const steps = [
    { compute: 1e-3 },
    { send: "rank+1", bytes: 4096 },
    { send: "rank-1", bytes: 4096 },
    { receive: "rank-1" },
    { receive: "rank+1" },
  ];
  return {
    model: "programs",
    jobs: [
      { program: "custom", count: 3, processes, skew, steps: [{ repeat: Math.round(204_800 / processes), steps }] },
    ],
  };
}

export const processes: Section = {
  name: "processes",
  title: "Process level: events a second over the yardstick's asp jobs; an event's cost on 1,024 nodes over 16",
  async *run() {
    if (!hasCompiler()) yield "No C++ compiler was found, so the yardstick is left out.";
    else {
      const yardstick = buildYardstick(scratch);
      const jobs = () => ({
        cpu: (1e6 * measure(yardstick, YARDSTICK_CASES.asp.args(YARDSTICK_JOBS)).cpu) / YARDSTICK_JOBS,
      });
      const races = [
        ...["gang", "local", "spin-block", "dcs", "periodic-boost", "coordinated"].map((policy) => ({
          what: `${policy}, 6 CG`,
          events: speedOf(CG, policy),
        })),
        { what: "hybrid, trees on meshes", events: speedOf(TREES, "hybrid:level=4") },
      ];
      for (const { what, events } of races) {
        const { ratio, times } = await compare(5, jobs, events);
        yield { what, ratio, target: { atLeast: 0.5 }, detail: `${times}, for a million jobs and a million events` };
      }
    }
    for (const [what, policy, skew, machine] of [
      ["spin-block, switch", "spin-block", 0.2, {}],
      ["gang, switch, in step", "gang", 0, {}],
      ["time-sharing, ring", "time-sharing", 0.2, { preset: "transputer", network: "ring" }],
    ] as const) {
      const on = (processors: number) => speedOf(ring(processors, skew), policy, { ...machine, processors });
      const { ratio, times } = await compare(5, on(1024), on(16));
      yield { what: `1,024: ${what}`, ratio, target: { atMost: 3 }, detail: `${times}, for a million events` };
    }
    const [brief, long] = [1, 1e6].map((compute) => {
      const steps = [{ compute, ranks: 0 }, { collective: "barrier" }];
      return speedOf({ model: "programs", jobs: [{ program: "custom", steps }] }, "local")().events;
    });
    yield {
      what: "events, spinning 10^6 s / 1 s",
      ratio: long / brief,
      target: { atMost: 1 },
      detail: `${long} against ${brief}`,
    };
  },
};
