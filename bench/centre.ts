import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Scenario } from "../src/index.js";
import { compare, measureRun, peakMegabytes, type RunUsage, realLog, type Section, scratch } from "./measure.js";

/** Curie's thin nodes. */
const [NODES, CPUS] = [5040, 16];
const EPOCH = 1_296_000_000;

const CONF = `SelectType=select/cons_tres
PriorityType=priority/multifactor
PriorityWeightAge=1000
PriorityWeightFairShare=10000
PriorityWeightJobSize=1000
NodeName=n[1-${NODES}] CPUs=${CPUS}
PartitionName=batch Nodes=ALL OverSubscribe=EXCLUSIVE
`;

/** The first so many jobs of a log as sacct would print them, on whole nodes, and so many times over. */
function exported(swf: string, most: number, times: number): string {
  const jobs = gunzipSync(readFileSync(swf))
    .toString("latin1")
    .split("\n")
    .filter((line) => /^\s*\d/.test(line))
    .map((line) => line.trim().split(/\s+/).map(Number))
    .filter(([, , , runtime, size]) => runtime > 0 && size > 0 && size <= NODES * CPUS)
    .slice(0, most);
  const span = jobs[jobs.length - 1][1] - jobs[0][1] + 1;
  const rows = ["JobID|User|Account|Partition|Submit|Start|End|ElapsedRaw|TimelimitRaw|State|NNodes|NCPUS"];
  for (let round = 0; round < times; round++) {
    for (const [, logged, wait, runtime, size, , , , estimate, , , user, group] of jobs) {
      const [submit, nodes] = [EPOCH + logged + round * span, Math.ceil(size / CPUS)];
      const start = submit + Math.max(0, wait);
      const limit = Math.ceil(Math.max(estimate, runtime) / 60);
      const times = [submit, start, start + runtime, runtime, limit].join("|");
      rows.push(`${rows.length}|u${user}|a${group}|batch|${times}|COMPLETED|${nodes}|${nodes * CPUS}`);
    }
  }
  const path = join(scratch, `centre-${rows.length - 1}.txt`);
  writeFileSync(path, `${rows.join("\n")}\n`);
  return path;
}

const waitOf = ({ report }: RunUsage): string => `${report.results[0].metrics.wait?.mean.toFixed(0)} s`;

export const centre: Section = {
  name: "centre",
  title: "Policy slurm on CEA-Curie, with multifactor priority and default backfill, whole process",
  async *run() {
    const swf = realLog("CEA-Curie-2011-2.1-cln.swf.gz");
    if (!swf) return yield "PARSCHED_DATA is not set, so the real logs are left out.";
    const conf = join(scratch, "slurm.conf");
    writeFileSync(conf, CONF);
    const slurm = (trace: string): Scenario => ({
      machine: { slurm: { conf } },
      workload: { trace },
      policies: ["slurm"],
    });
    const trace = exported(swf, Infinity, 1);
    const easy = { machine: { processors: NODES }, workload: { trace, count: "nodes" }, policies: ["easy"] };
    const { ratio, times, over, under } = await compare(
      5,
      () => measureRun(slurm(trace)),
      () => measureRun(easy),
    );
    const detail = `${times}; mean waits ${waitOf(over)} and ${waitOf(under)}`;
    yield { what: "CPU time over easy", ratio, target: { atMost: 100 }, goal: 20, detail };

    const [long, short] = [10, 1].map((rounds) => slurm(exported(swf, 1e5, rounds)));
    const scaling = await compare(
      5,
      () => measureRun(long),
      () => measureRun(short),
    );
    yield { what: "10^6 jobs over 10^5", ratio: scaling.ratio, target: { atMost: 12 }, detail: scaling.times };
    const peak = peakMegabytes(long, 1);
    yield { what: "10^6 jobs over 1 GB", ratio: peak / 1024, target: { atMost: 1 }, detail: `${peak.toFixed(0)} MB` };
  },
};
