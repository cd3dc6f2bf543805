// The QOSs of a centre, and the limits that they and associations set.

import { counted } from "../../../base/counted.js";
import { listOf, quote } from "../../../base/errors.js";
import { type ExportRow, rowsOf } from "./exports.js";
import { Fields, faultAt } from "./fields.js";
import { isModelled, slurmSeconds, type Tres } from "./formats.js";
import type { Notes } from "./notes.js";
import { type PreemptMode, preemptModeOf } from "./rules.js";
import type { TextFile } from "./text-file.js";
import { applyChanges, type Change } from "./what-if.js";

/** Bounds on resources. One on the number of jobs is under "jobs". */
export interface Limited {
  /** On all its running jobs, on those of each user, and on a single job. */
  group: Tres;
  perUser: Tres;
  perJob: Tres;
  maxWall?: number;
}

export interface Qos extends Limited {
  name: string;
  priority: number;
  preempts: readonly string[];
  preemptMode?: PreemptMode;
  graceTime: number;
  usageFactor: number;
  flags: readonly string[];
  perAccount: Tres;
}

export function boundsOf(fields: Fields, tresKey: string | undefined, jobsKey: string | undefined, notes: Notes): Tres {
  const bounds = new Map(tresKey ? fields.tres(tresKey) : []);
  const place = tresKey && fields.get(tresKey)?.place;
  for (const name of bounds.keys()) if (place && !isModelled(name)) notes.notModelled(`a limit on ${name}`, place);
  const jobs = jobsKey ? fields.bound(jobsKey) : undefined;
  return jobs === undefined ? bounds : bounds.set("jobs", jobs);
}

const HARMLESS_FLAGS = /^(overpartqos|partition(timelimit|maxnodes|minnodes)|denyonlimit|requiresreservation)$/;

function qosOf(name: string, fields: Fields, notes: Notes): Qos {
  const flags = fields.words("Flags");
  const [flagged, grace] = [fields.get("Flags"), fields.text("GraceTime")];
  for (const flag of flagged?.value.split(",") ?? [])
    if (flagged && !HARMLESS_FLAGS.test(flag.toLowerCase())) notes.notModelled(`the flag ${flag}`, flagged.place);
  const qos = {
    name,
    priority: fields.count("Priority") ?? 0,
    preempts: fields.words("Preempt"),
    preemptMode: preemptModeOf(fields, notes),
    graceTime: (grace?.includes(":") ? slurmSeconds(grace) : undefined) ?? fields.count("GraceTime") ?? 0,
    usageFactor: fields.number("UsageFactor") ?? 1,
    flags,
    group: boundsOf(fields, "GrpTRES", "GrpJobs", notes),
    perUser: boundsOf(fields, "MaxTRESPerUser|MaxTRESPU", "MaxJobsPerUser|MaxJobsPU|MaxJobs", notes),
    perAccount: boundsOf(fields, "MaxTRESPerAccount|MaxTRESPA", "MaxJobsPerAccount|MaxJobsPA", notes),
    perJob: boundsOf(fields, "MaxTRES|MaxTRESPerJob", undefined, notes),
    maxWall: fields.seconds("MaxWall|MaxWallDurationPerJob"),
  };
  notes.unread(fields, /^(Name|ID|Description|Descr|MinTRES)$/i);
  return qos;
}

/** Every QOS of the file, and those that only the log or a partition names, which have no limits. */
export function qosTable(
  file: TextFile | undefined,
  used: Iterable<string>,
  changes: readonly Change[],
  notes: Notes,
): Map<string, Qos> {
  const rows: ExportRow[] = file ? rowsOf(file, "qos", undefined) : [];
  const all = rows.map(({ fields, place }) => {
    const name = fields.text("Name")?.toLowerCase();
    if (!name) throw faultAt(place, "the QOS has no name. Export the file again.");
    return { name, fields };
  });
  const absent = [...new Set(used)].filter((name) => !all.some((each) => each.name === name));
  const named = absent.filter(Boolean);
  if (file && named.length > 0)
    notes.add(
      `${file.name} lacks ${counted(named.length, "QOSs")} in use: ${listOf(named.slice(0, 5).map(quote), "and")}. Each has priority 0 and no limits.`,
      "missing QOSs",
    );
  all.push(...absent.map((name) => ({ name, fields: new Fields() })));
  applyChanges(changes, "QOS", all);
  return new Map(all.map(({ name, fields }) => [name, qosOf(name, fields, notes)]));
}
