import { InputError, quote } from "../scenario/errors.js";
import { type Bytes, forEachLine } from "./lines.js";
import { CategoryColumn, checkJobCount, type Log, NumberColumn } from "./log.js";

/** Reads SWF or parsched's own CSV, plain or gzipped. */
export async function readLog(bytes: Bytes, name: string): Promise<Log> {
  const [line, id, submit, runtime, size, estimate] = Array.from({ length: 6 }, () => new NumberColumn());
  const [user, queue, partition, status] = Array.from({ length: 4 }, () => new CategoryColumn());
  const header: Record<string, number> = {};
  let columns: string[] | undefined;
  const positive = (value: number): number => (value > 0 ? value : NaN);

  await forEachLine(bytes, name, (raw, at) => {
    const text = raw.trim();
    const [, label, count] = /^;\s*(MaxProcs|MaxNodes):\s*(\d+)/.exec(text) ?? [];
    if (label) header[label] ??= Number(count);
    if (text === "" || text.startsWith(";")) return;
    if (line.length === 0 && !columns && text.includes("submit")) {
      columns = text.split(",");
      return;
    }
    const cells = text.split(columns ? "," : /\s+/);
    if (cells.length < (columns?.length ?? 18))
      throw new InputError(`${name}:${at}: the line has only ${cells.length} fields. Is the file cut off?`);
    const field = (column: string, index: number): number => {
      const cell = cells[columns ? columns.indexOf(column) : index];
      if (cell && Number.isNaN(Number(cell)))
        throw new InputError(`${name}:${at}: ${column} is ${quote(cell)}, which is not a number.`);
      return cell ? Number(cell) : NaN;
    };
    line.push(at);
    checkJobCount(line.length, name);
    id.push(columns && !columns.includes("id") ? line.length : field("id", 0));
    submit.push(field("submit", 1) >= 0 ? field("submit", 1) : NaN);
    runtime.push(field("runtime", 3) >= 0 ? field("runtime", 3) : NaN);
    size.push(positive(field("size", 7)) || positive(field("size", 4)));
    estimate.push(positive(field("estimate", 8)));
    const known = (index: number): string => (columns || cells[index] === "-1" ? "" : cells[index]);
    user.push(columns ? (cells[columns.indexOf("user")] ?? "") : known(11));
    status.push(known(10));
    queue.push(known(14));
    partition.push(known(15));
  });
  if (line.length === 0) throw new InputError(`${name}: the file holds no jobs.`);
  return {
    name,
    processors: header.MaxProcs ?? header.MaxNodes,
    length: line.length,
    line: line.finish(),
    id: id.finish(),
    submit: submit.finish(),
    runtime: runtime.finish(),
    size: size.finish(),
    estimate: estimate.finish(),
    user: user.finish(),
    queue: queue.finish(),
    partition: partition.finish(),
    status: status.finish(),
  };
}
