import { chiang, counting, rigid } from "../src/benchmark/workloads.js";
import { schedule } from "../src/index.js";
import { betaSpeedup, simulate } from "../test/twin/index.js";
import { compare, measureRun, type Section } from "./measure.js";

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
  title: "CPU time of the plain TypeScript twin over the kernel's, for a million jobs at C_v 5",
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
      const plain = () => {
        const before = process.cpuUsage();
        const runs = simulate(jobs, policy, { processors });
        const { user, system } = process.cpuUsage(before);
        return { cpu: (user + system) / TWIN_JOBS, runs };
      };
      const kernel = () => ({
        cpu: (1e6 * measureRun({ workload, policies: [policy], run: counting(KERNEL_JOBS) }).cpu) / KERNEL_JOBS,
      });
      const { ratio, times, over } = await compare(5, plain, kernel);
      const detail = `${times}; on the same jobs, mean response ${meanResponse(over.runs)} against ${meanResponse(jobs)}`;
      yield { what: policy.name, ratio, detail };
    }
  },
};
