import { readFileSync } from "node:fs";
import type { ProcessCell } from "../src/engines/processes/check.js";
import { ProcessRun } from "../src/engines/processes/process-run.js";
import { systemOf } from "../src/engines/processes/system.js";
import { checkScenario } from "../src/engines/registry.js";
import type { PolicySpec, Scenario } from "../src/index.js";
import { ProcessStatus } from "../src/kernel/abi.js";
import { Kernel } from "../src/kernel/kernel.js";
import { measure, type Section } from "./measure.js";
import { yardstick } from "./native.js";

const YARDSTICK_JOBS = 2e7;
const SLICE = 32_768;

interface Speed {
  events: number;
  /** CPU seconds for one. */
  each: number;
}

/** The fastest of three runs of a batch, in the kernel alone. */
function speedOf(workload: Scenario["workload"], policy: PolicySpec, machine: Scenario["machine"] = {}): Speed {
  const system = systemOf(checkScenario({ machine, workload, policies: [policy] }).cells[0] as ProcessCell, new Map());
  const kernel = new Kernel(new WebAssembly.Module(readFileSync("dist/kernel.wasm")));
  const arrivals = { submits: system.batch.map(() => 0), kinds: system.batch, identities: [...system.batch.keys()] };
  const speeds = [0, 1, 2].map((): Speed => {
    const run = ProcessRun.start(kernel, system, { seed: 1, replication: 0, arrivals });
    const before = process.cpuUsage();
    while (run.advance(SLICE) === ProcessStatus.running);
    const { user, system: inSystem } = process.cpuUsage(before);
    const { events } = run.gauges();
    return { events, each: (user + inSystem) / 1e6 / events };
  });
  return speeds.reduce((best, speed) => (speed.each < best.each ? speed : best));
}

const nanoseconds = (seconds: number): string => `${(1e9 * seconds).toFixed(0)} ns`;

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
  *run() {
    const program = yardstick();
    if (!program) yield "No C++ compiler was found, so the yardstick is left out.";
    else {
      const job =
        Math.min(...[0, 1].map(() => measure(program, ["asp", `${YARDSTICK_JOBS}`, "30"]).cpu)) / YARDSTICK_JOBS;
      const races = [
        ...["gang", "local", "spin-block", "dcs", "periodic-boost", "coordinated"].map((policy) => ({
          what: `${policy}, 6 CG`,
          speed: () => speedOf(CG, policy),
        })),
        { what: "hybrid, trees on meshes", speed: () => speedOf(TREES, "hybrid:level=4") },
      ];
      for (const { what, speed } of races) {
        const { each } = speed();
        yield {
          what,
          ratio: job / each,
          target: { atLeast: 0.5 },
          detail: `${nanoseconds(each)} an event against ${nanoseconds(job)} a job`,
        };
      }
    }
    for (const [what, policy, skew, machine] of [
      ["spin-block, switch", "spin-block", 0.2, {}],
      ["gang, switch, in step", "gang", 0, {}],
      ["time-sharing, ring", "time-sharing", 0.2, { preset: "transputer", network: "ring" }],
    ] as const) {
      const [small, large] = [16, 1024].map(
        (processors) => speedOf(ring(processors, skew), policy, { ...machine, processors }).each,
      );
      yield {
        what: `1,024: ${what}`,
        ratio: large / small,
        target: { atMost: 3 },
        detail: `${nanoseconds(large)} against ${nanoseconds(small)}`,
      };
    }
    const [brief, long] = [1, 1e6].map((compute) => {
      const steps = [{ compute, ranks: 0 }, { collective: "barrier" }];
      return speedOf({ model: "programs", jobs: [{ program: "custom", steps }] }, "local").events;
    });
    yield {
      what: "events, spinning 10^6 s / 1 s",
      ratio: long / brief,
      target: { atMost: 1 },
      detail: `${long} against ${brief}`,
    };
  },
};
