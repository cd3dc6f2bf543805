import type { PolicySpec } from "../src/index.js";
import { fastest, measureRun, type Section, seconds } from "./measure.js";
import { counting, rigid } from "./workloads.js";

const FCFS = "({ waiting, fits, start }) => { while (waiting.first && fits(waiting.first)) start(waiting.first); }";

const RACES = [
  { what: "a function for fcfs", builtIn: "fcfs", definition: FCFS, atLeast: 0.1 },
  {
    what: "a priority for sjf",
    builtIn: "sjf",
    definition: '{ base: "fcfs", priority: (job) => -job.estimate }',
    atLeast: 1 / 3,
  },
  {
    what: "a priority for easy",
    builtIn: "easy:order=shortest",
    definition: '{ base: "easy", priority: (job) => -job.estimate }',
    atLeast: 1 / 3,
  },
];

export const userPolicies: Section = {
  name: "user",
  title: "Speed of a user's policy over that of the built-in one, at C_v 5 and load 0.7",
  *run() {
    const on = (policy: PolicySpec) => () =>
      measureRun({ workload: rigid(5, 0.7), policies: [policy], run: counting(2e7) });
    for (const { what, builtIn, definition, atLeast } of RACES) {
      const [theirs, ours] = fastest(1, [on(builtIn), on({ name: "custom", source: `export default ${definition};` })]);
      const responses = [ours, theirs].map(({ report }) => report.results[0].metrics.response?.mean.toPrecision(6));
      const detail = `${seconds(ours.cpu)} against ${seconds(theirs.cpu)}; mean response ${responses.join(" against ")}`;
      yield { what, ratio: theirs.cpu / ours.cpu, target: { atLeast }, detail };
    }
  },
};
