import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fastest, measure, measureRun, type Section, scratch, seconds } from "./measure.js";
import { chiang, counting, rigid } from "./workloads.js";

const JOBS = 1e8;

const RACES = [
  { what: "asp:max=20, C_v 30", policy: "asp:max=20", workload: chiang, args: ["asp", "30"] },
  { what: "eq, C_v 30", policy: "eq", workload: chiang, args: ["eq", "30"] },
  { what: "easy, C_v 5", policy: "easy", workload: rigid(5, 0.7), args: ["easy", "5"] },
  { what: "easy, C_v 30", policy: "easy", workload: rigid(30, 0.7), args: ["easy", "30"], rounds: 1 },
];

let compiled: string | undefined;

/** The compiled yardstick, or undefined without a C++ compiler. */
export function yardstick(): string | undefined {
  const program = join(scratch, "yardstick");
  compiled ??=
    spawnSync(process.env.CXX ?? "c++", ["-O3", "-march=native", "-o", program, "bench/yardstick.cpp"]).status === 0
      ? program
      : undefined;
  return compiled;
}

export const native: Section = {
  name: "native",
  title: "Speed over the C++ yardstick's, in CPU time for 10^8 jobs",
  *run() {
    const program = yardstick();
    if (!program) return yield "No C++ compiler was found, so the yardstick is left out.";
    for (const { what, policy, workload, args, rounds = 3 } of RACES) {
      const [theirs, ours] = fastest(rounds, [
        () => measure(program, [args[0], `${JOBS}`, args[1]]),
        () => measureRun({ workload, policies: [policy], run: counting(JOBS) }),
      ]);
      const responses = [
        JSON.parse(ours.stdout).results[0].metrics.response.mean,
        JSON.parse(theirs.stdout).response,
      ].map((mean) => mean.toPrecision(4));
      const detail = `${seconds(ours.cpu)} against ${seconds(theirs.cpu)}; mean response ${responses.join(" against ")}`;
      yield { what, ratio: theirs.cpu / ours.cpu, target: { atLeast: 1.25 }, detail };
    }
  },
};
