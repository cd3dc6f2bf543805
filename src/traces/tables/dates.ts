// Dates in their usual spellings, as Unix time. One without a zone is read as UTC.
import { Doubt, type Spelling } from "./spelling.js";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME =
  /(?:^|[T\s_,-])\s*(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(Z|(?:UTC|GMT)?\s?[+-]\d\d?(?::?\d\d)?|[A-Z]{3,4})?(?=\s\d{4}$|$)/i;
const ISO = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d$/;

type Day = readonly [year: number, month: number, day: number];

function fullYear(text: string): number {
  return text.length === 4 ? Number(text) : Number(text) + (Number(text) < 70 ? 2000 : 1900);
}

function dayOf(text: string, spelling: Spelling): Day | undefined {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];
  const [, first, mark, second, year] = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(text) ?? [];
  if (year) {
    // Where dates are written with points, the day comes first.
    const [day, month] =
      mark === "." && Number(second) <= 12
        ? [Number(first), Number(second)]
        : spelling.dayAndMonth(Number(first), Number(second));
    return [fullYear(year), month, day];
  }
  const words = text.toLowerCase().replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)/g, "");
  const [names, numbers] = [words.match(/[a-z]+/g) ?? [], words.match(/\d+/g) ?? []];
  const month = MONTHS.findIndex((name) => names.length === 1 && names[0].length >= 3 && name.startsWith(names[0]));
  if (month < 0 || numbers.length !== 2) return undefined;
  const [day, named] = numbers[0].length === 4 ? [numbers[1], numbers[0]] : numbers;
  return [fullYear(named), month + 1, Number(day)];
}

function offsetOf(zone: string): number {
  const [, sign, hours, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  if (sign) return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 0;
  throw new Doubt("whose time zone is only an abbreviation. Write an offset such as +01:00, or no zone.", false);
}

function unixTime([year, month, day]: Day, hour: number, minute: number, second: number): number | undefined {
  const midnight = Date.UTC(year, month - 1, day);
  const isDay = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || midnight < Date.UTC(year, month, 1));
  const seconds = hour * 3600 + minute * 60 + second;
  return isDay && minute < 60 && second <= 60 && seconds <= 86_400 ? midnight / 1000 + seconds : undefined;
}

/** A date in Unix seconds, or undefined if the text is no date. */
export function dateSeconds(text: string, spelling: Spelling): number | undefined {
  if (ISO.test(text)) {
    const pair = (at: number): number => 10 * text.charCodeAt(at) + text.charCodeAt(at + 1) - 11 * 48;
    spelling.checkZone(false);
    return unixTime([100 * pair(0) + pair(2), pair(5), pair(8)], pair(11), pair(14), pair(17));
  }
  const [time = "", hour = 0, minute = 0, second = 0, fraction = 0, half, zone] = TIME.exec(text) ?? [];
  const day = dayOf(text.replace(time, "").replace(/,? *$/, ""), spelling);
  if (!day || (half && Number(hour) > 12)) return undefined;
  if (time) spelling.checkZone(zone !== undefined);
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const local = unixTime(day, hours, Number(minute), Number(second));
  return local === undefined ? undefined : local - (zone ? offsetOf(zone) : 0) + Number(`0.${fraction}`);
}
