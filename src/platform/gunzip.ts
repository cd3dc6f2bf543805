import { type Bytes, bytesOfStream } from "../base/bytes.js";

export function gunzipStream(bytes: Bytes): Bytes {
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
