import { InputError } from "../scenario/errors.js";
import { limits } from "../scenario/limits.js";

export type Bytes = AsyncIterable<Uint8Array>;

async function* inflated(first: Uint8Array, rest: AsyncIterator<Uint8Array>, name: string): Bytes {
  const source = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(first),
    async pull(controller) {
      const next = await rest.next();
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
  });
  const reader = source
    .pipeThrough(new DecompressionStream("gzip") as ReadableWritablePair<Uint8Array, Uint8Array>)
    .getReader();
  while (true) {
    const next = await reader.read().catch(() => {
      throw new InputError(`${name}: the gzip data is cut off or damaged. Copy the file again.`);
    });
    if (next.done) return;
    yield next.value;
  }
}

async function* plain(bytes: Bytes, name: string): Bytes {
  const chunks = bytes[Symbol.asyncIterator]();
  let next = await chunks.next();
  if (!next.done && next.value[0] === 0x1f && next.value[1] === 0x8b) return yield* inflated(next.value, chunks, name);
  for (; !next.done; next = await chunks.next()) yield next.value;
}

/** Calls `take` with each line of a text that may be gzipped, and its number from 1. */
export async function forEachLine(
  bytes: Bytes,
  name: string,
  take: (line: string, number: number) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  let pending = "";
  let number = 0;
  for await (const chunk of plain(bytes, name)) {
    const lines = (pending + decoder.decode(chunk, { stream: true })).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines) take(line, ++number);
    if (pending.length > limits.traceLineBytes)
      throw new InputError(`${name}:${number + 1}: a line may have at most 1 MB. Is this a log?`);
  }
  if (pending !== "") take(pending, ++number);
}
