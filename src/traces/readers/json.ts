// Logs in JSON: a Batsim workload, the output of `sacct --json`, or a list of rows.

import type { Bytes } from "../../base/bytes.js";
import { collect } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import { isMapping, type Mapping } from "../../settings/check.js";
import type { Log, LogSource } from "../log.js";
import { headerFault, headerOf } from "../tables/header.js";
import { TableReader } from "../tables/table.js";
import { batsimLog } from "./batsim.js";
import { sacctRow } from "./sacct-json.js";

const MOST_BYTES = 400 * 1024 * 1024;

function parse(text: string, name: string): unknown {
  try {
    const hasRowPerLine = /^\s*\{.*\}[ \t\r]*\n\s*\{/.test(text);
    return JSON.parse(hasRowPerLine ? `[${text.trim().replace(/\n\s*/g, ",")}]` : text);
  } catch (error) {
    const position = /position (\d+)/.exec(`${error}`)?.[1];
    const line = position ? `:${text.slice(0, Number(position)).split("\n").length}` : "";
    throw new InputError(`${name}${line}: this is not valid JSON. Is the file cut off? ${(error as Error).message}.`);
  }
}

function tableLog(rows: readonly Mapping[], source: LogSource): Log {
  const titles = new Set<string>();
  for (const row of rows) for (const key in row) titles.add(key);
  const header = headerOf([...titles].slice(0, 1000), source);
  const fault =
    rows.length === 0 ? "the file holds no jobs. Check the period it was made for." : headerFault(header, source);
  if (fault) throw new InputError(`${source.name}: ${fault}`);
  const table = new TableReader(header, source, 1);
  const textOf = (value: unknown): string => (typeof value === "object" ? JSON.stringify(value) : `${value}`).trim();
  for (const [i, row] of rows.entries())
    table.add(
      header.titles.map((title) => textOf(row[title] ?? "")),
      i + 1,
    );
  return table.finish();
}

export async function readJson(bytes: Bytes, source: LogSource): Promise<Log> {
  const { name } = source;
  const refusal = `${name}: a log in JSON may have at most 400 MB. Export it as text, as sacct -P does.`;
  const document = parse(source.decode(await collect(bytes, MOST_BYTES, refusal)), name);
  const jobs = isMapping(document) ? document.jobs : document;
  if (!Array.isArray(jobs) || !jobs.every(isMapping)) {
    throw new InputError(
      `${name}: this JSON has no list of jobs. parsched reads a Batsim workload, the output of sacct --json, or a list of rows.`,
    );
  }
  if (isMapping(document) && ("profiles" in document || "nb_res" in document)) return batsimLog(document, jobs, name);
  return tableLog(isMapping(jobs[0]?.time) ? jobs.map(sacctRow) : jobs, source);
}
