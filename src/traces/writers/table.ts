// Rows as CSV or as a workbook. A user's text stays text in both.

export type Row = readonly unknown[];

export interface Table {
  titles: readonly string[];
  rows: Iterable<Row>;
}

function textOf(cell: unknown): string {
  return typeof cell === "object" ? JSON.stringify(cell) : `${cell}`;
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

export const MOST_SHEET_ROWS = 1_048_575;
const MOST_CELL_LETTERS = 32_767;

export async function workbookOf(sheets: Readonly<Record<string, Table>>): Promise<Blob> {
  const { default: writeWorkbook } = await import("write-excel-file/universal");
  const cellOf = (cell: unknown): string | number | null => {
    if (typeof cell === "number") return Number.isFinite(cell) ? cell : null;
    if (cell === undefined || cell === "") return null;
    return textOf(cell)
      .replace(/[^\P{Cc}\n\t]/gu, " ")
      .slice(0, MOST_CELL_LETTERS);
  };
  const all = Object.entries(sheets).map(([sheet, { titles, rows }]) => ({
    sheet,
    stickyRowsCount: 1,
    columns: titles.map((title) => ({ width: Math.max(12, Math.min(40, title.length + 2)) })),
    data: [
      titles.map((title) => ({ value: cellOf(title) ?? "", fontWeight: "bold" as const })),
      // Text is typed as such, or the library would take "=1+1" for a formula.
      ...Array.from(rows, (row) =>
        row.map(cellOf).map((value) => (typeof value === "string" ? { value, type: String } : value)),
      ),
    ],
  }));
  return writeWorkbook(all).toBlob();
}
