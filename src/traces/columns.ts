// Columns that grow as a log is read.

/** Whole numbers take half the room. A missing value is `MISSING`, as in SWF. */
export type Numbers = Int32Array | Float64Array;
export const MISSING = -1;

/** A column of texts. Code 0 is the empty text, which means unknown. */
export interface Category {
  codes: Int32Array;
  names: readonly string[];
  /** Other ways to say a name, as where the header of SWF explains its numbers. */
  aliases?: ReadonlyMap<string, string>;
}

/** Returns false at a value that does not fit. */
function copyWhole(block: Float64Array, first: number, step: number, end: number, to: Int32Array, at: number): boolean {
  for (let i = first, j = at; i < end; i += step) {
    const whole = block[i] | 0;
    if (whole !== block[i]) return false;
    to[j++] = whole;
  }
  return true;
}

function copy(block: Float64Array, first: number, step: number, end: number, to: Float64Array, at: number): void {
  for (let i = first, j = at; i < end; i += step) to[j++] = block[i];
}

const PENDING_VALUES = 256;

export class NumberColumn {
  /** The values, or undefined for as long as every one is missing. */
  private values?: Numbers;
  private stored = 0;
  /** Values that were pushed wait here, since storing many at once is quicker. */
  private readonly pending = new Float64Array(PENDING_VALUES);
  private pendingCount = 0;

  get length(): number {
    return this.stored + this.pendingCount;
  }

  push(value: number): void {
    this.pending[this.pendingCount++] = value;
    if (this.pendingCount === PENDING_VALUES) this.storePending();
  }

  /** Appends one column of a block that is laid out row by row. A column is filled either by this or by `push`. */
  append(block: Float64Array, column: number, width: number, rows: number): void {
    const end = rows * width;
    let first = column;
    if (this.values === undefined) while (first < end && block[first] === MISSING) first += width;
    if (first < end) {
      const values = this.makeRoom(rows, 0);
      const fits = values instanceof Int32Array && copyWhole(block, column, width, end, values, this.stored);
      if (!fits) copy(block, column, width, end, this.makeRoom(rows, 0.5) as Float64Array, this.stored);
    }
    this.stored += rows;
  }

  /** The column, or undefined if no row has a value. */
  finish(): Numbers | undefined {
    this.storePending();
    return this.values?.subarray(0, this.stored);
  }

  finishFilled(): Numbers {
    return this.finish() ?? new Int32Array(this.stored).fill(MISSING);
  }

  private storePending(): void {
    this.append(this.pending, 0, 1, this.pendingCount);
    this.pendingCount = 0;
  }

  /** Makes room for so many more values, of which this one needs the widest type. */
  private makeRoom(count: number, value: number): Numbers {
    const { values, stored: length } = this;
    const wasWide = values instanceof Float64Array;
    const isWide = wasWide || (value | 0) !== value;
    if (values !== undefined && isWide === wasWide && length + count <= values.length) return values;
    // Room that is never written costs nothing, and every move costs a copy.
    const needed = length + count;
    const room = new (isWide ? Float64Array : Int32Array)(needed * (needed < 1_000_000 ? 16 : 2));
    if (values === undefined) room.fill(MISSING, 0, length);
    else room.set(values.subarray(0, length));
    this.values = room;
    return room;
  }
}

/** A map cannot hold many more. Past this, a name that comes again counts as a new one. */
const MOST_LOOKED_UP = 16_000_000;

export class CategoryColumn {
  private readonly codes = new NumberColumn();
  private readonly names = [""];
  private readonly known = new Map([["", 0]]);
  private last = 0;

  /** The code of a name. A new name takes the next one. */
  codeOf(text: string): number {
    if (text !== this.names[this.last]) {
      this.last = this.known.get(text) ?? this.names.length;
      if (this.last === this.names.length) {
        // A slice of a string keeps the whole string alive, and joining makes a copy.
        const copy = ` ${text}`.slice(1);
        if (this.known.size < MOST_LOOKED_UP) this.known.set(copy, this.last);
        this.names.push(copy);
      }
    }
    return this.last;
  }

  push(code: number): void {
    this.codes.push(code === 0 ? MISSING : code);
  }

  /** The column, or undefined if no row has a value. */
  finish(): Category | undefined {
    const codes = this.codes.finish() as Int32Array | undefined;
    if (codes === undefined) return undefined;
    for (let i = 0; i < codes.length; i++) if (codes[i] === MISSING) codes[i] = 0;
    return { codes, names: this.names };
  }
}

/** Texts that are seldom needed, kept outside the heap: each part is a list in JSON. */
export interface PackedTexts {
  parts: Uint8Array[];
}

export function unpacked({ parts }: PackedTexts): string[] {
  const decoder = new TextDecoder();
  const texts: string[] = [];
  for (const part of parts) for (const text of JSON.parse(decoder.decode(part))) texts.push(text);
  return texts;
}

/** Codes the values from `first` on, as long as the table knows them, and returns where it stopped. */
function codeKnown(values: Numbers, codes: Int32Array, table: Int32Array, first: number): number {
  let i = first;
  for (; i < values.length; i++) {
    const code = table[values[i] + 1];
    if (!(code >= 0)) break;
    codes[i] = code;
  }
  return i;
}

/** Reads numbers as names. It uses up the column. */
export function categoryOf(values: Numbers | undefined, aliases?: Category["aliases"]): Category | undefined {
  if (values === undefined) return undefined;
  const codes = values instanceof Int32Array ? values : new Int32Array(values.length);
  const names = [""];
  const known = new Map([[MISSING, 0]]);
  /** The codes of small values, from `MISSING` on. */
  const table = new Int32Array(16_384).fill(-1);
  for (let i = 0; i < values.length; i = codeKnown(values, codes, table, i + 1)) {
    const value = values[i];
    const code = known.get(value) ?? names.push(`${value}`) - 1;
    if (code === known.size && code < MOST_LOOKED_UP) known.set(value, code);
    table[value + 1] = code;
    codes[i] = code;
  }
  return { codes, names, aliases };
}
