// Writes logs and schedules to the file that a user names.
import { createWriteStream, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { abortable, untilAborted } from "../base/abort.js";
import { type Bytes, batches } from "../base/bytes.js";
import { InputError, listOf } from "../base/errors.js";
import { limits, withCommas } from "../base/limits.js";
import { Draft } from "../platform/node/draft.js";
import { fileError } from "../platform/node/files.js";
import { csvLines, type Table } from "../traces/writers/table.js";
import { isStandardOutput } from "./destinations.js";
import { print } from "./stdout.js";

export type Content = Iterable<string> | Bytes;
export type TableFormat = "csv" | "tsv" | "xlsx";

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

export function checkSheetRows(rows: number): void {
  if (rows > limits.sheetRows)
    throw new InputError(
      `a sheet holds at most ${withCommas(limits.sheetRows)} rows, not ${withCommas(rows)}. Write CSV.`,
    );
}

export async function tableContent(table: Table, rows: number, format: TableFormat): Promise<Content> {
  if (format !== "xlsx") return csvLines(table, format === "csv" ? "," : "\t");
  checkSheetRows(rows);
  return (await import("../traces/writers/workbook.js")).workbookBytes({ Jobs: table });
}

type Parts = AsyncIterable<string | Uint8Array>;

async function printAll(parts: Parts): Promise<boolean> {
  for await (const part of parts) if (!(await print(part))) return false;
  return true;
}

async function writeFile(path: string, parts: Parts, signal: AbortSignal): Promise<boolean> {
  let draft: Draft | undefined;
  try {
    // The checks have let a folder be missing only inside a result folder.
    mkdirSync(dirname(path), { recursive: true });
    draft = new Draft(path);
    const file = createWriteStream(draft.path, { flags: draft.flags });
    await abortable(() => (/\.gz$/i.test(path) ? pipeline(parts, createGzip(), file) : pipeline(parts, file)), signal);
    draft.keep();
    return true;
  } catch (error) {
    draft?.discard();
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return false;
    throw fileError(error, path);
  }
}

/**
 * Writes a file whole or not at all. "-" is standard output, and a name that ends in .gz is compressed.
 * Resolves to false if the reader of a pipe left before the end.
 */
export async function writeOutput(path: string, content: Content, signal: AbortSignal): Promise<boolean> {
  signal.throwIfAborted();
  const parts = untilAborted<string | Uint8Array>(Symbol.iterator in content ? batches(content) : content, signal);
  const isPrinted = isStandardOutput(path) && !/\.gz$/i.test(path);
  return isPrinted ? abortable(() => printAll(parts), signal) : writeFile(path, parts, signal);
}
