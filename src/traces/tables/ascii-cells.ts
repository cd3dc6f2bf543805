// The cells that sacct writes most, read from printable ASCII without making strings. Each gives NaN for any other.

const ZERO = 48;
const COLON = 58;
const DASH = 45;
const MOST_DIGITS = 15;
const DECODER = new TextDecoder();

export function wholeNumber(bytes: Uint8Array, from: number, to: number): number {
  if (from === to || to - from > MOST_DIGITS) return NaN;
  let value = 0;
  for (let at = from; at < to; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 > 9) return NaN;
    value = 10 * value + digit;
  }
  return value;
}

/** Two digits, or a number that is too large for any part of a date. */
function pair(bytes: Uint8Array, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? 100 : 10 * tens + ones;
}

/** `HH:MM:SS` within a day, as the last eight bytes before `to`. */
function timeOfDay(bytes: Uint8Array, to: number): number {
  const hours = pair(bytes, to - 8);
  const minutes = pair(bytes, to - 5);
  const seconds = pair(bytes, to - 2);
  const isTime = hours < 24 && minutes < 60 && seconds < 60 && bytes[to - 6] === COLON && bytes[to - 3] === COLON;
  return isTime ? 3600 * hours + 60 * minutes + seconds : NaN;
}

/** `HH:MM:SS` or `D-HH:MM:SS`. */
export function clockSpan(bytes: Uint8Array, from: number, to: number): number {
  if (to - from === 8) return timeOfDay(bytes, to);
  return to - from > 9 && bytes[to - 9] === DASH
    ? 86_400 * wholeNumber(bytes, from, to - 9) + timeOfDay(bytes, to)
    : NaN;
}

const SLOT_BITS = 14;

/** Remembers what was made of the texts that a column has held. Texts that share a slot push each other out. */
export class CellCache<T> {
  private readonly texts: (Uint8Array | undefined)[] = new Array(1 << SLOT_BITS).fill(undefined);
  private readonly values: T[] = new Array(1 << SLOT_BITS).fill(undefined);

  constructor(private readonly make: (text: string) => T) {}

  get(bytes: Uint8Array, from: number, to: number): T {
    let hash = 0;
    for (let at = from; at < to; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
    const text = this.texts[slot];
    if (text !== undefined && text.length === to - from) {
      let same = 0;
      while (same < text.length && text[same] === bytes[from + same]) same++;
      if (same === text.length) return this.values[slot];
    }
    const cell = bytes.slice(from, to);
    this.values[slot] = this.make(DECODER.decode(cell));
    this.texts[slot] = cell;
    return this.values[slot];
  }
}

/** Reads `YYYY-MM-DDTHH:MM:SS`, with a T or a space. `midnightOf` is asked for the Unix time of each new day. */
export class IsoTimes {
  private readonly midnights = new Map<number, number>();
  private lastDay = -1;
  private lastMidnight = NaN;

  constructor(private readonly midnightOf: (date: string) => number) {}

  read(bytes: Uint8Array, from: number, to: number): number {
    const mark = bytes[from + 10];
    if (to - from !== 19 || bytes[from + 4] !== DASH || bytes[from + 7] !== DASH || (mark !== 84 && mark !== 32))
      return NaN;
    const day =
      (pair(bytes, from) << 21) | (pair(bytes, from + 2) << 14) | (pair(bytes, from + 5) << 7) | pair(bytes, from + 8);
    if (day !== this.lastDay) {
      this.lastMidnight = this.midnights.get(day) ?? this.midnightOf(DECODER.decode(bytes.subarray(from, from + 10)));
      // Any two bytes that are no digits make the same number, so only real days are remembered.
      this.lastDay = this.lastMidnight >= 0 ? day : -1;
      if (this.lastMidnight >= 0) this.midnights.set(day, this.lastMidnight);
    }
    return this.lastMidnight + timeOfDay(bytes, to);
  }
}
