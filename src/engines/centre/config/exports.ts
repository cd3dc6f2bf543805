// The tables that sacctmgr and sshare print with -P.

import { counted } from "../../../base/counted.js";
import { errorAt, listOf } from "../../../base/errors.js";
import { Fields, normalKey, type Place } from "./fields.js";
import type { TextFile } from "./text-file.js";

export interface ExportRow {
  place: Place;
  fields: Fields;
}

/** The columns by which each kind of file is known, and the command that makes it. */
export const EXPORTS = {
  associations: { columns: ["Account", "User", "Share|FairShare"], command: "sacctmgr -P show assoc" },
  qos: {
    columns: ["Name", "Priority|Preempt|UsageFactor|GrpTRES|MaxTRESPU|MaxJobsPU"],
    command: "sacctmgr -P show qos",
  },
  events: { columns: ["NodeName", "TimeStart|Start", "TimeEnd|End", "State"], command: "sacctmgr -P show event" },
  reservations: {
    columns: ["Name", "TimeStart|Start", "TimeEnd|End", "NodeName|NodeNames|Nodes"],
    command: "sacctmgr -P show reservation",
  },
  usage: { columns: ["Account", "User", "RawUsage"], command: "sshare -a -P" },
} as const;

export type ExportKind = keyof typeof EXPORTS;

/** The columns that a header lacks to be of a kind. */
export function missingColumns(header: string, kind: ExportKind): string[] {
  const titles = header.split("|").map(normalKey);
  const has = (column: string): boolean => column.split("|").some((title) => titles.includes(normalKey(title)));
  return EXPORTS[kind].columns.filter((column) => !has(column)).map((column) => column.split("|")[0]);
}

/** The rows of one cluster, if the table has several. */
export function rowsOf({ name, lines }: TextFile, kind: ExportKind, cluster: string | undefined): ExportRow[] {
  const remedy = `Export the ${kind} with ${EXPORTS[kind].command}, as the manual shows.`;
  // Slurm prints the header even of a table with no rows, so an empty file is an export that failed.
  if (lines.every((text) => text.trim() === "")) throw errorAt(name, undefined, `the file is empty. ${remedy}`);
  const at = Math.max(
    0,
    lines.findIndex((text) => text.includes("|")),
  );
  const missing = missingColumns(lines[at], kind);
  if (missing.length > 0) {
    const resaved = /[;,\t"]/.test(lines[at])
      ? ' Was it saved from a spreadsheet? Only bare "|" signs may part its columns.'
      : "";
    throw errorAt(name, at + 1, `the header lacks ${listOf(missing, "and")}. ${remedy}${resaved}`);
  }
  const titles = lines[at].split("|").map((title) => title.trim());
  const reason = titles.indexOf("Reason");
  const rows = lines.flatMap((text, i) => {
    if (i <= at || text.trim() === "" || text === lines[at]) return [];
    const place = { file: name, line: i + 1 };
    const cells = text.split("|");
    // An administrator's reason is free text, in which nothing is escaped.
    if (reason >= 0 && cells.length > titles.length) cells.splice(reason + 1, cells.length - titles.length);
    if (cells.length !== titles.length)
      throw errorAt(
        name,
        i + 1,
        `the row has ${counted(cells.length, "cells")}, and the header has ${titles.length}. Is the file cut off?`,
      );
    return [{ place, fields: new Fields(titles.map((key, column) => ({ key, value: cells[column].trim(), place }))) }];
  });
  const clusters = new Set(rows.map(({ fields }) => fields.text("Cluster")));
  if (clusters.size < 2) return rows;
  if (!clusters.has(cluster))
    throw errorAt(
      name,
      undefined,
      "the file covers several clusters, and none is the ClusterName of slurm.conf. Export that of one.",
    );
  return rows.filter(({ fields }) => fields.text("Cluster") === cluster);
}
