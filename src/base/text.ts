// The one place where the bytes of a user's file become text. Released versions read UTF-8, UTF-16 and
// Windows-1252 unasked, with the first accent anywhere in a stream, and no library does all of that.

/** Decodes the next piece of a file. Called with nothing, it ends the file. */
export type Decode = (bytes?: Uint8Array) => string;

/** UTF-16 is told by a byte-order mark, or without one by the zero bytes of Latin letters. */
export function utf16Of([a, b, c, d]: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if ((a === 0xff && b === 0xfe) || (a > 0 && b === 0 && c > 0 && d === 0)) return "utf-16le";
  return (a === 0xfe && b === 0xff) || (a === 0 && b > 0 && c === 0 && d > 0) ? "utf-16be" : undefined;
}

/** A decoder for one file. With no encoding given, pieces must be whole lines, and the first with an accent decides. */
export function decoderFor(encoding?: string): Decode {
  let decoder = new TextDecoder(encoding);
  let isDecided = encoding !== undefined;
  return function decode(bytes) {
    // Only as a stream does Node 20 tell Windows-1252 from Latin-1 (nodejs/node#60888).
    const text = decoder.decode(bytes, { stream: bytes !== undefined && decoder.encoding !== "utf-8" });
    const accents = isDecided ? "" : text.replace(/\p{ASCII}+/gu, "");
    if (accents === "") return text;
    isDecided = true;
    // Other encodings are seldom valid UTF-8 by chance, so a few stray bytes do not outweigh it.
    if (2 * accents.replaceAll("\ufffd", "").length >= accents.length) return text;
    decoder = new TextDecoder("windows-1252");
    return decode(bytes);
  };
}

export function decodeFile(bytes: Uint8Array): string {
  const decode = decoderFor(utf16Of(bytes));
  return decode(bytes) + decode();
}
