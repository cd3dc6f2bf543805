// The value of one cell. A missing one is NaN; one that cannot be read is a `Doubt`.
import { dateSeconds } from "./dates.js";
import { clockSeconds, DAY, inSeconds, wordedSeconds } from "./durations.js";
import type { Column } from "./header.js";
import { Doubt, type Spelling } from "./spelling.js";

const ABSENT =
  /^(|[-–—?]|n\/?a|#n\/a|nan|nat|<na>|null|\\n|none|unknown|unlimited|infinite|invalid|partition(_limit|_?\w*\+))$/i;
/** The day from which spreadsheets count, in days before 1970. */
export const SPREADSHEET_EPOCH = 25_569;

export type CellReader = (text: string, column: Column, spelling: Spelling) => number;

function reader(what: string, read: (...args: Parameters<CellReader>) => number | undefined): CellReader {
  return (typed, column, spelling) => {
    const text = /[^ -~]/.test(typed) ? typed.normalize("NFKC") : typed;
    const value = text.length > 400 ? undefined : read(text, column, spelling);
    if (value !== undefined && Number.isFinite(value)) return value;
    if (ABSENT.test(text)) return NaN;
    throw new Doubt(`which is not ${what}. Mend the cell, or empty it.`, false);
  };
}

export const readInstant = reader("a date or a number of seconds", (text, { unit }, spelling) => {
  const number = text.includes(":") || /^\d\d?\.\d\d?\.\d+$/.test(text) ? undefined : spelling.number(text);
  if (number === undefined) return dateSeconds(text, spelling) ?? spanOf(text, unit, spelling);
  const isSerial = unit === DAY && number > SPREADSHEET_EPOCH;
  return isSerial ? Math.round((number - SPREADSHEET_EPOCH) * DAY) : inSeconds(number, unit);
});

function spanOf(text: string, unit: number | undefined, spelling: Spelling): number | undefined {
  const clock = clockSeconds(text, unit);
  if (clock !== "ambiguous") return clock ?? wordedSeconds(text, spelling);
  throw new Doubt(
    "which may be hours and minutes, or minutes and seconds. Give the unit of the first part, h or min, in workload.units.",
    false,
  );
}

export const readSpan = reader("a span of time", (text, { unit }, spelling) => {
  const number = text.includes(":") ? undefined : spelling.number(text);
  return number === undefined ? spanOf(text, unit, spelling) : inSeconds(number, unit);
});

/** Slurm writes minutes and seconds in two parts, and marks a cell that it cut short with a plus. */
export const readSlurmSpan: CellReader = (text, column, spelling) => {
  const clock = text.includes(":") ? clockSeconds(text.replace(/^(\d+-\d\d:\d\d):?\d?\+$/, "$1"), 60) : undefined;
  return typeof clock === "number" ? clock : readSpan(text, column, spelling);
};

export const readCount = reader("a count", (text, _, spelling) => {
  const number = spelling.number(text);
  if (number !== undefined) return number;
  const [, count, suffix] = /^([\d.,]+) ?(K|cpus?|cores?|procs?|processors?|nodes?)$/i.exec(text) ?? [];
  if (suffix !== "K") return count && suffix !== "k" ? spelling.number(count) : undefined;
  // Slurm abbreviates only multiples of 512, unless it is told to round.
  if (Number(count) > 0 && Number.isInteger(2 * Number(count))) return 1024 * Number(count);
  throw new Doubt("which sacct has rounded. Export the log again with --noconvert, and without --units.", false);
});
