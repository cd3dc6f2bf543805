import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, fastest, measure, measureRun, realLog, type Section, scratch, seconds } from "./measure.js";
import { counting, rigid } from "./workloads.js";

export const deepQueues: Section = {
  name: "deep",
  title: "CPU time of 10^6 jobs over 10^5, all submitted at time zero, whole process",
  *run() {
    for (const policy of ["fcfs", "sjf", "fpfs", "easy", "sdf", "asp", "eq"]) {
      const batch = (jobs: number) => () =>
        measureRun({ workload: { ...rigid(5), arrivals: 0 }, policies: [policy], run: { jobs, replications: 1 } });
      const [empty, small, large] = fastest(3, [batch(10), batch(1e5), batch(1e6)]);
      // Starting up flatters the ratio, so it is also given without that.
      const net = (large.cpu - empty.cpu) / (small.cpu - empty.cpu);
      const detail = `${seconds(large.cpu)} against ${seconds(small.cpu)}; ${net.toFixed(1)} without the time to start`;
      yield { what: policy, ratio: large.cpu / small.cpu, target: { atMost: 15 }, detail };
    }
  },
};

export const largeMachines: Section = {
  name: "large",
  title: "CPU time of a job on 10^6 processors over that on 100, with sizes scaled to match",
  *run() {
    for (const policy of ["fcfs", "easy", "asp", "adaptive-avg", "eq"]) {
      const on = (processors: number) => () =>
        measureRun({
          machine: { processors },
          workload: { ...rigid(5, 0.7), size: { distribution: "uniform", min: 1, max: processors / 4 } },
          policies: [policy],
          run: counting(1e7),
        });
      const [small, large] = fastest(2, [on(100), on(1e6)]);
      yield {
        what: policy,
        ratio: large.cpu / small.cpu,
        target: { atMost: 2 },
        detail: `${seconds(large.cpu)} against ${seconds(small.cpu)}`,
      };
    }
  },
};

export const conservative: Section = {
  name: "conservative",
  title: "CPU time of conservative over easy on real logs, whole process",
  *run() {
    for (const [name, rounds, target] of [
      ["CTC-SP2-1996-3.1-cln.swf.gz", 5, { atMost: 3 }],
      ["RICC-2010-2.swf.gz", 1, undefined],
    ] as const) {
      const trace = realLog(name);
      if (!trace) return yield "PARSCHED_DATA is not set, so the real logs are left out.";
      const replay = (policy: string) => () =>
        measure(process.execPath, [COMMAND, "run", "--trace", trace, "--policy", policy, "--format", "json"]);
      const [easy, slow] = fastest(rounds, [replay("easy"), replay("conservative")]);
      const wait = JSON.parse(slow.stdout).results[0].metrics.wait.mean.toFixed(2);
      yield {
        what: name,
        ratio: slow.cpu / easy.cpu,
        target,
        detail: `${seconds(slow.cpu)} against ${seconds(easy.cpu)}; mean wait ${wait}`,
      };
    }
  },
};

export const startUp: Section = {
  name: "start",
  title: "Time to finish over that of node -e 0",
  *run() {
    const log = join(scratch, "ten.swf");
    const lines = Array.from(
      { length: 10 },
      (_, i) => `${i + 1} ${10 * i} -1 50 2 -1 -1 2 60 -1 1 1 1 -1 -1 -1 -1 -1\n`,
    );
    writeFileSync(log, `; MaxProcs: 4\n${lines.join("")}`);
    const commands = [
      ["-e", "0"],
      [COMMAND, "--help"],
      [COMMAND, "run", "--trace", log, "--policy", "easy"],
    ];
    const [bare, ...ours] = fastest(
      15,
      commands.map((args) => () => measure(process.execPath, args)),
      "wall",
    );
    for (const [i, what] of ["--help", "a log of ten jobs"].entries()) {
      yield {
        what,
        ratio: ours[i].wall / bare.wall,
        target: { atMost: 3 },
        detail: `${seconds(ours[i].wall)} against ${seconds(bare.wall)}`,
      };
    }
  },
};
