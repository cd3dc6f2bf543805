import { resultsCsv } from "../report/csv.js";
import { tableOf } from "../report/table.js";
import type { Report } from "../runner/result.js";

const FORMATS = {
  table: tableOf,
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  csv: resultsCsv,
};

export type Format = keyof typeof FORMATS;

export async function printReport(report: Report, format: Format): Promise<void> {
  process.stdout.write(FORMATS[format](report));
}
