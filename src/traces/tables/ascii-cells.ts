// The cells that sacct writes most, read from printable ASCII four bytes at a time and without making strings. So there
// must be three bytes to spare after the text. Each reader gives NaN for a cell of any other form.

const ZERO = 48;
const COLON = 58;
const DASH = 45;
const MOST_DIGITS = 15;
/** Times a byte, this gives a word that has it in each of its four places. */
const EACH = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
const DECODER = new TextDecoder();

/** The place of the next separator, or of the next byte that is not printable. */
export function endOfCell(text: DataView, from: number, separator: number): number {
  const separators = Math.imul(separator, EACH);
  for (let at = from; ; at += 4) {
    const word = text.getInt32(at, true);
    const apart = word ^ separators;
    // A byte's high bit is set if it is the separator, below a space, or above a tilde. Carries only reach later bytes.
    const stops = (((apart - EACH) & ~apart) | (word - 0x20202020) | (word + EACH) | word) & HIGH_BITS;
    if (stops !== 0) return at + ((31 - Math.clz32(stops & -stops)) >> 3);
  }
}

export function wholeNumber(text: DataView, from: number, to: number): number {
  if (from === to || to - from > MOST_DIGITS) return NaN;
  let value = 0;
  let at = from;
  for (; at + 4 <= to; at += 4) {
    const digits = text.getInt32(at, true) ^ 0x30303030;
    if ((((digits + 0x76767676) | digits) & HIGH_BITS) !== 0) return NaN;
    const pairs = Math.imul(digits, 10) + (digits >> 8);
    value = 10_000 * value + (100 * (pairs & 255) + ((pairs >> 16) & 255));
  }
  for (; at < to; at++) {
    const digit = text.getUint8(at) ^ ZERO;
    if (digit > 9) return NaN;
    value = 10 * value + digit;
  }
  return value;
}

/** `HH:MM:SS` within a day, as the last eight bytes before `to`. */
function timeOfDay(text: DataView, to: number): number {
  // These turn each digit into its value, and each colon into 0.
  const first = text.getInt32(to - 8, true) ^ (0x30003030 | (COLON << 16));
  const second = text.getInt32(to - 4, true) ^ (0x30300030 | (COLON << 8));
  // The sums set a high bit for a colon that is none, a digit above 9, or tens of minutes or seconds above 5.
  if ((((first + 0x7a7f7676) | (second + 0x767a7f76)) & HIGH_BITS) !== 0) return NaN;
  const hours = 10 * (first & 15) + ((first >> 8) & 15);
  const minutes = 10 * (first >> 24) + (second & 15);
  const seconds = 10 * ((second >> 16) & 15) + (second >> 24);
  return hours < 24 ? 3600 * hours + 60 * minutes + seconds : NaN;
}

/** `HH:MM:SS` or `D-HH:MM:SS`. */
export function clockSpan(text: DataView, from: number, to: number): number {
  if (to - from === 8) return timeOfDay(text, to);
  return to - from > 9 && text.getUint8(to - 9) === DASH
    ? 86_400 * wholeNumber(text, from, to - 9) + timeOfDay(text, to)
    : NaN;
}

/** Reads `YYYY-MM-DDTHH:MM:SS`, with a T or a space. `midnights` gives the Unix time of a date. */
export class IsoTimes {
  /** The three words of the last date, which is mostly the next one too. */
  private year = 0;
  private month = 0;
  private day = 0;
  private midnight = NaN;

  constructor(private readonly midnights: CellCache) {}

  read(text: DataView, from: number, to: number): number {
    const year = text.getInt32(from, true);
    const month = text.getInt32(from + 4, true);
    const day = text.getInt32(from + 7, true);
    if (day !== this.day || month !== this.month || year !== this.year) {
      const mark = text.getUint8(from + 10);
      if ((mark !== 84 && mark !== 32) || text.getUint8(from + 4) !== DASH) return NaN;
      this.year = year;
      this.month = month;
      this.day = day;
      this.midnight = this.midnights.get(text, from, from + 10);
    }
    return this.midnight + timeOfDay(text, to);
  }
}

const [FIRST_SLOTS, MOST_SLOTS] = [1 << 6, 1 << 18];
/** There is room for the longest line. */
const POOL_WORDS = 1 << 19;

/** The next four bytes, with zeros for those from `to` on. */
function wordAt(text: DataView, at: number, to: number): number {
  const word = text.getInt32(at, true);
  return to - at >= 4 ? word : word & ((1 << (8 * (to - at))) - 1);
}

/** Remembers the number that was made of each text of a column. When it is full, it starts afresh with more room. */
export class CellCache {
  /** An open hash table of places in the pool. It is at most a quarter full. */
  private slots = new Int32Array(FIRST_SLOTS);
  /** For each text, from an even place on: its value in two words, its length, and its own words. */
  private readonly pool = new Int32Array(POOL_WORDS);
  private readonly values = new Float64Array(this.pool.buffer);
  private texts = 0;
  private poolEnd = 2;

  constructor(private readonly make: (text: string) => number) {}

  get(text: DataView, from: number, to: number): number {
    const { slots, pool } = this;
    const mask = slots.length - 1;
    let hash = 0;
    for (let at = from; at < to; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ wordAt(text, at, to), 0x9e3779b1);
    let slot = hash >>> Math.clz32(mask);
    for (let place = slots[slot]; place !== 0; place = slots[slot]) {
      if (pool[place + 2] === to - from) {
        let at = from;
        for (let word = place + 3; at < to && pool[word] === wordAt(text, at, to); word++) at += 4;
        if (at >= to) return this.values[place >> 1];
      }
      slot = (slot + 1) & mask;
    }
    return this.add(text, from, to, slot);
  }

  private add(text: DataView, from: number, to: number, slot: number): number {
    const { slots, pool, poolEnd: place } = this;
    const words = 4 + 2 * Math.ceil((to - from) / 8);
    if (4 * this.texts >= slots.length || place + words > POOL_WORDS) {
      this.slots = new Int32Array(Math.min(2 * slots.length, MOST_SLOTS));
      [this.texts, this.poolEnd] = [0, 2];
      return this.get(text, from, to);
    }
    const value = this.make(DECODER.decode(new Uint8Array(text.buffer, text.byteOffset + from, to - from)));
    slots[slot] = place;
    this.values[place >> 1] = value;
    pool[place + 2] = to - from;
    for (let at = from, word = place + 3; at < to; at += 4) pool[word++] = wordAt(text, at, to);
    this.texts++;
    this.poolEnd += words;
    return value;
  }
}
