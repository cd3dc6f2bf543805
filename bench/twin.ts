import { schedule } from "../src/index.js";
import { betaSpeedup, simulate } from "../test/twin/index.js";
import { measureRun, type Section } from "./measure.js";
import { chiang, counting, rigid } from "./workloads.js";

const TWIN_JOBS = 300_000;
const KERNEL_JOBS = 2e7;

const RACES = [
  { policy: { name: "asp", max: 20 }, workload: { ...chiang, cv: 5 }, processors: 100, speedup: betaSpeedup(300) },
  { policy: { name: "eq" }, workload: { ...chiang, cv: 5 }, processors: 100, speedup: betaSpeedup(300) },
  { policy: { name: "easy" }, workload: rigid(5, 0.7), processors: 128, speedup: undefined },
];

function meanResponse(jobs: readonly { submit: number; end: number }[]): string {
  return (jobs.reduce((sum, job) => sum + job.end - job.submit, 0) / jobs.length).toPrecision(6);
}

export const twin: Section = {
  name: "twin",
  title: "Speed over the plain TypeScript twin's, in CPU time for each job, at C_v 5",
  async *run() {
    for (const { policy, workload, processors, speedup } of RACES) {
      const drawn = await schedule({ workload, policies: [policy], run: { jobs: TWIN_JOBS, replications: 1 } });
      const jobs = Array.from(drawn.submit, (submit, i) => ({
        submit,
        size: drawn.size[i],
        runtime: drawn.runtime[i],
        end: drawn.end[i],
        speedup,
      }));
      const before = process.cpuUsage();
      const runs = simulate(jobs, policy, { processors });
      const { user, system } = process.cpuUsage(before);
      const theirs = (1000 * (user + system)) / TWIN_JOBS;
      const ours = (1e9 * measureRun({ workload, policies: [policy], run: counting(KERNEL_JOBS) }).cpu) / KERNEL_JOBS;
      const detail = `${ours.toFixed(0)} ns against ${theirs.toFixed(0)} ns; on the same jobs, mean response ${meanResponse(jobs)} against ${meanResponse(runs)}`;
      yield { what: policy.name, ratio: theirs / ours, detail };
    }
  },
};
