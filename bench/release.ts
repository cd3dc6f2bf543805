// This build against another, so that a gain over a release is measured and not remembered.
import { existsSync } from "node:fs";
import { chiang, counting, rigid } from "../src/benchmark/workloads.js";
import { COMMAND, commandIn, compare, measure, measureRun, responseOf, type Section } from "./measure.js";
import { shortCommands } from "./scaling.js";

const JOBS = 3e7;
const PAIRS = 5;
/** The speed that policies in arrival order must have over release 0.1.0. */
const GAIN = 1.5;
/** The moldable policies that start jobs in arrival order. */
const MOLDABLE = ["asp", "asp:max=20", "asp+", "avg", "pws", "adaptive-avg", "adaptive-pws", "a+mm", "static:size=20"];

const RACES = [
  { policy: "fcfs", workload: rigid(5, 0.7) },
  ...MOLDABLE.map((policy) => ({ policy, workload: chiang })),
];

export const release: Section = {
  name: "release",
  title: "Time of the build in PARSCHED_BASELINE over this one's: CPU time for policies, elapsed for start-up",
  async *run() {
    const checkout = process.env.PARSCHED_BASELINE;
    if (!checkout) return yield "Left out: PARSCHED_BASELINE does not name another checkout.";
    const baseline = commandIn(checkout);
    if (!existsSync(baseline)) return yield `Left out: there is no ${baseline}. Run npm install in that checkout.`;
    const version = measure(process.execPath, [baseline, "--version"]).stdout.trim();
    yield `The other build is of version ${version}.`;
    const target = version === "0.1.0" ? { atLeast: GAIN } : undefined;
    for (const { policy, workload } of RACES) {
      const on = (command: string) => () =>
        measureRun({ workload, policies: [policy], run: counting(JOBS) }, 1, [], command);
      const { ratio, times, over, under } = await compare(PAIRS, on(baseline), on(COMMAND));
      const detail = `${times}; mean response ${responseOf(over)} against ${responseOf(under)}`;
      yield { what: policy, ratio, target, detail };
    }
    for (const { what, args } of shortCommands()) {
      const on = (command: string) => () => measure(process.execPath, [command, ...args]);
      const { ratio, times } = await compare(15, on(baseline), on(COMMAND), "wall");
      yield { what, ratio, detail: times };
    }
  },
};
