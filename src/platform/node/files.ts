import { accessSync, closeSync, constants, openSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../../base/errors.js";
import { Draft, realPlace } from "./draft.js";

const PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "a part of this path is not a folder. Check the path",
  EISDIR: "this is a folder. Name a file",
  EEXIST: "this is a file. Name a folder",
  EACCES: "permission is denied. Check who may use it",
  EPERM: "permission is denied. Check who may use it",
  ELOOP: "its symbolic links go round in a circle. Check the path",
  EROFS: "the file system is read-only. Choose another place",
  ENAMETOOLONG: "the name is too long",
};

/** A file system error as a message about this path. A wrong path is bad input; a full disk is not. */
export function fileError(error: unknown, path: string): unknown {
  const code = (error as NodeJS.ErrnoException).code ?? "";
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG")
    return new Error(`${path}: there is no room to write. Free some space and run the same command again.`);
  return code in PROBLEMS ? new InputError(`${path}: ${PROBLEMS[code]}.`) : error;
}

/** Does something to a path, and turns a file system error into a message about it. */
export function atPath<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(error, path);
  }
}

/** The names in a folder, which need not be there. */
export function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
}

/** Refuses a path that cannot be written, before any work is spent on it. */
export function checkWritable(path: string): void {
  atPath(path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || path.endsWith("/")) throw Object.assign(new Error(path), { code: "EISDIR" });
    if (existing) accessSync(path, constants.W_OK);
    // The draft is made in the file's folder.
    if (!existing || existing.isFile()) accessSync(dirname(realPlace(path)), constants.W_OK);
  });
}

/** Writes a file whole or not at all. A pipe or a device is written to directly. */
export function writeWhole(path: string, parts: Iterable<string | Uint8Array>): void {
  let draft: Draft | undefined;
  try {
    draft = new Draft(path);
    const file = openSync(draft.path, draft.flags);
    try {
      for (const part of parts) writeFileSync(file, part);
    } finally {
      closeSync(file);
    }
    draft.keep();
  } catch (error) {
    draft?.discard();
    throw fileError(error, path);
  }
}
