// sacct's parsable output, as it was printed or as another program saved it again.
import { InputError } from "../../base/errors.js";
import { type Layout, MOST_LINES_IN_A_ROW, quotedLayout, type RowSink, splitRow, trimmed } from "./layouts.js";
import { Realigner } from "./realign.js";

const LONGEST_PARTIAL = 65_536;

/** sacct escapes nothing, so a job's name may hold separators and its command line breaks. Other programs add quotes. */
export function sacctLayout(table: RowSink, separator: string, name: string): Layout {
  const width = table.header.keys.length;
  const realigner = new Realigner(table.header, separator);
  const [firstFree] = realigner.free;
  const quoted = quotedLayout(table, separator, name);
  const isCsv = [",", ";", "\t"].includes(separator);
  const beginsRow = (cells: readonly string[]): boolean =>
    realigner.fits(cells.slice(0, firstFree)) && cells.length > Math.min(1, firstFree);

  /** A job's name may begin with a quote too. Between bars, quotes count only if they make the row come out right. */
  function isQuoted(text: string, pieces: readonly string[]): boolean {
    if (!text.includes('"') || !pieces.some((piece) => piece.trimStart().startsWith('"'))) return false;
    const cells = splitRow(text, separator);
    if (!Array.isArray(cells)) return isCsv && cells === "open";
    return isCsv ? cells.length <= width : cells.length === width && (pieces.length > width || !realigner.fits(pieces));
  }

  /** The lines of a row that is not yet whole. */
  let partial: { text: string; lines: number[] } | undefined;
  const dropPartial = (): void => {
    for (const line of partial?.lines ?? []) table.drop("broken line", line);
    partial = undefined;
  };

  function addPart(text: string, line: number): void {
    if (partial && (partial.lines.length > MOST_LINES_IN_A_ROW || partial.text.length > LONGEST_PARTIAL)) dropPartial();
    partial = { text: partial ? `${partial.text}\n${text}` : text, lines: [...(partial?.lines ?? []), line] };
    const pieces = partial.text.split(separator);
    // What follows a break in the last column belongs to a row that has been read.
    const isRow = partial.lines.length > 1 || beginsRow(pieces);
    if (isRow && pieces.length < width) return;
    const cells = isRow ? realigner.realigned(pieces) : undefined;
    if (cells) {
      table.add(trimmed(cells), partial.lines[0]);
      partial = undefined;
    } else dropPartial();
  }

  return {
    add(text, line) {
      const pieces = text.split(separator);
      const isWhole = !quoted.isAtRowEnd() || isQuoted(text, pieces);
      if (!isWhole && firstFree !== undefined && pieces.length < width && (partial || text.trim() !== ""))
        return addPart(text, line);
      dropPartial();
      if (isWhole) return quoted.add(text, line);
      // A spreadsheet may add empty cells to every row.
      const hasSurplus = pieces.length > width && (pieces.slice(width).some(Boolean) || !realigner.fits(pieces));
      const cells = hasSurplus && realigner.isNeeded ? realigner.realigned(pieces) : pieces;
      if (cells) table.add(trimmed(cells), line);
      else table.drop("cells out of line", line);
    },
    isAtRowEnd: () => !partial && quoted.isAtRowEnd(),
    finish() {
      quoted.finish();
      if (partial && partial.text.split(separator).length > 2 && /^\d/.test(partial.text))
        throw new InputError(`${name}:${partial.lines[0]}: the last row ends early. Is the file cut off?`);
      if (partial?.text.trim()) dropPartial();
    },
  };
}
