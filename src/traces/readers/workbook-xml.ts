// The XML of a workbook's parts, read as a stream of tags.
import { Parser } from "saxen";
import { utf16Of } from "../../base/text.js";

/** A workbook that is past a limit. Any other error means that it is damaged. */
export class TooLarge extends Error {}

const PIECE_BYTES = 262_144;
/** No text or nesting of a real workbook comes near these. */
const [MOST_LETTERS, MOST_DEPTH] = [1_048_576, 100];

export type Attributes = (name: string) => string | undefined;

interface Visitor {
  open?(tag: string, attribute: Attributes): void;
  /** `text` is what came since the last tag. Returning true ends the reading. */
  close?(tag: string, text: string): unknown;
}

const withoutPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

export function visit(xml: Uint8Array, visitor: Visitor): void {
  const parser = new Parser();
  let [text, depth, untagged, isDone] = ["", 0, 0, false];
  parser.on("openTag", (name, attributes, decode) => {
    [text, untagged] = ["", 0];
    if (++depth > MOST_DEPTH) throw new TooLarge();
    visitor.open?.(withoutPrefix(name), (wanted) => {
      const all = attributes();
      const value = all[wanted === "r:id" ? (Object.keys(all).find((key) => key.endsWith(":id")) ?? "") : wanted];
      return value && decode(value);
    });
  });
  parser.on("closeTag", (name) => {
    depth--;
    isDone ||= visitor.close?.(withoutPrefix(name), text) === true;
    text = "";
  });
  parser.on("text", (piece, decode) => {
    text += decode(piece);
  });
  parser.on("cdata", (piece) => {
    text += piece;
  });
  const decoder = new TextDecoder(utf16Of(xml));
  for (let at = 0; at < xml.length && !isDone; at += PIECE_BYTES) {
    if (untagged > MOST_LETTERS) throw new TooLarge();
    untagged += PIECE_BYTES;
    parser.write(decoder.decode(xml.subarray(at, at + PIECE_BYTES), { stream: true }));
  }
  if (!isDone) parser.end();
}

/** Gathers the runs of a text, without the guides to pronunciation that Japanese workbooks add. */
export class RichText {
  private text = "";
  private isGuide = false;

  open(tag: string): void {
    this.isGuide ||= tag === "rPh";
  }

  close(tag: string, text: string): void {
    if (tag === "rPh") this.isGuide = false;
    else if (tag === "t" && !this.isGuide) this.text += text;
    if (this.text.length > MOST_LETTERS) throw new TooLarge();
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return unescaped(text);
  }
}

/** A workbook writes a control character as in `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16))).trim();
}
