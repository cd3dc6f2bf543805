import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, compare, measure, measureRun, realLog, type Section, scratch } from "./measure.js";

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
