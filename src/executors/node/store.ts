import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { builtFile } from "../../platform/built-files.js";
import { atPath, writeWhole } from "../../platform/node/files.js";
import { VERSION } from "../../version.js";

const SEAL_BYTES = 32;

/** Tells builds apart whose work must not be mixed. */
export function buildId(): string {
  // The bundled files are named by their content, so their names stand for the host's code.
  const host = readdirSync(builtFile("bin")).sort().join();
  return createHash("sha256")
    .update(`${VERSION} ${host}`)
    .update(readFileSync(builtFile("kernel.wasm")))
    .digest("hex")
    .slice(0, 16);
}

/**
 * Values kept in files under a folder. Each is sealed with a digest of its content, its name and
 * the build, so one that is damaged, misplaced or from another kernel reads as missing.
 */
export class Store {
  private readonly build = buildId();

  constructor(readonly folder: string) {}

  load<T>(name: string): T | undefined {
    try {
      const file = readFileSync(join(this.folder, name));
      const body = file.subarray(SEAL_BYTES);
      return this.seal(name, body).equals(file.subarray(0, SEAL_BYTES))
        ? (structuredClone(deserialize(body)) as T)
        : undefined;
    } catch {
      return undefined;
    }
  }

  save(name: string, value: unknown): void {
    const body = serialize(value);
    writeWhole(this.place(name), [this.seal(name, body), body]);
  }

  /** The path for a name, with the folders above it made. */
  place(name: string): string {
    const path = join(this.folder, name);
    atPath(dirname(path), () => mkdirSync(dirname(path), { recursive: true }));
    return path;
  }

  remove(name: string): void {
    rmSync(join(this.folder, name), { recursive: true, force: true });
  }

  private seal(name: string, body: Uint8Array): Buffer {
    return createHash("sha256").update(`${this.build} ${name} `).update(body).digest();
  }
}
