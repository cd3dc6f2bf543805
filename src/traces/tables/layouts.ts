// The ways in which lines of text make up the rows of a table.
import Papa from "papaparse";
import { InputError } from "../../base/errors.js";
import { limits } from "../../base/limits.js";
import type { Header } from "./header.js";
import type { TableReader } from "./table.js";

export interface Layout {
  add(text: string, line: number): void;
  finish?(): void;
}

/** Stands for any run of spaces. */
export const SPACES = " ";
const MOST_LINES_IN_A_ROW = 1000;

function trimmed(cells: string[]): string[] {
  for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
  return cells;
}

/** The cells of a row, or what is wrong with its quotes. */
export function splitRow(text: string, separator: string): string[] | "open" | "stray" {
  if (!text.includes('"')) return separator === SPACES ? text.trim().split(/\s+/) : trimmed(text.split(separator));
  const tight = text.replaceAll(`${separator} "`, `${separator}"`).trimEnd();
  const parser = new Papa.Parser({ delimiter: separator, newline: "\n" });
  const { data, errors } = parser.parse(separator === "\t" ? text : tight, 0, false) as Papa.ParseResult<string[]>;
  if (errors.length > 0) return errors[0].code === "MissingQuotes" ? "open" : "stray";
  return trimmed(data[0]);
}

/** CSV and its kin, where a quoted cell may hold separators and line breaks. */
export function quotedLayout(table: TableReader, separator: string, name: string): Layout {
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
    finish() {
      if (open) throw unclosed(open.line);
    },
  };
}

/** BatchPlan a line as the rule of dashes under a header shows, since cells may be blank or hold spaces. */
export function cutter(rule: string): (text: string) => string[] {
  const starts = [...rule.matchAll(/-+/g)].map(({ index }) => index);
  return (text) => starts.map((start, i) => text.slice(i === 0 ? 0 : start, starts[i + 1]).trim());
}

export function fixedLayout(table: TableReader, rule: string, name: string): Layout {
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

const FREE_TEXT = /^(jobname|submitline|constraints|(admin|system)?comment|workdir|extra|wckey|std(in|out|err))$/;
const SHAPES: readonly (readonly [key: RegExp, cell: RegExp])[] = [
  [/^jobid(raw)?$/, /^\d/],
  [/^(submit|eligible|start|end)$/, /^(\d{4}-.*|\d{9,}|\d+[/.].*|unknown|none|)$/i],
  [/^(elapsed|timelimit)$/, /^([\d-]+:[\d:.]+|unlimited|partition_limit|invalid|)$/i],
  [
    /^(elapsedraw|timelimitraw|ncpus|nnodes|(alloc|req)(cpus|nodes))$/,
    /^([\d.]+K?|unlimited|partition_limit|invalid|)$/i,
  ],
  [/^state$/, /^[A-Z_]+( by \d+)?$/],
];
const MOST_SURPLUS = 64;

/** sacct's parsable output escapes nothing, so a job's name may hold separators and its command line breaks. */
export function sacctLayout(table: TableReader, { keys }: Header, separator: string, name: string): Layout {
  const free = [...keys.keys()].filter((i) => FREE_TEXT.test(keys[i]));
  const shapes = keys.map((key) => SHAPES.find(([pattern]) => pattern.test(key))?.[1]);
  const fits = (cells: readonly string[]): boolean => shapes.every((shape, i) => shape?.test(cells[i].trim()) ?? true);
  const beginsRow = (cells: readonly string[]): boolean =>
    cells.slice(0, free[0]).every((cell, i) => shapes[i]?.test(cell) ?? true) && cells.length > Math.min(1, free[0]);
  const merged = (cells: readonly string[], at: number, count: number): string[] =>
    cells.toSpliced(at, count + 1, cells.slice(at, at + count + 1).join(separator));

  /** Gives the surplus cells back to one or two columns of free text, so that the others make sense. */
  function realigned(cells: string[]): string[] | undefined {
    const surplus = cells.length - keys.length;
    for (let second = 0; second < Math.min(surplus, MOST_SURPLUS); second++) {
      for (const [i, one] of free.entries()) {
        for (const other of second === 0 ? [one] : free.slice(i + 1)) {
          const mended = merged(merged(cells, one, surplus - second), other, second);
          if (fits(mended)) return mended;
        }
      }
    }
    return undefined;
  }

  let partial: { text: string; lines: number[] } | undefined;
  const dropPartial = (): void => {
    for (const line of partial?.lines ?? []) table.drop("broken line", line);
    partial = undefined;
  };
  return {
    add(text, line) {
      let cells = text.split(separator);
      let first = line;
      if (free.length > 0 && cells.length < keys.length && (partial || text.trim() !== "")) {
        if (partial && (partial.lines.length > MOST_LINES_IN_A_ROW || partial.text.length > 65_536)) dropPartial();
        partial = { text: partial ? `${partial.text}\n${text}` : text, lines: [...(partial?.lines ?? []), line] };
        cells = partial.text.split(separator);
        // What follows a break in the last column belongs to a row that has been read.
        const isRow = partial.lines.length > 1 || beginsRow(cells);
        if (isRow && cells.length < keys.length) return;
        if (!isRow || !(cells.length === keys.length ? fits(cells) : realigned(cells))) return dropPartial();
        [first] = partial.lines;
        partial = undefined;
      }
      dropPartial();
      const row = cells.length > keys.length && free.length > 0 ? realigned(cells) : cells;
      if (row) table.add(trimmed(row), first);
      else table.drop("cells out of line", first);
    },
    finish() {
      if (partial && partial.text.split(separator).length > 2 && /^\d/.test(partial.text))
        throw new InputError(`${name}:${partial.lines[0]}: the last row ends early. Is the file cut off?`);
      if (partial?.text.trim()) dropPartial();
    },
  };
}
