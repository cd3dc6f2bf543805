// The accounting file of Sun's Grid Engine and its heirs: fields apart by colons, in the order of accounting(5).
import type { Bytes } from "../../base/bytes.js";
import type { LogRow } from "../builder.js";
import type { Log, LogSource } from "../log.js";
import { clockSeconds } from "../tables/durations.js";
import { BROKEN, numberIn, readRecords } from "./records.js";

/** The places of the fields, from 0. */
const FIELDS = {
  qname: 0,
  group: 2,
  owner: 3,
  job_name: 4,
  job_number: 5,
  submission_time: 8,
  start_time: 9,
  end_time: 10,
  failed: 11,
  exit_status: 12,
  ru_wallclock: 13,
  project: 31,
  granted_pe: 33,
  slots: 34,
  task_number: 35,
  category: 39,
};
const OTHERS = ["group", "job_name", "project", "granted_pe", "failed", "exit_status"] as const;
/** grep puts the name of a file before each record, and perhaps a line number. */
const PREFIX = /^((?:[^:]*:){0,2}?)(?:[^:]*:){5}\d+:[^:]*:-?[\d.]+(?::\d+){4}:/;
/** The request may itself hold colons. After it come a time with decimals, and the task of a parallel job. */
const REQUEST = /^(.*?):\d+\.\d+:([^:]*):/s;
/** Univa writes milliseconds, which have 13 digits. */
const FIRST_IN_MILLISECONDS = 1e11;

function limitOf(request: string): number {
  const text = /(?:^|[\s,])h_rt=([\d:.]+)/.exec(request)?.[1] ?? "";
  const limit = text.includes(":") ? clockSeconds(text) : Number(text);
  return (typeof limit === "number" && limit) || NaN;
}

function jobOf(text: string): LogRow | string {
  const fields = text.slice(PREFIX.exec(text)?.[1].length).split(":");
  if (fields.length < FIELDS.category + 3) return fields.length > 3 ? BROKEN : "no record";
  const rest = fields.slice(FIELDS.category);
  const [, request = rest[0], task = rest[2]] = (rest[2] !== "NONE" && REQUEST.exec(rest.join(":"))) || [];
  if (task !== "NONE") return "NONE".startsWith(task) && rest.length === 3 ? BROKEN : "job step";
  const number = (name: keyof typeof FIELDS): number =>
    numberIn(`field ${FIELDS[name] + 1} (${name})`, fields[FIELDS[name]]);
  const [submit, start] = [number("submission_time"), number("start_time")];
  if (start <= 0) return "never ran";
  const ticks = start >= FIRST_IN_MILLISECONDS ? 1000 : 1;
  const index = Number(fields[FIELDS.task_number]);
  return {
    id: index > 0 ? `${number("job_number")}.${index}` : `${number("job_number")}`,
    submit: submit / ticks || NaN,
    wait: (start - submit) / ticks,
    runtime: number("ru_wallclock"),
    size: number("slots"),
    estimate: limitOf(request),
    user: fields[FIELDS.owner],
    queue: fields[FIELDS.qname],
    status: number("failed") === 0 && number("exit_status") === 0 ? "COMPLETED" : "FAILED",
    others: OTHERS.map((name) => fields[FIELDS[name]]),
  };
}

export function readGridEngine(bytes: Bytes, source: LogSource): Promise<Log> {
  return readRecords(bytes, source, { format: "grid-engine", others: OTHERS }, jobOf);
}
