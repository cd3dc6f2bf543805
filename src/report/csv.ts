import type { Report } from "../runner/result.js";
import type { Schedule } from "../runner/schedule.js";

function csvLine(cells: readonly unknown[]): string {
  const quoted = cells.map((cell) => {
    if (typeof cell === "number" || cell === undefined) return Number.isFinite(cell) ? `${cell}` : "";
    const text = (typeof cell === "object" ? JSON.stringify(cell) : `${cell}`).replace(/^(?=[=+\-@\t\r])/, "'");
    return /[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${quoted.join(",")}\n`;
}

/** One row for each cell. */
export function resultsCsv({ results }: Report): string {
  const rows = results.map(
    ({ point, policy, kind, status, jobs, warmup, jobsNeeded, metrics }): Record<string, unknown> => {
      const figures = Object.entries(metrics).flatMap(([name, { mean, ci }]) => [
        [name, mean],
        [`${name}_low`, ci?.[0]],
        [`${name}_high`, ci?.[1]],
      ]);
      return { ...point, policy, kind, status, jobs, warmup, jobsNeeded, ...Object.fromEntries(figures) };
    },
  );
  const header = [...new Set(rows.flatMap(Object.keys))];
  return [header, ...rows.map((row) => header.map((name) => row[name]))].map(csvLine).join("");
}

/** One row for each job, at full precision. */
export function* scheduleCsv(schedule: Schedule): Iterable<string> {
  const names = ["id", "submit", "start", "end", "processors", "size", "runtime", "estimate", "backfilled"] as const;
  const nodes = new Map<number, string>();
  for (const [i, job] of schedule.nodes.job.entries()) {
    const [first, count] = [schedule.nodes.first[i], schedule.nodes.count[i]];
    nodes.set(
      job,
      `${nodes.has(job) ? `${nodes.get(job)} ` : ""}${count === 1 ? first : `${first}-${first + count - 1}`}`,
    );
  }
  yield csvLine([...names, ...(nodes.size > 0 ? ["nodes"] : [])]);
  for (let job = 0; job < schedule.id.length; job++) {
    if (!Number.isNaN(schedule.end[job]))
      yield csvLine([...names.map((name) => schedule[name][job]), ...(nodes.size > 0 ? [nodes.get(job)] : [])]);
  }
}
