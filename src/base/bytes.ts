// The content of a file, a piece at a time.
import { InputError } from "./errors.js";

export type Bytes = AsyncIterable<Uint8Array>;

/** Opens a file that a scenario names. */
export type Open = (path: string) => Bytes;

/** A file's name without its folders, on any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export function joined(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export async function* bytesOfStream(stream: ReadableStream<Uint8Array>): Bytes {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** All of a file that cannot be read in pieces. */
export async function collect(bytes: Bytes, most: number, refusal: string): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const part of bytes) {
    parts.push(part);
    length += part.length;
    if (length > most) throw new InputError(refusal);
  }
  return joined(parts);
}

/** Joins lines into texts of about so many letters, since each write costs something. */
export function* batches(lines: Iterable<string>, letters = 1 << 20): Iterable<string> {
  let batch = "";
  for (const line of lines) {
    batch += line;
    if (batch.length < letters) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}
