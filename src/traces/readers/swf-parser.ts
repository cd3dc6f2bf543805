// The lines of SWF, read from bytes without making strings.

import { InputError, quote } from "../../base/errors.js";
import type { Decode } from "../../base/text.js";
import { parseNumber } from "../../settings/check.js";
import { NumberColumn } from "../columns.js";
import { checkJobCount } from "../log.js";

export const SWF_FIELDS = [
  "id",
  "submit",
  "wait",
  "runtime",
  "allocated",
  "cpuTime",
  "memory",
  "size",
  "estimate",
  "requestedMemory",
  "status",
  "user",
  "group",
  "executable",
  "queue",
  "partition",
  "precedingJob",
  "thinkTime",
] as const;
export type SwfField = (typeof SWF_FIELDS)[number];

const FIELDS = 18;
/** A row of a batch holds the fields and then the line's number. */
const WIDTH = 19;
const BATCH_ROWS = 128;
const MOST_ALIASES = 10_000;
const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const HASH = 35;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const SEMICOLON = 59;
/** So many fit in 32 bits. */
const SMALL_DIGITS = 9;
/** Keeps a longer number, which is then read again, from turning the loop to floating point. */
const NO_OVERFLOW = 0x7ffffff;
/** While the digits and the power of ten are both exact, their quotient is rounded just as the decimal is. */
const LARGEST_EXACT_SCALE = 1e22;

interface Cursor {
  /** The start of the next line, and its number. */
  at: number;
  line: number;
  /** How many the batch holds. */
  rows: number;
}

/**
 * Reads lines for as long as they are 18 small whole numbers, which nearly all are, and the batch has room.
 * It is small and makes no calls, since compiling more would take as long as reading a large log.
 */
function readPlainLines(bytes: Uint8Array, batch: Float64Array, cursor: Cursor): void {
  let { at } = cursor;
  let to = cursor.rows * WIDTH;
  let rowEnd = to + FIELDS;
  while (at < bytes.length) {
    let byte = bytes[at];
    while (byte === SPACE || byte === TAB) byte = bytes[++at];
    const isNegative = byte === MINUS;
    if (isNegative) byte = bytes[++at];
    const first = at;
    let value = 0;
    for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) value = 10 * (value & NO_OVERFLOW) + byte - ZERO;
    if (at === first || at - first > SMALL_DIGITS || byte > SPACE) return;
    batch[to++] = isNegative ? (0 - value) | 0 : value;
    if (to !== rowEnd) continue;
    while (byte === SPACE || byte === CR) byte = bytes[++at];
    if (byte !== LF) return;
    batch[to++] = cursor.line++;
    rowEnd = to + FIELDS;
    cursor.at = ++at;
    if (++cursor.rows === BATCH_ROWS) return;
  }
}

export class SwfParser {
  /** The numbers that the header gives, by their labels in lower case. */
  readonly header = new Map<string, number>();
  /** The numbers of queues and partitions, by the names that the header gives them. */
  readonly aliases = { queue: new Map<string, string>(), partition: new Map<string, string>() };
  readonly columns = Array.from({ length: WIDTH }, () => new NumberColumn());
  /** Whether lines go on after the last field, as those of some converters do. The first job decides. */
  hasTails?: boolean;
  private readonly batch = new Float64Array(WIDTH * BATCH_ROWS);
  private readonly cursor: Cursor = { at: 0, line: 1, rows: 0 };

  constructor(
    private readonly name: string,
    private readonly decode: Decode,
  ) {}

  /** Takes whole lines, and returns the number of the next. */
  parse(bytes: Uint8Array): number {
    const { cursor } = this;
    for (cursor.at = 0; cursor.at < bytes.length; ) {
      if (this.hasTails === false) readPlainLines(bytes, this.batch, cursor);
      if (cursor.rows === BATCH_ROWS) this.flush();
      else if (cursor.at < bytes.length) this.readAnyLine(bytes);
    }
    return cursor.line;
  }

  flush(): void {
    for (let i = 0; i < WIDTH; i++) this.columns[i].append(this.batch, i, WIDTH, this.cursor.rows);
    this.cursor.rows = 0;
    checkJobCount(this.columns[0].length, this.name);
  }

  private readAnyLine(bytes: Uint8Array): void {
    const { cursor, batch } = this;
    const row = cursor.rows * WIDTH;
    let { at } = cursor;
    let field = 0;
    let hasMore = true;
    for (; ; field++) {
      while (bytes[at] <= SPACE && bytes[at] !== LF) at++;
      hasMore = bytes[at] !== LF && bytes[at] !== SEMICOLON && bytes[at] !== HASH;
      if (!hasMore || field === FIELDS) break;
      const start = at;
      while (bytes[at] > SPACE) at++;
      batch[row + field] = this.numberAt(bytes, start, at, field);
    }
    const end = bytes[at] === LF ? at : bytes.indexOf(LF, at);
    if (field > 0) {
      this.hasTails ??= hasMore;
      if (field < FIELDS || (hasMore && !this.hasTails)) throw this.wrongCount(field);
      batch[row + FIELDS] = cursor.line;
      cursor.rows++;
    } else if (end > at) this.readComment(bytes.subarray(at, Math.min(end, at + 200)));
    cursor.at = end + 1;
    cursor.line++;
    if (cursor.rows === BATCH_ROWS) this.flush();
  }

  private numberAt(bytes: Uint8Array, from: number, end: number, field: number): number {
    const first = bytes[from] === MINUS ? from + 1 : from;
    let at = first;
    let value = 0;
    let scale = 1;
    for (; (bytes[at] - ZERO) >>> 0 < 10; at++) value = 10 * value + (bytes[at] - ZERO);
    if (bytes[at] === POINT && at > first)
      for (at++; (bytes[at] - ZERO) >>> 0 < 10; at++, scale *= 10) value = 10 * value + (bytes[at] - ZERO);
    const isDecimal = at === end && at > first;
    if (isDecimal && value <= Number.MAX_SAFE_INTEGER && scale <= LARGEST_EXACT_SCALE)
      return (first > from ? 0 - value : value) / scale;

    const letters = bytes.subarray(from, Math.min(end, from + 400));
    const text: string = Reflect.apply(String.fromCharCode, null, letters);
    const number = isDecimal ? Number(text) : parseNumber(text);
    if (Number.isFinite(number) && letters.length === end - from) return number;
    throw new InputError(
      `${this.name}:${this.cursor.line}: field ${field + 1} (${SWF_FIELDS[field]}) is ${quote(this.decode(letters))}, which is not a number. SWF has decimal points, and -1 where a value is missing.`,
    );
  }

  private wrongCount(fields: number): InputError {
    const [found, cause] = fields < FIELDS ? [`only ${fields}`, "Is the file cut off?"] : ["more", "Are two joined?"];
    return new InputError(
      `${this.name}:${this.cursor.line}: a line of SWF has ${FIELDS} fields, and this one has ${found}. ${cause} Mend or remove the line.`,
    );
  }

  private readComment(bytes: Uint8Array): void {
    const pattern = /^.\s*(MaxProcs|MaxNodes|UnixStartTime)\s*:\s*(\d+(?:,\d{3}\b)*)/i;
    const text = this.decode(bytes);
    const [, kind, number, name] = /^.\s*(Queue|Partition):\s*(\d+)\s+(\S.*)/.exec(text) ?? [];
    const aliases = kind === "Queue" ? this.aliases.queue : this.aliases.partition;
    if (kind && aliases.size < MOST_ALIASES) aliases.set(name.trim(), number);
    const [, label, value] = pattern.exec(text) ?? [];
    if (label && !this.header.has(label.toLowerCase()))
      this.header.set(label.toLowerCase(), Number(value.replaceAll(",", "")));
  }
}
