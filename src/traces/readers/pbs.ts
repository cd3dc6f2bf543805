// The accounting logs of PBS Pro, OpenPBS and Torque. The record of a job's end tells all about it.

import type { Bytes } from "../../base/bytes.js";
import { InputError, quote } from "../../base/errors.js";
import { LogBuilder, type LogRow } from "../builder.js";
import { forEachLine } from "../lines.js";
import type { Log, LogSource } from "../log.js";
import { clockSeconds } from "../tables/durations.js";

const RECORD = /^\s*\d\d\/\d\d\/\d{4} \d\d:\d\d:\d\d;(\w);([^;]*);(.*)$/s;
const OTHERS = ["group", "account", "project", "jobname", "Exit_status"];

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

function entryOf(id: string, values: Attributes, unit: Log["unit"], place: string): LogRow {
  const number = (key: string): number => {
    const text = values.get(key);
    if (!text) return NaN;
    const value = /^\d+$/.test(text) ? Number(text) : clockSeconds(text, 60);
    if (typeof value === "number" && Number.isFinite(value)) return value;
    throw new InputError(`${place}: ${key} is ${quote(text)}, which is no number or time. Mend or remove the line.`);
  };
  const [asked, given] = [
    requested(values.get("Resource_List.select") ?? values.get("Resource_List.nodes")),
    granted(values.get("exec_host")),
  ];
  const size =
    unit === "nodes"
      ? given?.nodes || number("Resource_List.nodect") || asked?.nodes
      : Math.max(number("Resource_List.ncpus") || 0, asked?.processors ?? 0, number("Resource_List.procs") || 0) ||
        given?.processors;
  const submit = number("etime") || number("qtime") || number("ctime");
  const [start, used] = [number("start"), number("resources_used.walltime")];
  const exit = values.get("Exit_status");
  return {
    id,
    submit,
    runtime: Number.isNaN(used) ? number("end") - start : used,
    size: size ?? NaN,
    estimate: number("Resource_List.walltime"),
    wait: start - submit,
    user: values.get("user"),
    queue: values.get("queue"),
    status: exit && (exit === "0" ? "COMPLETED" : "FAILED"),
    others: OTHERS.map((key) => values.get(key) ?? ""),
  };
}

export async function readPbs(bytes: Bytes, source: LogSource): Promise<Log> {
  const { name, count: unit = "processors" } = source;
  const builder = new LogBuilder(name, "pbs", OTHERS);
  let cutAt: number | undefined;
  await forEachLine(bytes, source, (text, line) => {
    if (text.trim() === "") return;
    const [, type, id, rest] = RECORD.exec(text) ?? [];
    const values = type === "E" ? attributesOf(rest) : undefined;
    cutAt = (values ? !values.has("end") : !type && /^\d/.test(text)) ? line : undefined;
    if (!values) builder.dropped.add(type === "R" ? "abandoned run" : type ? "not a job's end" : "no record", line);
    else if (id.includes("[]")) builder.dropped.add("parent of an array", line);
    else if (!Number(values.get("start"))) builder.dropped.add("never ran", line);
    else builder.add(entryOf(id, values, unit, `${name}:${line}`), line);
  });
  if (cutAt) throw new InputError(`${name}:${cutAt}: the last record ends early. Is the file cut off?`);
  return builder.finish({ unit });
}
