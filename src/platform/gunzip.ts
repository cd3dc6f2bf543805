import type { Bytes } from "../base/bytes.js";

/** Files that were joined, as `cat *.gz` joins them, are unpacked one after another. */
export async function* gunzipStream(bytes: Bytes): Bytes {
  // Node's own stream costs much less to load and to run.
  const zlib = globalThis.process?.getBuiltinModule?.("node:zlib");
  if (zlib) {
    const { pipeline } = process.getBuiltinModule("node:stream");
    yield* pipeline(bytes, zlib.createGunzip({ chunkSize: 1 << 18 }), () => {});
  } else yield* (await import("./gunzip-members.js")).gunzipMembers(bytes);
}
