import { counting, rigid } from "../src/benchmark/workloads.js";
import type { PolicySpec } from "../src/index.js";
import { compare, measureRun, responseOf, type Section } from "./measure.js";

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
  title: "CPU time of a built-in policy over that of a user's, at C_v 5 and load 0.7",
  async *run() {
    const on = (policy: PolicySpec) => () =>
      measureRun({ workload: rigid(5, 0.7), policies: [policy], run: counting(2e7) });
    for (const { what, builtIn, definition, atLeast } of RACES) {
      const users = on({ name: "custom", source: `export default ${definition};` });
      const { ratio, times, over, under } = await compare(5, on(builtIn), users);
      const detail = `${times}; mean response ${responseOf(over)} against ${responseOf(under)}`;
      yield { what, ratio, target: { atLeast }, detail };
    }
  },
};
