// The ways in which lines of text make up the rows of a table.
import Papa from "papaparse";
import { InputError } from "../../base/errors.js";
import { limits } from "../../base/limits.js";
import type { Header } from "./header.js";

/** What takes the rows of a table. */
export interface RowSink {
  readonly header: Header;
  /** The cells are trimmed. */
  add(cells: string[], line: number): void;
  /** Counts a line that is no row. */
  drop(reason: string, line: number): void;
}

export interface Layout {
  add(text: string, line: number): void;
  /** Whether the lines so far end with a whole row. */
  isAtRowEnd(): boolean;
  finish(): void;
}

/** Stands for any run of spaces. */
export const SPACES = " ";
export const MOST_LINES_IN_A_ROW = 1000;

export function trimmed(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
  return cells;
}

/** The cells of a row, or what is wrong with its quotes. */
export function splitRow(text: string, separator: string): string[] | "open" | "stray" {
  if (!text.includes('"')) return separator === SPACES ? text.trim().split(/\s+/) : trimmed(text.split(separator));
  const tight = text.replaceAll(`${separator} "`, `${separator}"`).trimEnd();
  const { data, errors } = Papa.parse<string[]>(separator === "\t" ? text : tight, {
    delimiter: separator,
    newline: "\n",
  });
  if (errors.length > 0) return errors[0].code === "MissingQuotes" ? "open" : "stray";
  return trimmed(data[0]);
}

/** CSV and its kin, where a quoted cell may hold separators and line breaks. */
export function quotedLayout(table: RowSink, separator: string, name: string): Layout {
  let open: { text: string; line: number } | undefined;
  const unclosed = (line: number): InputError =>
    new InputError(`${name}:${line}: a quoted cell is not closed. Is the file cut off? Inside quotes, write " twice.`);
  return {
    add(text, line) {
      const row = open ? { text: `${open.text}\n${text}`, line: open.line } : { text, line };
      const cells = open && !text.includes('"') ? "open" : splitRow(row.text, separator);
      const isTooLong = line - row.line > MOST_LINES_IN_A_ROW || row.text.length > limits.traceLineBytes;
      if (cells === "stray" || isTooLong) throw unclosed(row.line);
      open = cells === "open" ? row : undefined;
      if (cells !== "open") table.add(cells, row.line);
    },
    isAtRowEnd: () => !open,
    finish() {
      if (open) throw unclosed(open.line);
    },
  };
}

/** Cuts a line as the rule of dashes under a header shows, since cells may be blank or hold spaces. */
export function cutter(rule: string): (text: string) => string[] {
  const starts = [...rule.matchAll(/-+/g)].map(({ index }) => index);
  return (text) => starts.map((start, i) => text.slice(i === 0 ? 0 : start, starts[i + 1]).trim());
}

export function fixedLayout(table: RowSink, rule: string, name: string): Layout {
  const cut = cutter(rule);
  const starts = [...rule.matchAll(/ -/g)].map(({ index }) => index + 1);
  const isAligned = (text: string): boolean => starts.every((start) => (text[start - 1] ?? " ") === " ");
  let short: number | undefined;
  return {
    add(text, line) {
      if (text.trim() === "") return;
      // sacct pads by bytes, so a name with accents moves the columns after it.
      const cells = isAligned(text) ? cut(text) : cutAsBytes(text);
      short = text.length <= (starts.at(-1) ?? 0) && !text.endsWith(" ") ? line : undefined;
      if (cells) table.add(cells, line);
      else table.drop("cells out of line", line);
    },
    isAtRowEnd: () => !short,
    finish() {
      if (short) throw new InputError(`${name}:${short}: the last row ends early. Is the file cut off?`);
    },
  };

  function cutAsBytes(text: string): string[] | undefined {
    const encoder = new TextEncoder();
    const padded = text.replace(/[^\0-\x7f]/gu, (letter) => letter.padEnd(encoder.encode(letter).length, "\0"));
    return isAligned(padded) ? cut(padded).map((cell) => cell.replaceAll("\0", "")) : undefined;
  }
}
