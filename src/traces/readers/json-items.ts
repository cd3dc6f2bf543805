// Parsed whole, JSON takes up to twenty times its size in memory. So the long lists of a log are cut into their items,
// and JSON.parse is given one at a time.
import { joined } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { withCommas } from "../../base/limits.js";
import type { LogSource } from "../log.js";

export interface JsonItem {
  /** The list that it is in: one of `LISTS`, or "" for a file that is a list. Undefined for a whole document, whose lists are then empty. */
  list?: string;
  /** Its key, if the list is a mapping. */
  key?: string;
  value: unknown;
  /** About how many values it is made of. */
  values: number;
}

/** The long lists of sacct, qstat and Batsim. */
const LISTS = /"(jobs|Jobs|profiles)"\s*:\s*$/;
const KEY_BYTES = 64;
const MOST_VALUES = 3_000_000;
const MOST_ITEM_BYTES = 100 * 1024 * 1024;
const MOST_DEPTH = 100;
const [LF, QUOTE, COMMA, BACKSLASH] = [10, 34, 44, 92];
/** With this bit set, a square bracket is a curly one. */
const CURLY = 32;
const [OPEN, CLOSE] = [123, 125];

/** The text of one item or document, as it is gathered. */
class Piece {
  parts: Uint8Array[] = [];
  length = 0;
  values = 0;
  constructor(readonly line: number) {}

  /** The name of the long list that begins where this text ends, if one does. */
  listAtEnd(): string | undefined {
    let end = "";
    for (let i = this.parts.length - 1; i >= 0 && end.length < KEY_BYTES; i--)
      end = String.fromCharCode(...this.parts[i].subarray(-KEY_BYTES)) + end;
    return LISTS.exec(end)?.[1];
  }
}

/** Takes one or more documents, as exports that were joined are, or a row on each line. */
export function* jsonItems(chunks: readonly Uint8Array[], { name, decode }: LogSource): Generator<JsonItem> {
  let [line, depth] = [1, 0];
  let [isInString, isEscaped] = [false, false];
  let document = new Piece(line);
  let piece = document;
  let list: { name: string; depth: number; isKeyed: boolean; isEmpty: boolean } | undefined;

  const tooLarge = (): InputError =>
    new InputError(
      `${name}:${piece.line}: one job in JSON may have at most 100 MB and ${withCommas(MOST_VALUES)} values, nested ${MOST_DEPTH} deep. Is this a log? sacct -X leaves out steps.`,
    );
  const gather = (bytes: Uint8Array): void => {
    piece.parts.push(bytes);
    piece.length += bytes.length;
    if (piece.length > MOST_ITEM_BYTES || piece.values > MOST_VALUES) throw tooLarge();
  };
  const textOf = ({ parts }: Piece): string => decode(parts.length === 1 ? parts[0] : joined(parts));
  const parse = (text: string): unknown => {
    try {
      return JSON.parse(text);
    } catch (error) {
      // Engines differ in whether and how they give the place. The lists that were cut out of a document move it too.
      const position = Number(/position (\d+)/.exec(`${error}`)?.[1] ?? text.search(/\S/));
      const at = piece.line + text.slice(0, position).split("\n").length - 1;
      const cause = (error as Error).message.replace(/( in JSON)? at position.*/s, "");
      throw new InputError(`${name}:${at}: this is not valid JSON. Is the file cut off? ${cause}.`);
    }
  };

  for (const bytes of chunks) {
    let from = 0;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF) line++;
      if (isInString) {
        if (isEscaped) isEscaped = false;
        else if (byte === BACKSLASH) isEscaped = true;
        else if (byte === QUOTE) isInString = false;
      } else if (byte === QUOTE) isInString = true;
      else if ((byte | CURLY) === OPEN) {
        piece.values++;
        if (++depth > MOST_DEPTH) throw tooLarge();
        if (list || depth > 2 || (depth === 1 && byte === OPEN)) continue;
        gather(bytes.subarray(from, at));
        const title = depth === 1 ? "" : piece.listAtEnd();
        from = at;
        if (title === undefined) continue;
        gather(bytes.subarray(at, at + 1));
        from = at + 1;
        list = { name: title, depth, isKeyed: byte === OPEN, isEmpty: true };
        piece = new Piece(line);
      } else if (byte === COMMA || (byte | CURLY) === CLOSE) {
        const isClose = byte !== COMMA;
        piece.values++;
        if (list?.depth === depth) {
          gather(bytes.subarray(from, at));
          const text = textOf(piece);
          const { values } = piece;
          if (!(isClose && list.isEmpty && text.trim() === "")) {
            const parsed = parse(list.isKeyed ? `{${text}}` : text);
            const [key, value] = (list.isKeyed && Object.entries(parsed as object)[0]) || [undefined, parsed];
            yield { list: list.name, key, value, values };
          }
          list.isEmpty = false;
          [from, piece, list] = isClose ? [at, document, undefined] : [at + 1, new Piece(line), list];
        }
        if (isClose && --depth <= 0) {
          gather(bytes.subarray(from, at + 1));
          from = at + 1;
          yield { value: parse(textOf(piece)), values: piece.values };
          document = new Piece(line);
          piece = document;
        }
      }
    }
    gather(bytes.subarray(from));
  }
  if (depth > 0)
    throw new InputError(`${name}:${line}: this is not valid JSON, since it ends early. Is the file cut off?`);
  if (textOf(piece).trim() !== "") parse(`${textOf(piece)}?`);
}
