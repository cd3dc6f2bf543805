/** A fast 64-bit fingerprint, to tell inputs apart. It is no defence against forgery. */
export class Fingerprint {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  addWords(words: ArrayLike<number>): this {
    let { low, high } = this;
    for (let i = 0; i < words.length; i++) {
      const word = words[i] as number;
      low = Math.imul(low ^ word, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high ^ word, 0x85ebca77) + low;
      high ^= high >>> 13;
    }
    this.low = low ^ words.length;
    this.high = high;
    return this;
  }

  addColumn(column: Float64Array | Int32Array): this {
    return this.addWords(new Int32Array(column.buffer, column.byteOffset, column.byteLength / 4));
  }

  addText(text: string): this {
    const codes = new Uint16Array(text.length);
    for (let i = 0; i < text.length; i++) codes[i] = text.charCodeAt(i);
    return this.addWords(codes);
  }

  toString(): string {
    return [this.high, this.low].map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

/** The fingerprint of plain data, in which infinities count too. */
export function fingerprint(data: unknown): string {
  const text = JSON.stringify(data, (_, value) => (value === Infinity || value === -Infinity ? `${value}` : value));
  return new Fingerprint().addText(text).addWords([0, 0]).toString();
}
