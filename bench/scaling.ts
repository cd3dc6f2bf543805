import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { counting, rigid } from "../src/benchmark/workloads.js";
import { COMMAND, compare, measure, measureRun, realLog, type Section, scratch } from "./measure.js";

export const largeMachines: Section = {
  name: "large",
  title: "CPU time of a job on 10^6 processors over that on 100, with sizes scaled to match",
  async *run() {
    for (const policy of ["fcfs", "easy", "asp", "adaptive-avg", "eq"]) {
      const on = (processors: number) => () =>
        measureRun({
          machine: { processors },
          workload: { ...rigid(5, 0.7), size: { distribution: "uniform", min: 1, max: processors / 4 } },
          policies: [policy],
          run: counting(1e7),
        });
      const { ratio, times } = await compare(5, on(1e6), on(100));
      yield { what: policy, ratio, target: { atMost: 2 }, detail: times };
    }
    // The jobs stay small, so ten times as many run at once.
    const halfFull = (processors: number) => () =>
      measureRun({ machine: { processors }, workload: rigid(5, 0.5), policies: ["conservative"], run: counting(2e6) });
    const { ratio, times } = await compare(5, halfFull(1e5), halfFull(1e4));
    yield { what: "conservative, 10^5 over 10^4", ratio, target: { atMost: 2 }, detail: `${times}; sizes not scaled` };
  },
};

export const conservative: Section = {
  name: "conservative",
  title: "CPU time of conservative over easy on real logs, whole process",
  async *run() {
    for (const [name, pairs, target] of [
      ["CTC-SP2-1996-3.1-cln.swf.gz", 5, { atMost: 3 }],
      ["RICC-2010-2.swf.gz", 5, { atMost: 10 }],
    ] as const) {
      const trace = realLog(name);
      if (!trace) return yield "PARSCHED_DATA is not set, so the real logs are left out.";
      const replay = (policy: string) => () =>
        measure(process.execPath, [COMMAND, "run", "--trace", trace, "--policy", policy, "--format", "json"]);
      const { ratio, times, over } = await compare(pairs, replay("conservative"), replay("easy"));
      const wait = JSON.parse(over.stdout).results[0].metrics.wait.mean.toFixed(2);
      yield { what: name, ratio, target, detail: `${times}; mean wait ${wait}` };
    }
  },
};

/** Commands whose time is nearly all start-up. */
export function shortCommands(): { what: string; args: string[] }[] {
  const log = join(scratch, "ten.swf");
  const lines = Array.from({ length: 10 }, (_, i) => `${i + 1} ${10 * i} -1 50 2 -1 -1 2 60 -1 1 1 1 -1 -1 -1 -1 -1\n`);
  writeFileSync(log, `; MaxProcs: 4\n${lines.join("")}`);
  return [
    { what: "--help", args: ["--help"] },
    { what: "a log of ten jobs", args: ["run", "--trace", log, "--policy", "easy"] },
  ];
}

export const startUp: Section = {
  name: "start",
  title: "Time to finish over that of node -e 0",
  async *run() {
    const node = (args: readonly string[]) => () => measure(process.execPath, args);
    for (const { what, args } of shortCommands()) {
      const { ratio, times } = await compare(15, node([COMMAND, ...args]), node(["-e", "0"]), "wall");
      yield { what, ratio, target: { atMost: 3 }, detail: times };
    }
  },
};
