import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { uniformStream } from "../src/base/math/random.js";
import {
  COMMAND,
  compare,
  type Finding,
  measure,
  measureRun,
  realLog,
  responseOf,
  type Section,
  scratch,
} from "./measure.js";

const SPLIT_LINES = `
const text = require("node:zlib").gunzipSync(require("node:fs").readFileSync(process.argv[1])).toString("latin1");
let numbers = 0;
for (const line of text.split("\\n")) if (line && line[0] !== ";") numbers += line.trim().split(/\\s+/).map(Number).length;
console.log(numbers);`;

const REPORT_PEAK = `process.on("exit", () => require("node:fs").writeFileSync(__filename + ".kB", String(process.resourceUsage().maxRSS)));`;

function generated(jobs: number): string {
  const trace = join(scratch, `${jobs}.swf`);
  const model = ["--model", "lublin99", "--load", "0.6", "--set", "workload.estimates={f: 3}"];
  measure(process.execPath, [COMMAND, "generate", ...model, "--jobs", `${jobs}`, "--output", trace]);
  return trace;
}

/** Each way in which sacct writes times: the titles of its runtime and limit, and how it spells an instant and those two. */
const SPELLINGS = {
  "Unix times": { titles: "ElapsedRaw|TimelimitRaw", instant: String, runtime: String, limit: (s: number) => s / 60 },
  dates: {
    titles: "Elapsed|Timelimit",
    instant: (time: number) => new Date(1000 * time).toISOString().slice(0, 19),
    runtime: clockOf,
    limit: clockOf,
  },
};

function clockOf(seconds: number): string {
  const days = Math.floor(seconds / 86_400);
  return `${days > 0 ? `${days}-` : ""}${new Date(1000 * seconds).toISOString().slice(11, 19)}`;
}

/** A made-up export with the columns that the manual recommends. A fifth of its jobs are tasks of arrays. */
function exported(
  jobs: number,
  { titles, instant, runtime, limit }: (typeof SPELLINGS)[keyof typeof SPELLINGS],
): string {
  const random = uniformStream(1, 0, "shake");
  const below = (bound: number): number => Math.floor(bound * random() * random());
  const lines = [`JobID|Submit|Eligible|Start|End|${titles}|NNodes|NCPUS|Partition|State|User`];
  for (let job = 0, submit = 1_767_225_600; job < jobs; job++) {
    const task = job % 50;
    if (task === 0 || task >= 10) submit += below(120);
    const [start, ran, nodes] = [submit + below(7200), 1 + below(40_000), 1 + below(8)];
    const id = task < 10 ? `${1e6 + job - task}_${task}` : 1e6 + job;
    const times = [submit, submit, start, start + ran].map(instant);
    const state = ["COMPLETED", "FAILED", "CANCELLED by 1001"][below(3)];
    const spans = [runtime(ran), limit(3600 * Math.ceil(ran / 1800))];
    lines.push([id, ...times, ...spans, nodes, 32 * nodes, "batch", state, `user${below(500)}`].join("|"));
  }
  const path = join(scratch, "export.sacct");
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

async function* sacctOverSwf(): AsyncIterable<Finding> {
  const swf = join(scratch, "export.swf");
  // Replaying only the first jobs leaves little but the reading to be timed.
  const read = (trace: string) => () =>
    measureRun({ machine: { processors: 40_000 }, workload: { trace }, policies: ["easy"], run: { jobs: 1000 } });
  for (const [name, spelling] of Object.entries(SPELLINGS)) {
    const path = exported(2e6, spelling);
    measure(process.execPath, [COMMAND, "convert", path, swf]);
    const { ratio, times, over, under } = await compare(5, read(path), read(swf));
    const answers = [over, under].map(({ report }) => report.results[0]);
    yield {
      what: `with ${name} / SWF`,
      ratio,
      target: { atMost: 2.5 },
      detail: `${times}; ${answers.map(({ input }) => input?.read).join(" and ")} rows, mean responses ${[over, under].map(responseOf).join(" and ")}`,
    };
  }
}

export const sacct: Section = {
  name: "sacct",
  title: "Reading two million jobs from sacct and from SWF, in CPU time",
  run: sacctOverSwf,
};

export const logs: Section = {
  name: "logs",
  title: "Reading and replaying logs under easy, in CPU time",
  async *run() {
    const curie = realLog("CEA-Curie-2011-2.1-cln.swf.gz");
    if (curie && existsSync(curie)) {
      const { ratio, times, over } = await compare(
        5,
        () => measureRun({ workload: { trace: curie }, policies: ["easy"] }),
        () => measure(process.execPath, ["-e", SPLIT_LINES, curie]),
      );
      const { jobs, metrics } = JSON.parse(over.stdout).results[0];
      yield {
        what: "Curie / splitting its lines",
        ratio,
        target: { atMost: 1 },
        detail: `${times}; ${jobs} jobs, mean wait ${metrics.wait.mean.toFixed(1)}`,
      };
    } else yield "CEA-Curie is left out: PARSCHED_DATA does not name a folder that has it.";

    const probe = join(scratch, "peak.cjs");
    writeFileSync(probe, REPORT_PEAK);
    const replay = (trace: string) => () => measureRun({ workload: { trace }, policies: ["easy"] }, 1, ["-r", probe]);
    const [small, large] = [1e6, 1e7].map(generated).map(replay);
    let megabytes = 0;
    const watched = (): ReturnType<typeof large> => {
      const usage = large();
      megabytes = Math.max(megabytes, (1024 * Number(readFileSync(`${probe}.kB`, "utf8"))) / 1e6);
      return usage;
    };
    const { ratio, times, over, under } = await compare(3, watched, small);
    const waits = [over, under].map(({ report }) => report.results[0].metrics.wait?.mean.toFixed(0));
    yield {
      what: "10^7 jobs / 10^6 jobs",
      ratio,
      target: { atMost: 12 },
      detail: `${times}; mean waits ${waits.join(" and ")}`,
    };
    yield {
      what: "10^7 jobs: memory / 1.5 GB",
      ratio: megabytes / 1500,
      target: { atMost: 1 },
      detail: `${megabytes.toFixed(0)} MB at its peak`,
    };
  },
};
