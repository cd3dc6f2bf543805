// From the bytes of a file as it was saved to plain ones: unzipped, in UTF-8, with LF at the ends of lines.
import { InputError } from "../scenario/errors.js";
import { decodeText, utf16Of } from "../scenario/text.js";

export type Bytes = AsyncIterable<Uint8Array>;

/** A stream whose beginning has been looked at. `bytes` still starts from the first byte. */
export interface Opened {
  head: Uint8Array;
  bytes: Bytes;
}

const HEAD_BYTES = 65_536;
export const [LF, CR] = [10, 13];

/** Files that are told by their first bytes and not read, with what to do about each. */
const FOREIGN: readonly (readonly [magic: string, at: number, advice: string])[] = [
  ["BZh", 0, "is compressed with bzip2. Pipe it in, as in: bzcat FILE | parsched inspect -"],
  ["\xfd7zXZ", 0, "is compressed with xz. Pipe it in, as in: xzcat FILE | parsched inspect -"],
  ["\x28\xb5\x2f\xfd", 0, "is compressed with zstd. Pipe it in, as in: zstdcat FILE | parsched inspect -"],
  ["ustar", 257, "is a tar archive. Unpack it, or pipe its files in, as in: tar -xOf FILE | parsched inspect -"],
  ["\xd0\xcf\x11\xe0", 0, "is an old or encrypted Excel workbook. Save it as xlsx or CSV, with no password."],
  ["PAR1", 0, "is a Parquet file. Save it as CSV."],
  ["SQLite format", 0, "is an SQLite database. Export its table of jobs as CSV."],
];

function startsWith(bytes: Uint8Array, magic: string, at = 0): boolean {
  return [...magic].every((letter, i) => bytes[at + i] === letter.charCodeAt(0));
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

async function peek(bytes: Bytes, skip = 0): Promise<Opened> {
  const chunks = bytes[Symbol.asyncIterator]();
  const parts: Uint8Array[] = [];
  for (let length = 0; length < HEAD_BYTES; ) {
    const next = await chunks.next();
    if (next.done) break;
    parts.push(next.value);
    length += next.value.length;
  }
  const first = joined(parts).subarray(skip);
  async function* all(): Bytes {
    try {
      yield first;
      for (let next = await chunks.next(); !next.done; next = await chunks.next()) yield next.value;
    } finally {
      await chunks.return?.();
    }
  }
  return { head: first.subarray(0, HEAD_BYTES), bytes: all() };
}

function gunzipStream(bytes: Bytes): Bytes {
  // Node's own stream costs much less to load and to run than its web streams.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  if (zlib) {
    const { pipeline } = process.getBuiltinModule("node:stream");
    return pipeline(bytes, zlib.createGunzip({ chunkSize: 1 << 18 }), () => {});
  }
  const chunks = bytes[Symbol.asyncIterator]();
  const source = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: async () => void (await chunks.return?.()),
  });
  return bytesOfStream(
    source.pipeThrough(new DecompressionStream("gzip") as ReadableWritablePair<Uint8Array, Uint8Array>),
  );
}

async function* gunzipped(bytes: Bytes, name: string): Bytes {
  try {
    yield* gunzipStream(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name}: the gzip data is cut off or damaged. Copy the file again.`);
  }
}

async function* fromUtf16(bytes: Bytes, encoding: string): Bytes {
  const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
  for await (const chunk of bytes) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

async function* withLineFeeds(bytes: Bytes): Bytes {
  for await (const chunk of bytes) yield chunk.map((byte) => (byte === CR ? LF : byte));
}

export const isZip = ({ head }: Opened): boolean => startsWith(head, "PK\x03\x04");

/** A zip archive, which a workbook is, is left as it is. */
export async function openPlain(bytes: Bytes, name: string): Promise<Opened> {
  let file = await peek(bytes);
  // A download is sometimes gzipped a second time.
  for (let layer = 0; layer < 2 && startsWith(file.head, "\x1f\x8b"); layer++)
    file = await peek(gunzipped(file.bytes, name));
  if (isZip(file)) return file;
  const foreign = FOREIGN.find(([magic, at]) => startsWith(file.head, magic, at));
  if (foreign) throw new InputError(`${name} ${foreign[2]}`);
  const utf16 = utf16Of(file.head);
  if (utf16) file = await peek(fromUtf16(file.bytes, utf16));
  if (startsWith(file.head, "\xef\xbb\xbf")) file = await peek(file.bytes, 3);
  if (!file.head.includes(LF) && file.head.includes(CR)) file = await peek(withLineFeeds(file.bytes));
  if (/[^\P{Cc}\s]{2}/u.test(decodeText(file.head.subarray(0, 64))))
    throw new InputError(`${name} is not text. Give a log as SWF, sacct output, PBS records, JSON, CSV or xlsx.`);
  return file;
}
