// Exports of neighbouring periods both hold the jobs that span their border.
import { type Log, withoutRows } from "./log.js";

function isRising(id: Log["id"]): boolean {
  if (!("buffer" in id)) return false;
  let row = 1;
  while (row < id.length && id[row - 1] < id[row]) row++;
  return row >= id.length;
}

function hashOf(id: number | string, submit: number): number {
  let hash = Math.imul(submit | 0, 0x85ebca77);
  if (typeof id === "number") hash = Math.imul(hash ^ id, 0x9e3779b1);
  else for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x9e3779b1);
  return hash;
}

/** The rows with the id, the cluster and the times of an earlier one. The runs of a requeued job differ in time. */
export function repeatedRows({ id, submit, wait, runtime, cluster, length }: Log): Set<number> {
  const repeats = new Set<number>();
  if (isRising(id)) return repeats;
  const isSame = (a: number, b: number): boolean =>
    submit[a] === submit[b] &&
    id[a] === id[b] &&
    runtime[a] === runtime[b] &&
    wait?.[a] === wait?.[b] &&
    cluster?.codes[a] === cluster?.codes[b];
  // An open hash table of rows, counted from 1. A Set of keys would take longer than reading the log.
  const shift = Math.clz32(length) - 1;
  const table = new Int32Array(1 << (32 - shift));
  for (let row = 0; row < length; row++) {
    const times = Math.imul(1024 * runtime[row], 31) ^ (1024 * (wait?.[row] ?? 0)) ^ (1024 * (submit[row] % 1));
    let slot = Math.imul(hashOf(id[row], submit[row]) ^ times ^ (cluster?.codes[row] ?? 0), 0x9e3779b1) >>> shift;
    while (table[slot] !== 0 && !isSame(table[slot] - 1, row)) slot = (slot + 1) & (table.length - 1);
    if (table[slot] === 0) table[slot] = row + 1;
    // Ids that sacct has cut short may be those of different jobs.
    else if (!`${id[row]}`.endsWith("+")) repeats.add(row);
  }
  return repeats;
}

export function withoutRepeats(log: Log): Log {
  return withoutRows(log, repeatedRows(log), "repeated row");
}
