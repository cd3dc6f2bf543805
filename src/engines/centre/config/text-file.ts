import { baseName, collect, type Open } from "../../../base/bytes.js";
import { MEGABYTE } from "../../../base/limits.js";
import { decodeFile } from "../../../base/text.js";

const MOST_MEGABYTES = 64;

export interface TextFile {
  /** What messages call it. */
  name: string;
  lines: readonly string[];
}

export async function readText(open: Open, path: string): Promise<TextFile> {
  const name = baseName(path);
  const refusal = `${name}: a file of machine.slurm may have at most ${MOST_MEGABYTES} MB. Is this the log?`;
  return { name, lines: decodeFile(await collect(open(path), MOST_MEGABYTES * MEGABYTE, refusal)).split(/\r*\n|\r/) };
}
