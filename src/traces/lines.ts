import type { Bytes } from "../base/bytes.js";
import { joined } from "../base/bytes.js";
import { InputError } from "../base/errors.js";
import { limits } from "../base/limits.js";
import { LF } from "./bytes.js";
import type { LogSource } from "./log.js";

/** The size of a piece is well under the longest line, so that only a line that spans pieces can be too long. */
const PIECE_BYTES = 262_144;

/** Hands over whole lines, each with its LF, in blocks. `take` is told the number of the first, and returns that of the next. */
export async function forEachBlock(
  bytes: Bytes,
  name: string,
  take: (block: Uint8Array, line: number) => number,
): Promise<void> {
  let pending: Uint8Array[] = [];
  let pendingBytes = 0;
  let line = 1;
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      const [first, last] = [piece.indexOf(LF), piece.lastIndexOf(LF)];
      pendingBytes += first < 0 ? piece.length : first;
      if (pendingBytes > limits.traceLineBytes)
        throw new InputError(`${name}:${line}: a line may have at most 1 MB. Is this a log?`);
      if (first < 0) {
        pending.push(piece);
        continue;
      }
      line = take(joined([...pending, piece.subarray(0, first + 1)]), line);
      // A view of Node's Buffer is made a plain array, so that readers see one kind.
      line = take(new Uint8Array(piece.buffer, piece.byteOffset + first + 1, last - first), line);
      pending = [piece.subarray(last + 1)];
      pendingBytes = pending[0].length;
    }
  }
  if (pendingBytes > 0) take(joined([...pending, Uint8Array.of(LF)]), line);
}

/** Calls `take` with each line of a block, without its ending, and returns the number of the next. */
export function takeLines(block: string, first: number, take: (text: string, line: number) => void): number {
  const lines = block.split("\n");
  for (let i = 0; i < lines.length - 1; i++) {
    let text = lines[i];
    while (text.endsWith("\r")) text = text.slice(0, -1);
    take(text, first + i);
  }
  return first + lines.length - 1;
}

/** Calls `take` with each line, without its ending, and its number from 1. */
export function forEachLine(
  bytes: Bytes,
  { name, decode }: LogSource,
  take: (text: string, line: number) => void,
): Promise<void> {
  return forEachBlock(bytes, name, (block, first) => takeLines(decode(block), first, take));
}
