import { inTurns, LEAST_PAIRS, pairedRatio, spreadOf } from "../src/benchmark/rounds.js";
import { chiang, counting } from "../src/benchmark/workloads.js";
import type { Scenario } from "../src/index.js";
import { compare, measureRun, peakMegabytes, type Section } from "./measure.js";

const policies = ["asp:max=20"];

const peakOf = (jobs: number): number => peakMegabytes({ workload: chiang, policies, run: { jobs } }, 2);

export const memory: Section = {
  name: "memory",
  title: "Peak resident memory on two workers",
  async *run() {
    const [long, short] = await inTurns(LEAST_PAIRS, [() => peakOf(1e9), () => peakOf(1e7)]);
    const detail = [long, short].map((peaks) => `${spreadOf(peaks).median.toFixed(0)} MB`).join(" against ");
    yield { what: "10^9 jobs over 10^7", ratio: pairedRatio(long, short), target: { atMost: 1.25 }, detail };
    const ratio = spreadOf(long.map((peak) => peak / 200));
    yield { what: "10^9 jobs over 200 MB", ratio, target: { atMost: 1 }, detail: "" };
  },
};

function seeds(count: number): Scenario["sweep"] {
  return { "run.seed": Array.from({ length: count }, (_, seed) => seed) };
}

export const workers: Section = {
  name: "workers",
  title: "Workers and sweeps",
  async *run() {
    for (const [what, scenario] of [
      ["two workers over one, on a sweep", { workload: chiang, policies, run: counting(5e6), sweep: seeds(32) }],
      ["two workers over one, on one cell", { workload: chiang, policies, run: counting(1.6e8) }],
    ] as const) {
      const on = (count: number) => () => measureRun(scenario, count);
      const { ratio, times, over, under } = await compare(5, on(1), on(2), "wall");
      const same = JSON.stringify(over.report.results) === JSON.stringify(under.report.results);
      const detail = `${times} elapsed; results ${same ? "identical" : "DIFFER"}`;
      yield { what, ratio, target: { atLeast: 1.7 }, detail };
    }
    const workload = { ...chiang, cv: 5 };
    const sweep = () => measureRun({ workload, policies, run: counting(1e5), sweep: seeds(10_000) }, 2);
    const simulation = () => {
      const tenth = measureRun({ workload, policies, run: counting(1e8) });
      return { ...tenth, cpu: 10 * tenth.cpu };
    };
    const { ratio, times } = await compare(5, sweep, simulation);
    const detail = `${times} of CPU time, scaled up from one cell of 10^8 jobs`;
    yield {
      what: "10,000 cells of 10^5 jobs over their simulation time",
      ratio,
      target: { atMost: 2 },
      detail,
    };
  },
};
