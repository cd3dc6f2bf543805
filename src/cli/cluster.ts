// Finds the files of a centre in a folder, by what they hold.
import { closeSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { baseName } from "../base/bytes.js";
import { InputError, listOf } from "../base/errors.js";
import { MEGABYTE } from "../base/limits.js";
import { decodeFile } from "../base/text.js";
import { isDump } from "../engines/centre/config/associations.js";
import { EXPORTS, type ExportKind, missingColumns } from "../engines/centre/config/exports.js";
import { atPath } from "../platform/node/files.js";
import { note } from "./progress.js";

function headOf(path: string): string {
  const [file, bytes] = [openSync(path, "r"), new Uint8Array(MEGABYTE)];
  try {
    return decodeFile(bytes.subarray(0, readSync(file, bytes)));
  } finally {
    closeSync(file);
  }
}

/** The setting that a file could be for. A dump of the associations is second to their table. */
function kindOf(text: string): string | undefined {
  const lines = text.split(/\r*\n/);
  if (/^\s*((ClusterName|SlurmctldHost|ControlMachine|PartitionName)=|Include\s+\S+\s*$)/im.test(text)) return "conf";
  if (isDump(lines)) return "dump";
  const header = lines.find((line) => line.includes("|")) ?? "";
  // Usage with a column of times is a series of snapshots, and not one state to begin from.
  if (/(^|\|)(JobID|Time)\|/i.test(header)) return undefined;
  return (Object.keys(EXPORTS) as ExportKind[]).find((kind) => missingColumns(header, kind).length === 0);
}

/** The path for each setting of machine.slurm that the folder has a file for. `given` are those that a flag has set. */
export function findCluster(folder: string, given: readonly string[]): Record<string, string> {
  const files = atPath(folder, () => readdirSync(folder))
    .sort()
    .map((name) => ({ name, path: join(folder, name) }))
    .filter(({ name, path }) => !name.startsWith(".") && statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((file) => ({ ...file, text: atPath(file.path, () => headOf(file.path)) }));
  const included = files.flatMap(({ text }) =>
    [...text.matchAll(/^\s*include\s+"?([^"\s#]+)/gim)].map(([, path]) => baseName(path)),
  );
  const kinds = files.map(({ text }) => kindOf(text));
  const ofKind = (kind: string) => files.filter((_, i) => kinds[i] === kind);
  const confs = ofKind("conf");
  const firstOf = <T>(...choices: T[][]): T[] => choices.find((choice) => choice.length > 0) ?? [];
  const candidates = {
    ...Object.fromEntries(Object.keys(EXPORTS).map((kind) => [kind, ofKind(kind)])),
    associations: firstOf(ofKind("associations"), ofKind("dump")),
    conf: firstOf(
      files.filter(({ name }) => name === "slurm.conf"),
      confs.filter(({ name }) => !included.includes(name)),
      confs,
    ),
  };
  if (candidates.conf.length === 0 && !given.includes("conf"))
    throw new InputError(`--cluster: ${folder} holds no slurm.conf. Copy the centre's there.`);
  const found = Object.entries(candidates).filter(([key, some]) => some.length > 0 && !given.includes(key));
  for (const [key, some] of found)
    if (some.length > 1)
      throw new InputError(
        `--cluster: ${listOf(
          some.map(({ name }) => name),
          "and",
        )} could each be machine.slurm.${key}. Choose one, as in --set machine.slurm.${key}=${some[0].path}.`,
      );
  note(`${folder}: using ${listOf(found.map(([, [{ name }]]) => name).sort(), "and") || "no file"}.`);
  return Object.fromEntries(found.map(([key, [{ path }]]) => [key, path]));
}
