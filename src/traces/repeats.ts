// Exports of neighbouring periods both hold the jobs that span their border.
import type { Numbers } from "./columns.js";
import { type Log, withoutRows } from "./log.js";

/** The rows whose id may have the number of another's. Ids mostly rise, so this goes through memory in order. */
function rowsSharingNumbers(id: Numbers): Int32Array {
  const counts = new Uint8Array(1 << (33 - Math.clz32(id.length)));
  const mask = counts.length - 1;
  for (let row = 0; row < id.length; row++) if (counts[id[row] & mask] < 2) counts[id[row] & mask]++;
  const rows = new Int32Array(id.length);
  let length = 0;
  for (let row = 0; row < id.length; row++) if (counts[id[row] & mask] > 1) rows[length++] = row;
  return rows.subarray(0, length);
}

const mixed = (hash: number, value = 0): number => Math.imul(hash ^ (hash >>> 15) ^ value, 0x9e3779b1);

/** The rows with the id, the cluster and the times of an earlier one. The runs of a requeued job differ in time. */
export function repeatedRows({ id, idSuffix, submit, wait, runtime, cluster }: Log): Set<number> {
  const repeats = new Set<number>();
  const rows = rowsSharingNumbers(id);
  const isSame = (a: number, b: number): boolean =>
    id[a] === id[b] &&
    idSuffix?.codes[a] === idSuffix?.codes[b] &&
    submit[a] === submit[b] &&
    runtime[a] === runtime[b] &&
    wait?.[a] === wait?.[b] &&
    cluster?.codes[a] === cluster?.codes[b];
  // An open hash table of rows, counted from 1. A Set of keys would take longer than reading the log.
  const shift = Math.clz32(rows.length) - 1;
  const table = new Int32Array(1 << (32 - shift));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const ofJob = mixed(mixed(mixed(0, id[row]), idSuffix?.codes[row]), cluster?.codes[row]);
    const ofSubmit = mixed(mixed(ofJob, submit[row]), 1e9 * (submit[row] % 1));
    let slot = mixed(mixed(ofSubmit, 1024 * runtime[row]), 1024 * (wait?.[row] ?? 0)) >>> shift;
    while (table[slot] !== 0 && !isSame(table[slot] - 1, row)) slot = (slot + 1) & (table.length - 1);
    if (table[slot] === 0) table[slot] = row + 1;
    // Ids that sacct has cut short may be those of different jobs.
    else if (!idSuffix?.names[idSuffix.codes[row]].endsWith("+")) repeats.add(row);
  }
  return repeats;
}

export function withoutRepeats(log: Log): Log {
  return withoutRows(log, repeatedRows(log), "repeated row");
}
