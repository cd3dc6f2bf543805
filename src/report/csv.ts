import type { Report } from "../results/result.js";
import type { Schedule } from "../results/schedule.js";
import { csvLines } from "../traces/writers/table.js";
import { resultRows } from "./rows.js";
import { scheduleTable } from "./schedule.js";

/** One row for each cell, and after it one for each of its groups if the jobs were grouped. */
export function resultsCsv(report: Report): string {
  return [...csvLines(resultRows(report, "both"))].join("");
}

/** One row for each job, at full precision. With `cell`, each row names its row of the results. */
export function scheduleCsv(schedule: Schedule, cell?: number): Iterable<string> {
  return csvLines(scheduleTable(schedule, cell));
}
