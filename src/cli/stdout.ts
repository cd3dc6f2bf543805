// Standard output, which may be a terminal, a pipe whose reader leaves early, or a file.
import { fstatSync, realpathSync } from "node:fs";
import { dirname } from "node:path";

/** Resolves to whether the data was taken. A failure is reported by main.ts, and stops no other output. */
export function print(data: string | Uint8Array): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(data, (error) => resolve(!error)));
}

/** The folder in which what is printed will lie. It is taken to be the current one, unless Linux tells of another. */
export function printedFolder(): string {
  const file = fstatSync(1);
  return process.platform === "linux" && file.isFile() && file.nlink > 0 ? dirname(realpathSync("/dev/stdout")) : ".";
}
