// Writes logs and schedules to the file that a user names.
import { createWriteStream, renameSync, rmSync, statSync } from "node:fs";
import { InputError, listOf } from "../base/errors.js";
import { withCommas } from "../base/limits.js";
import { checkWritable, fileError, writeWhole } from "../platform/node/files.js";
import { csvLines, MOST_SHEET_ROWS, type Table, workbookOf } from "../traces/writers/table.js";

export type Content = Iterable<string> | Blob;
export type TableFormat = "csv" | "tsv" | "xlsx";

const BATCH_LETTERS = 1 << 20;

/** The format that was asked for, or else the one that the file's ending names. */
export function formatOf<F extends string>(
  path: string,
  given: F | undefined,
  endings: Readonly<Record<string, F>>,
  fallback?: F,
): F {
  const ending = /\.(\w+)(\.gz)?$/i.exec(path)?.[1].toLowerCase() ?? "";
  const format = given ?? (Object.hasOwn(endings, ending) ? endings[ending] : fallback);
  if (format) return format;
  const known = listOf(Object.keys(endings).map((each) => `.${each}`));
  throw new InputError(`${path}: its name does not tell the format. End it in ${known}, or give --format.`);
}

/** Refuses an output that cannot be written, or that would replace the input. */
export function checkOutput(path: string, input?: string): void {
  if (path === "-") return;
  checkWritable(path);
  const [ours, theirs] = [path, input].map((each) => each && statSync(each, { throwIfNoEntry: false }));
  if (ours && theirs && ours.isFile() && ours.ino === theirs.ino && ours.dev === theirs.dev)
    throw new InputError(`${path} is being read by this command. Name another file to write.`);
}

export async function tableContent(table: Table, rows: number, format: TableFormat): Promise<Content> {
  if (format !== "xlsx") return csvLines(table, format === "csv" ? "," : "\t");
  if (rows > MOST_SHEET_ROWS)
    throw new InputError(
      `a sheet holds at most ${withCommas(MOST_SHEET_ROWS)} jobs, not ${withCommas(rows)}. Write CSV.`,
    );
  return workbookOf({ Jobs: table });
}

function* batches(lines: Iterable<string>): Iterable<string> {
  let batch = "";
  for (const line of lines) {
    batch += line;
    if (batch.length < BATCH_LETTERS) continue;
    yield batch;
    batch = "";
  }
  yield batch;
}

/** Writes gzip as one stream, since a browser reads only the first member of a gzip file. The file is written whole or not at all. */
async function writeGzipped(path: string, parts: Iterable<string | Uint8Array>): Promise<void> {
  const [{ createGzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream/promises")]);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await pipeline(parts, createGzip(), createWriteStream(draft));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw fileError(error, path);
  }
}

/** "-" is standard output, and a name that ends in .gz is compressed. */
export async function writeOutput(path: string, content: Content): Promise<void> {
  const parts = Symbol.iterator in content ? batches(content) : [new Uint8Array(await content.arrayBuffer())];
  if (path === "-") {
    for (const part of parts) await new Promise((done) => process.stdout.write(part, done));
  } else if (/\.gz$/i.test(path)) await writeGzipped(path, parts);
  else writeWhole(path, parts);
}
