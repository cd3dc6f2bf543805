// A log that went through `grep --color=always`, or was captured from a terminal, holds codes such as ESC [ 1 ; 31 m.
import { type Bytes, joined } from "../base/bytes.js";

const [ESCAPE, BRACKET, ZERO, SEMICOLON, COLOUR, ERASE] = new TextEncoder().encode("\x1b[0;mK");
const LONGEST_CODE = 64;

/** The bytes without whole codes, and apart from them the start of a code that the next chunk may end. */
function stripped(chunk: Uint8Array): [plain: Uint8Array, unfinished: Uint8Array] {
  const kept = new Uint8Array(chunk.length);
  let [length, ofCode] = [0, 0];
  for (const byte of chunk) {
    if (ofCode > 1 && (byte === COLOUR || byte === ERASE)) length -= ofCode;
    else kept[length++] = byte;
    const goesOn = ofCode === 1 ? byte === BRACKET : ofCode > 1 && byte >= ZERO && byte <= SEMICOLON;
    ofCode = byte === ESCAPE ? 1 : goesOn && ofCode < LONGEST_CODE ? ofCode + 1 : 0;
  }
  return [kept.subarray(0, length - ofCode), kept.subarray(length - ofCode, length)];
}

export async function* withoutColours(bytes: Bytes): Bytes {
  let unfinished: Uint8Array = new Uint8Array(0);
  for await (let chunk of bytes) {
    if (unfinished.length > 0 || chunk.includes(ESCAPE)) [chunk, unfinished] = stripped(joined([unfinished, chunk]));
    yield chunk;
  }
  if (unfinished.length > 0) yield unfinished;
}
