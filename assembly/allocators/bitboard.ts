import { Column } from "../base/memory";

/** A long row of bits. Zeros follow it, so a read may run past its end by its own length. */
@final
export class Bitboard {
  readonly wordCount: i32;
  readonly words: Column<u64>;

  constructor(readonly length: i32) {
    this.wordCount = (length + 63) >> 6;
    this.words = Column.of<u64>(2 * ((length + 63) >> 6) + 4);
  }

  @inline has(bit: i32): bool {
    return bit >= 0 && ((this.words[bit >> 6] >> <u64>bit) & 1) !== 0;
  }

  /** Inverts `count` bits from `first` on. */
  @inline flip(first: i32, count: i32): void {
    const words = this.words;
    for (let bit = first, left = count; left > 0; left -= 64, bit += 64) {
      const run = u64.MAX_VALUE >> <u64>(64 - min(left, 64));
      words[bit >> 6] ^= run << (<u64>bit);
      words[(bit >> 6) + 1] ^= (run >> 1) >> <u64>~bit;
    }
  }

  /** Inverts the bits of `pattern`, moved on by `distance`. Those must all lie within the board. */
  @inline flipShifted(pattern: Bitboard, distance: i32): void {
    const from = pattern.words;
    const to = this.words;
    const count = this.wordCount;
    let before: u64 = 0;
    for (let i = 0; i < count; i++) {
      const word = from[i];
      to[i + (distance >> 6)] ^= (word << (<u64>distance)) | ((before >> 1) >> <u64>~distance);
      before = word;
    }
  }

  /** The first set bit from `from` on, or -1. */
  @inline next(from: i32): i32 {
    let index = from >> 6;
    let word = this.words[index] & (u64.MAX_VALUE << (<u64>from));
    while (word === 0 && index < this.wordCount) word = this.words[++index];
    return word === 0 ? -1 : (index << 6) + <i32>ctz(word);
  }

  /** How many set bits follow one another from `from` on. */
  runLength(from: i32): i32 {
    let index = from >> 6;
    let gaps = ~this.words[index] & (u64.MAX_VALUE << (<u64>from));
    while (gaps === 0) gaps = ~this.words[++index];
    return (index << 6) + <i32>ctz(gaps) - from;
  }

  /** Becomes the bits of `source` that also have a bit set `distance` further on. It may be itself. */
  @inline keepPairs(source: Bitboard, distance: i32): void {
    const from = source.words;
    const to = this.words;
    const count = this.wordCount;
    const skip = distance >> 6;
    let low = from[skip];
    for (let i = 0; i < count; i++) {
      const high = from[i + skip + 1];
      to[i] = from[i] & ((low >> <u64>distance) | ((high << 1) << (<u64>~distance)));
      low = high;
    }
  }
}
