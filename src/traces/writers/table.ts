// Rows, and their form as CSV, in which a user's text stays text.
import { textOf } from "../../base/errors.js";

export type Row = readonly unknown[];

export interface Table {
  titles: readonly string[];
  rows: Iterable<Row>;
}

function csvCell(cell: unknown): string {
  if (typeof cell === "number") return Number.isFinite(cell) ? `${cell}` : "";
  if (cell === undefined) return "";
  const text = textOf(cell);
  if (/^\w[\w .:-]*$|^-?[\d.]*$/.test(text)) return text;
  // A spreadsheet would run this as a formula, but for the apostrophe.
  const inert = /^('*[=+\-@]|\s)/.test(text) ? `'${text}` : text;
  return /[",;\t\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function* csvLines({ titles, rows }: Table, separator = ","): Iterable<string> {
  yield `${titles.map(csvCell).join(separator)}\n`;
  for (const row of rows) yield `${row.map(csvCell).join(separator)}\n`;
}
