// LSF's lsb.acct. A job is its JOB_FINISH record, in which lists of hosts move all the fields after them.
import type { Bytes } from "../../base/bytes.js";
import { type LogRow, queuedAt } from "../builder.js";
import type { Log, LogSource } from "../log.js";
import { BROKEN, numberIn, readRecords } from "./records.js";

const OTHERS = ["jobName", "projectName"];
/** grep puts the name of a file before each record. */
const RECORD = /^(?:[^"]*:)?\s*(?="([A-Z][A-Z_\d]+)")/;
const FIELD = /"[^"]*(?:""[^"]*)*"|\S+/g;
const DONE = "64";

/** The places of the first fields, from 0. */
const FIXED = { end: 2, id: 3, size: 6, submit: 7, earliest: 8, start: 10, user: 11, queue: 12, askedHosts: 22 };
/** The places of the fields that follow the execution hosts. */
const AFTER_HOSTS = { status: 0, name: 2, project: 24, arrayIndex: 29, pairs: 53 };

const textOf = (field = ""): string => (field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field);

/** NaN where the record has ended or has another layout, which then carries through to all later places. */
const countOf = (field = ""): number => (/^\d+$/.test(field) ? Number(field) : NaN);

/** The run limit comes after a list of pairs, and a list of hosts that each have a list of their own. */
function runLimit(fields: readonly string[], pairsAt: number): number {
  let at = pairsAt + 1 + 2 * countOf(fields[pairsAt]);
  for (let hosts = countOf(fields[at++]); hosts !== 0; hosts--) {
    if (!(at < fields.length && hosts > 0)) return NaN;
    at += 6 + 2 * countOf(fields[at + 5]);
  }
  return countOf(fields[at]) || NaN;
}

function jobOf(text: string, unit: Log["unit"]): LogRow | string {
  const [prefix, type] = RECORD.exec(text) ?? [];
  if (type !== "JOB_FINISH") return type ? "not a job's end" : /^"[A-Z_]*$/.test(text) ? BROKEN : "no record";
  const fields: readonly string[] = text.slice(prefix?.length).match(FIELD) ?? [];
  const hostsAt = FIXED.askedHosts + 1 + countOf(fields[FIXED.askedHosts]);
  const next = hostsAt + 1 + countOf(fields[hostsAt]);
  if (!(next < fields.length)) return BROKEN;
  const number = (name: keyof typeof FIXED): number =>
    numberIn(`field ${FIXED[name] + 1} (${name})`, fields[FIXED[name]]);
  const after = (name: keyof typeof AFTER_HOSTS): string => textOf(fields[next + AFTER_HOSTS[name]]);
  const start = number("start");
  if (start <= 0) return "never ran";
  const submit = queuedAt(number("submit"), number("earliest"), start);
  // A host is named once for each slot, or as "16*host".
  const hosts = fields.slice(hostsAt + 1, next).map((host) => textOf(host).replace(/^\d+\*/, ""));
  const index = countOf(after("arrayIndex"));
  return {
    id: index > 0 ? `${number("id")}[${index}]` : `${number("id")}`,
    submit,
    wait: start - submit,
    runtime: number("end") - start,
    size: unit === "nodes" ? new Set(hosts).size : number("size"),
    estimate: runLimit(fields, next + AFTER_HOSTS.pairs),
    user: textOf(fields[FIXED.user]),
    queue: textOf(fields[FIXED.queue]),
    status: after("status") === DONE ? "COMPLETED" : "FAILED",
    others: [after("name"), after("project")],
  };
}

export function readLsf(bytes: Bytes, source: LogSource): Promise<Log> {
  const { count: unit = "processors" } = source;
  return readRecords(bytes, source, { format: "lsf", unit, others: OTHERS }, (text) => jobOf(text, unit));
}
