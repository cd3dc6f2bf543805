import { run, schedule } from "../../src/index.js";
import { readLog } from "../../src/traces/read.js";

export const bytesOf = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

/** Reads a log that arrives in chunks of this many bytes. */
export function read(content, settings = {}, chunk = Infinity) {
  const bytes = bytesOf(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunk) yield bytes.subarray(at, at + chunk);
  }
  return readLog(chunks(), "log", settings);
}

/** Each job as [submit, runtime, size, estimate]. */
export const jobsOf = (log) =>
  Array.from(log.submit, (submit, row) => [submit, log.runtime[row], log.size[row], log.estimate[row]]);

export const namesOf = (category) => Array.from(category.codes, (code) => category.names[code]);

const SWF_ORDER =
  "id submit wait runtime allocated cpu memory size estimate asked status user group executable queue partition after think";

/** Lines of SWF from jobs that name only some fields. */
export const swf = (jobs) =>
  jobs
    .map((job, i) => {
      const fields = SWF_ORDER.split(" ").map((name) => ({ id: i + 1, ...job })[name] ?? -1);
      return `${fields.join(" ")}\n`;
    })
    .join("");

function parts(content, { processors = 10, policies = ["easy"], workload = {}, ...rest }) {
  const scenario = { machine: { processors }, workload: { trace: "log", ...workload }, policies, ...rest };
  return [scenario, { files: { log: new Blob([content]) } }];
}

export const replay = (content, settings = {}) => run(...parts(content, settings));

export function scheduled(content, settings = {}, request = {}) {
  const [scenario, options] = parts(content, settings);
  return schedule(scenario, { ...options, ...request });
}
