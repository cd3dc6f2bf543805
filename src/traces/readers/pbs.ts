// The accounting logs of PBS Pro, OpenPBS and Torque. The record of a job's end tells all about it.

import type { Bytes } from "../../base/bytes.js";
import { type LogRow, suspension } from "../builder.js";
import type { Log, LogSource } from "../log.js";
import { clockSeconds, isNegativeSpan } from "../tables/durations.js";
import { BROKEN, FieldError, readRecords } from "./records.js";

/** grep puts the name of a file before each record. */
const RECORD = /^[^;]*?\d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d(?:\.\d+)?;(\w);([^;]*);(.*)$/s;
export const PBS_OTHERS = ["group", "account", "project", "jobname", "Exit_status"];

type Attributes = ReadonlyMap<string, string>;
type Shape = Record<Log["unit"], number>;

function attributesOf(text: string): Attributes {
  const pairs = text.matchAll(/(?:^|\s)([\w.]+)=(?:"([^"]*)"|'([^']*)'|(\S*))/g);
  return new Map(Array.from(pairs, ([, key, double, single, bare]) => [key, double ?? single ?? bare]));
}

/** What a job asked for, from text like `4:ppn=8+n7:ppn=2` or `2:ncpus=36+1:ncpus=4`. A part that names a host, or has no count, is one node. */
function requested(text: string | undefined): Shape | undefined {
  if (!text) return undefined;
  const shape = { nodes: 0, processors: 0 };
  for (const part of text.split("+")) {
    const count = Number(/^\d+(?=:|$)/.exec(part)?.[0] ?? 1);
    shape.nodes += count;
    shape.processors += count * Number(/(?:^|:)(?:ppn|ncpus)=(\d+)/.exec(part)?.[1] ?? 1);
  }
  return shape;
}

/** What a job was granted, from hosts like `n1/0+n1/1`, `n1/0*36+n2/0*36` or `n1/0-3,8`. */
function granted(text: string | undefined): Shape | undefined {
  if (!text) return undefined;
  const parts = text.split("+").map((part) => part.split("/"));
  let processors = 0;
  for (const slot of parts.flatMap(([, slots = "0"]) => slots.split(","))) {
    const [, first, last = first, times = 1] = /^(\d+)(?:-(\d+))?(?:\*(\d+))?$/.exec(slot) ?? [];
    processors += (Number(last) - Number(first) + 1) * Number(times);
  }
  return { nodes: new Set(parts.map(([host]) => host)).size, processors };
}

function numberOf(values: Attributes, key: string): number {
  const text = values.get(key);
  if (!text || /^-\d+$/.test(text) || isNegativeSpan(text)) return NaN;
  const value = /^\d+$/.test(text) ? Number(text) : clockSeconds(text, 60);
  if (typeof value === "number" && Number.isFinite(value)) return value;
  throw new FieldError(key, text);
}

function sizeOf(values: Attributes, { count, processorsPerNode }: LogSource): number {
  const number = (key: string): number => numberOf(values, key) || 0;
  // On a Cray, all else describes only the node that runs the script.
  const width = number("Resource_List.mppwidth");
  if (width > 0 && count !== "nodes") return width;
  if (width > 0) {
    const perNode = number("Resource_List.mppnppn") || processorsPerNode;
    return number("Resource_List.mppnodect") || Math.ceil(width / (perNode ?? NaN));
  }
  const request = values.get("Resource_List.select") ?? values.get("Resource_List.nodes");
  const [asked, given] = [requested(request), granted(values.get("exec_host"))];
  if (count === "nodes")
    return number("unique_node_count") || given?.nodes || number("Resource_List.nodect") || (asked?.nodes ?? NaN);
  const wanted = Math.max(number("Resource_List.ncpus"), number("Resource_List.procs"), asked?.processors ?? 0);
  const isExact = request?.split("+").every((part) => /(^|:)(ppn|ncpus)=/.test(part));
  // A request for nodes alone is granted as many processors as the site sees fit.
  return isExact ? wanted : Math.max(wanted, number("total_execution_slots") || given?.processors || 0) || NaN;
}

/** A job that has ended, from its attributes with times in Unix seconds, or why there is none. */
export function pbsJob(id: string, values: Attributes, source: LogSource): LogRow | string {
  const number = (key: string): number => numberOf(values, key);
  if (id.includes("[]")) return "parent of an array";
  const start = number("start");
  if (!start) return "never ran";
  const submit = number("etime") || number("qtime") || number("ctime") || NaN;
  const [used, span] = [number("resources_used.walltime"), number("end") - start];
  const exit = values.get("Exit_status");
  return {
    id,
    submit,
    runtime: Number.isNaN(used) ? span : used,
    suspended: suspension(span, used),
    size: sizeOf(values, source),
    estimate: number("Resource_List.walltime"),
    wait: start - submit,
    user: values.get("user"),
    queue: values.get("queue"),
    status: exit && (exit === "0" ? "COMPLETED" : "FAILED"),
    others: PBS_OTHERS.map((key) => values.get(key) ?? ""),
  };
}

export function readPbs(bytes: Bytes, source: LogSource): Promise<Log> {
  return readRecords(bytes, source, { format: "pbs", unit: source.count, others: PBS_OTHERS }, (text) => {
    const [, type, id, rest] = RECORD.exec(text) ?? [];
    if (!type) return /^([^;\s]*:)?\d[\d/: ]*(;|$)/.test(text) ? BROKEN : "no record";
    if (type !== "E") return type === "R" ? "abandoned run" : "not a job's end";
    const values = attributesOf(rest);
    return values.has("end") ? pbsJob(id, values, source) : BROKEN;
  });
}
