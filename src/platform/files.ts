import { accessSync, closeSync, constants, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileError } from "./node.js";

/** Refuses a path that cannot be written, before any work is spent on it. */
export function checkWritable(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw Object.assign(new Error(path), { code: "EISDIR" });
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError(error, path);
  }
}

/** Writes a file whole or not at all. A pipe or a device is written to directly. */
export function writeWhole(path: string, parts: Iterable<string | Uint8Array>): void {
  const isSpecial = statSync(path, { throwIfNoEntry: false })?.isFile() === false;
  const draft = isSpecial ? path : `${path}.${process.pid}.tmp`;
  try {
    const file = openSync(draft, "w");
    try {
      let pending = "";
      for (const part of parts) {
        if (typeof part === "string") pending += part;
        if (typeof part === "string" && pending.length < 65_536) continue;
        writeFileSync(file, pending);
        pending = "";
        if (typeof part !== "string") writeFileSync(file, part);
      }
      writeFileSync(file, pending);
    } finally {
      closeSync(file);
    }
    if (!isSpecial) renameSync(draft, path);
  } catch (error) {
    if (!isSpecial) rmSync(draft, { force: true });
    throw fileError(error, path);
  }
}
