// A browser's DecompressionStream refuses all that follows the first member of a gzip file. fflate reads on, but does
// not look at the checksums, so that is done here (RFC 1952).
import { Gunzip } from "fflate";
import { type Bytes, joined } from "../base/bytes.js";

/** A piece unpacks to at most about a thousand times its size. */
const PIECE_BYTES = 16_384;
/** A member is announced only when its whole header has come, and the trailer before it must still be at hand. */
const KEPT_BYTES = 131_072;
const TRAILER_BYTES = 8;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array, before: number): number {
  let crc = ~before;
  for (let i = 0; i < bytes.length; i++) crc = CRC_OF_BYTE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

export async function* gunzipMembers(bytes: Bytes): Bytes {
  const unpacked: Uint8Array[] = [];
  let recent = new Uint8Array();
  let [taken, crc] = [0, 0];
  const gunzip = new Gunzip((data) => {
    crc = crc32(data, crc);
    unpacked.push(data);
  });
  const checkMember = (end: number): void => {
    const trailer = recent.length - (taken - end) - TRAILER_BYTES;
    if (new DataView(recent.buffer).getInt32(trailer, true) !== crc) throw new Error("wrong checksum");
    crc = 0;
  };
  gunzip.onmember = checkMember;
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      recent = joined([recent.subarray(-KEPT_BYTES), piece]);
      taken += piece.length;
      gunzip.push(piece);
      yield joined(unpacked.splice(0));
    }
  }
  gunzip.push(new Uint8Array(), true);
  checkMember(taken);
  yield* unpacked;
}
