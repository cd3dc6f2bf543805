// A column of texts that grows as a log is read, outside the heap.
import type { PackedTexts } from "./columns.js";

const PART_BYTES = 65_536;
const QUOTE = 34;
const COMMA = 44;
const BACKSLASH = 92;
const [OPEN_LIST, CLOSE_LIST] = [91, 93];

export class TextColumn {
  private readonly parts: Uint8Array[] = [];
  /** The part that is being written: a comma and then a string of JSON for each text. */
  private part = new Uint8Array(256);
  private length = 0;
  private hasText = false;

  push(text: string): void {
    this.hasText ||= text !== "";
    const json = JSON.stringify(text);
    const part = this.withRoom(3 * json.length + 1);
    let at = this.length;
    part[at++] = COMMA;
    let letter = 0;
    for (; letter < json.length && json.charCodeAt(letter) < 128; letter++) part[at++] = json.charCodeAt(letter);
    if (letter < json.length) at += new TextEncoder().encodeInto(json.slice(letter), part.subarray(at)).written;
    this.length = at;
  }

  /** Takes a text of printable ASCII without making a string of it. */
  pushAscii(bytes: Uint8Array, from: number, to: number): void {
    this.hasText ||= to > from;
    const part = this.withRoom(2 * (to - from) + 3);
    let at = this.length;
    part[at++] = COMMA;
    part[at++] = QUOTE;
    for (let i = from; i < to; i++) {
      const byte = bytes[i];
      if (byte === QUOTE || byte === BACKSLASH) part[at++] = BACKSLASH;
      part[at++] = byte;
    }
    part[at++] = QUOTE;
    this.length = at;
  }

  /** The column, or undefined if no row has a value. */
  finish(): PackedTexts | undefined {
    this.pack();
    return this.hasText ? { parts: this.parts } : undefined;
  }

  private withRoom(bytes: number): Uint8Array {
    if (this.length + bytes >= this.part.length) {
      this.pack();
      const size = Math.max(bytes + 1, Math.min(PART_BYTES, 2 * this.part.length));
      if (size !== this.part.length) this.part = new Uint8Array(size);
    }
    return this.part;
  }

  private pack(): void {
    if (this.length === 0) return;
    this.part[0] = OPEN_LIST;
    this.part[this.length] = CLOSE_LIST;
    this.parts.push(this.part.slice(0, this.length + 1));
    this.length = 0;
  }
}
