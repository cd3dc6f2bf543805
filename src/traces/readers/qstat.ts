// The output of PBS's `qstat -x -f -F json`, which has the attributes of the accounting records under other names.
import { isMapping, type Mapping } from "../../settings/check.js";
import { LogBuilder, type LogRow } from "../builder.js";
import type { Log, LogSource } from "../log.js";
import { withoutRepeats } from "../repeats.js";
import { dateSeconds } from "../tables/dates.js";
import { Doubt, Spelling } from "../tables/spelling.js";
import { PBS_OTHERS, pbsJob } from "./pbs.js";
import { FieldError } from "./records.js";

const TIMES = { ctime: "ctime", qtime: "qtime", etime: "etime", stime: "start", obittime: "end" };
const RENAMED = { Job_Name: "jobname", Account_Name: "account", egroup: "group" };

function unixTime(key: string, text: string): string {
  try {
    const time = /^\d+$/.test(text) ? text : dateSeconds(text.replace(/ +/g, " "), new Spelling());
    if (time !== undefined) return `${time}`;
  } catch (doubt) {
    if (!(doubt instanceof Doubt)) throw doubt;
  }
  throw new FieldError(key, text);
}

/** The attributes by the names that they have in an accounting record. */
function attributesOf(job: Mapping): Map<string, string> {
  const values = new Map<string, string>();
  const set = (key: string, value: unknown): unknown => typeof value !== "object" && values.set(key, `${value}`.trim());
  for (const [key, value] of Object.entries(job)) {
    if (isMapping(value)) for (const [inner, each] of Object.entries(value)) set(`${key}.${inner}`, each);
    else set(key, value);
  }
  for (const [key, name] of Object.entries(RENAMED)) values.set(name, values.get(key) ?? "");
  for (const [key, name] of Object.entries(TIMES)) {
    const text = values.get(key);
    if (text) values.set(name, unixTime(key, text));
  }
  return values.set("user", (values.get("Job_Owner") ?? values.get("euser") ?? "").replace(/@[^@]*$/, ""));
}

function jobOf(id: string, job: Mapping, source: LogSource): LogRow | string {
  const values = attributesOf(job);
  const state = values.get("job_state") ?? "F";
  if (state === "M") return "moved to another server";
  // A task of an array that has finished is X.
  if (id.includes("[]") || /^[FXC]$/.test(state)) return pbsJob(id, values, source);
  return /^[QHWT]$/.test(state) ? "never ran" : "still running";
}

export function qstatLog(jobs: Iterable<readonly [id: string, job: Mapping]>, source: LogSource): Log {
  const builder = new LogBuilder(source.name, "pbs", PBS_OTHERS);
  let place = 0;
  for (const [id, job] of jobs) {
    place++;
    try {
      const row = jobOf(id, job, source);
      if (typeof row === "string") builder.dropped.add(row, place);
      else builder.add(row, place);
    } catch (error) {
      throw error instanceof FieldError ? error.at(`${source.name}: job ${place}`) : error;
    }
  }
  return withoutRepeats(builder.finish({ unit: source.count ?? "processors" }));
}
