import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import type { Bytes } from "../../base/bytes.js";
import { collect } from "../../base/bytes.js";
import { didYouMean, InputError, listOf, quote } from "../../base/errors.js";
import type { Log, LogSource } from "../log.js";
import { SPREADSHEET_EPOCH } from "../tables/cells.js";
import { DAY } from "../tables/durations.js";
import { fitAsHeader, headerFault, headerOf } from "../tables/header.js";
import { TableReader } from "../tables/table.js";

const MOST_BYTES = 100 * 1024 * 1024;
const MOST_UNPACKED_BYTES = 400 * 1024 * 1024;
const HEADER_ROWS = 100;

interface Sheet {
  name: string;
  rows: string[][];
  /** The row that would make the best header, and what it lacks. */
  at: number;
  fit: number;
  fault?: string;
}

/** What the archive's directory says that its files come to. */
function unpackedBytes(file: Uint8Array): number {
  let total = 0;
  unzipSync(file, {
    filter({ originalSize }) {
      total += originalSize;
      return false;
    },
  });
  return total;
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return `${cell ?? ""}`.trim();
  if (Number.isNaN(cell.getTime())) return "an invalid date";
  // A day number holds a time to about a microsecond, and comes here cut to the millisecond.
  const seconds = Math.round(cell.getTime() / 10) / 100;
  // A span of time is stored as a date soon after the first day of the workbook's calendar.
  const origin = [SPREADSHEET_EPOCH - 1462, SPREADSHEET_EPOCH].find((days) => seconds >= -days * DAY) ?? 0;
  if (seconds < 0) return `${Number((seconds + origin * DAY).toFixed(2))} s`;
  return new Date(1000 * seconds).toISOString().replace(/(\.000)?Z$/, "");
}

function sheetOf(name: string, data: readonly (readonly unknown[])[], source: LogSource): Sheet {
  const rows = data.map((row) => row.map(textOf));
  let best: Sheet = { name, rows, at: 0, fit: -1, fault: "the sheet is empty." };
  for (const [at, titles] of rows.slice(0, HEADER_ROWS).entries()) {
    const sheet = {
      name,
      rows,
      at,
      fit: fitAsHeader(titles, source),
      fault: headerFault(headerOf(titles, source), source),
    };
    if (!sheet.fault) return sheet;
    if (sheet.fit > best.fit) best = sheet;
  }
  return best;
}

async function sheetsIn(bytes: Bytes, name: string): Promise<{ sheet: string; data: unknown[][] }[]> {
  const refusal = `${name}: a workbook may have at most 100 MB, and 400 MB when unpacked. Save it as CSV.`;
  const file = await collect(bytes, MOST_BYTES, refusal);
  try {
    if (unpackedBytes(file) <= MOST_UNPACKED_BYTES) return await readWorkbook(file.buffer);
  } catch {
    throw new InputError(`${name} is a zip archive, but no whole xlsx workbook. Unpack it, or save it as xlsx or CSV.`);
  }
  throw new InputError(refusal);
}

export async function readXlsx(bytes: Bytes, source: LogSource): Promise<Log> {
  const { name, sheet: wanted } = source;
  const all = await sheetsIn(bytes, name);
  const names = all.map(({ sheet }) => sheet);
  const sheets = all
    .filter(({ sheet }) => sheet === (wanted ?? sheet))
    .map(({ sheet, data }) => sheetOf(sheet, data, source));
  if (sheets.length === 0) {
    const hint = didYouMean(wanted ?? "", names) || ` It has ${listOf(names.map(quote), "and") || "none"}.`;
    throw new InputError(`${name} has no sheet ${quote(wanted ?? "")}.${hint}`, ["workload", "sheet"]);
  }
  const usable = sheets.filter(({ fault }) => !fault);
  const [{ rows, at, fault, name: chosen }] = usable.length > 0 ? usable : sheets.sort((a, b) => b.fit - a.fit);
  if (fault) throw new InputError(`${name}:${at + 1}: ${fault}`);
  const table = new TableReader(headerOf(rows[at], source), source, at + 1);
  if (usable.length > 1)
    table.warn(
      "other-sheets",
      `${name}: ${usable.length} sheets hold jobs, and only ${quote(chosen)} is read. workload.sheet names another.`,
    );
  for (let row = at + 1; row < rows.length; row++) table.add(rows[row], row + 1);
  return table.finish();
}
