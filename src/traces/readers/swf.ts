// The Standard Workload Format (Chapin et al. 1999).

import type { Bytes } from "../../base/bytes.js";
import { isUnixTime } from "../builder.js";
import { categoryOf, MISSING, type NumberColumn, type Numbers } from "../columns.js";
import { forEachBlock } from "../lines.js";
import { type Log, type LogSource, RowCounts, withoutRows } from "../log.js";
import { SWF_FIELDS, type SwfField, SwfParser } from "./swf-parser.js";

/** The status of a whole job, by that of its last part: completed or failed. */
const ENDINGS: Readonly<Record<string, string>> = { 3: "1", 4: "0" };

/**
 * A job that was preempted may have a line for each part, with status 2, 3 or 4, and perhaps one for the whole.
 * Some logs put exit codes there, so only lines that share a job number are parts.
 */
function withWholeJobs(log: Log): Log {
  const { status, id, runtime } = log;
  const isPart = status?.names.map((name) => ["2", "3", "4"].includes(name));
  if (!status || !isPart?.includes(true)) return log;
  const parts = new Map<number | string, number[]>();
  for (let row = 0; row < log.length; row++) if (isPart[status.codes[row]]) parts.set(id[row], []);
  for (let row = 0; row < log.length; row++) parts.get(id[row])?.push(row);
  const surplus = new Set<number>();
  const summed = Float64Array.from(runtime);
  const suspended = new Float64Array(log.length).fill(MISSING);
  const names = [...status.names];
  const codeOf = (name: string): number => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  for (const rows of parts.values()) {
    if (rows.length === 1) continue;
    const pieces = rows.filter((row) => isPart[status.codes[row]]);
    const whole = rows.find((row) => !isPart[status.codes[row]]);
    const [first, ...later] = pieces;
    // The wait of a later part counts from the end of the one before it.
    suspended[whole ?? first] = later.reduce((sum, row) => sum + Math.max(0, log.wait?.[row] ?? 0), 0);
    for (const row of whole === undefined ? later : pieces) surplus.add(row);
    if (whole !== undefined) continue;
    summed[first] = pieces.reduce((sum, row) => sum + Math.max(0, runtime[row]), 0);
    const endings = pieces.map((row) => ENDINGS[names[status.codes[row]]]);
    status.codes[first] = codeOf(endings.findLast(Boolean) ?? "");
  }
  if (surplus.size === 0) return log;
  const merged = { ...log, runtime: summed, suspended, status: { ...status, names } };
  return withoutRows(merged, surplus, "part of another job");
}

function requestedElseAllocated(requested: Numbers | undefined, allocated: Numbers | undefined): Numbers | undefined {
  if (!requested || !allocated) return requested ?? allocated;
  const size = allocated instanceof Float64Array ? Float64Array.from(requested) : requested;
  for (let row = 0; row < size.length; row++) if (size[row] <= 0) size[row] = allocated[row];
  return size;
}

export async function readSwf(bytes: Bytes, { name, decode }: LogSource): Promise<Log> {
  const parser = new SwfParser(name, decode);
  await forEachBlock(bytes, name, (block) => parser.parse(block));
  parser.flush();
  const { header, columns } = parser;
  const { length } = columns[0];
  const column = (field: SwfField): NumberColumn => columns[SWF_FIELDS.indexOf(field)];
  const others = (
    ["allocated", "cpuTime", "memory", "requestedMemory", "group", "executable", "precedingJob", "thinkTime"] as const
  ).flatMap((field) => {
    const values = column(field).finish();
    return values ? [[field, values] as const] : [];
  });
  const submit = column("submit").finishFilled();
  const start = header.get("unixstarttime");
  return withWholeJobs({
    name,
    format: "swf",
    unit: "processors",
    processors: header.get("maxprocs") || header.get("maxnodes") || undefined,
    epoch: isUnixTime(submit[0]) ? 0 : start && isUnixTime(start) ? start : undefined,
    length,
    line: columns[SWF_FIELDS.length].finishFilled(),
    id: column("id").finishFilled(),
    submit,
    runtime: column("runtime").finishFilled(),
    size:
      requestedElseAllocated(column("size").finish(), column("allocated").finish()) ??
      new Int32Array(length).fill(MISSING),
    estimate: column("estimate").finishFilled(),
    wait: column("wait").finish(),
    user: categoryOf(column("user").finish()),
    queue: categoryOf(column("queue").finish(), parser.aliases.queue),
    partition: categoryOf(column("partition").finish(), parser.aliases.partition),
    status: categoryOf(column("status").finish()),
    others: new Map(others),
    dropped: new RowCounts(),
    warnings: parser.hasTails
      ? [
          {
            code: "extra-fields",
            text: `${name}: its lines go on after the ${SWF_FIELDS.length} fields of SWF. The rest is not read.`,
          },
        ]
      : [],
  });
}
