// Replaces the content of a file in one step, and keeps all else about it: its mode, its owner and its links.
import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

/** Where a path leads when all symbolic links are followed. The file need not be there yet. */
export function realPlace(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
  }
  const folder = realPlace(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPlace(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

/** `copyFileSync` would remove the target if it failed, as it does on a file of another user's. */
function copyInto(target: string, source: string): void {
  const [from, to] = [openSync(source, "r"), openSync(target, "w")];
  try {
    const chunk = new Uint8Array(1 << 20);
    for (let length = readSync(from, chunk); length > 0; length = readSync(from, chunk))
      writeFileSync(to, chunk.subarray(0, length));
  } finally {
    closeSync(from);
    closeSync(to);
  }
}

/** An empty file beside the one that it is to become. A pipe or a device has no draft, and is written to directly. */
export class Draft {
  /** What to write to, and how to open it. Opening never makes a draft again that has been discarded. */
  readonly path: string;
  readonly flags: "w" | "r+";
  private readonly target: string;
  private readonly replaced?: Stats;

  constructor(path: string) {
    this.replaced = statSync(path, { throwIfNoEntry: false });
    const isSpecial = this.replaced?.isFile() === false;
    this.target = isSpecial ? path : realPlace(path);
    this.path = isSpecial ? path : `${this.target}.${process.pid}.tmp`;
    this.flags = isSpecial ? "w" : "r+";
    // The file that is replaced may be private.
    if (!isSpecial) writeFileSync(this.path, "", { mode: this.replaced ? 0o600 : 0o666 });
  }

  keep(): void {
    const { path, target, replaced } = this;
    if (path === target) return;
    if (replaced) {
      const { uid, gid } = statSync(path);
      // A new file could have neither the other names of the old one nor its owner.
      if (replaced.nlink > 1 || replaced.uid !== uid || replaced.gid !== gid) {
        copyInto(target, path);
        this.discard();
        return;
      }
      chmodSync(path, replaced.mode);
    }
    renameSync(path, target);
  }

  discard(): void {
    if (this.path !== this.target) rmSync(this.path, { force: true });
  }
}
