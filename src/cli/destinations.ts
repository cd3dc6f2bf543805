// Checks, before any work is spent, that each output can be written and that it replaces nothing that is needed.
import { type BigIntStats, existsSync, fstatSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { InputError } from "../base/errors.js";
import { realPlace } from "../platform/node/draft.js";
import { atPath, checkWritable } from "../platform/node/files.js";

/** A result folder, which need not be there yet, and the names that a run keeps in it. */
interface Folder {
  path: string;
  ownNames: readonly string[];
}

/** The files that a command reads and writes. "-" is standard input or standard output. */
export interface Destinations {
  inputs: readonly string[];
  outputs: readonly string[];
  folder?: Folder;
}

const STANDARD = { input: 0, output: 1 } as const;
type Side = keyof typeof STANDARD;

/** A path that cannot be looked at is reported where it is opened. */
function statsOf(path: string, side: Side): BigIntStats | undefined {
  if (path === "-") return fstatSync(STANDARD[side], { bigint: true });
  return existsSync(path) ? statSync(path, { bigint: true }) : undefined;
}

function isSame(one?: BigIntStats, other?: BigIntStats): boolean {
  return one !== undefined && one.ino === other?.ino && one.dev === other.dev;
}

/** Whether a path, such as /dev/stdout, is another name for standard output. */
export function isStandardOutput(path: string): boolean {
  return path === "-" || isSame(statsOf(path, "output"), statsOf("-", "output"));
}

function placeOf(path: string): string {
  return atPath(path, () => realPlace(path));
}

/** Whether a path is the folder or lies in it. */
function isWithin(path: string, folder: string): boolean {
  return (placeOf(path) + sep).startsWith(join(placeOf(folder), sep));
}

/** Pipes and devices take any number of writers, so only files can clash. */
function clashes(output: string, other: string, side: Side): boolean {
  const ours = statsOf(output, "output");
  if (ours) return ours.isFile() && isSame(ours, statsOf(other, side));
  return side === "output" && other !== "-" && !existsSync(other) && placeOf(output) === placeOf(other);
}

function checkApartFrom({ path: folder, ownNames }: Folder, path: string): void {
  const isOwn = (name: string): boolean =>
    isWithin(path, join(folder, name)) || clashes(path, join(folder, name), "output");
  if (isWithin(folder, path) || ownNames.some(isOwn))
    throw new InputError(`${path} belongs to the result folder ${folder}. Name another file to write.`);
}

function checkOutput(path: string, folder?: Folder): void {
  if (path === "") throw new InputError("a file to write has an empty name. Give it one.");
  const isSpecial = statsOf(path, "output")?.isFile() === false;
  if (folder && !isSpecial) checkApartFrom(folder, path);
  const parent = dirname(path);
  const comesWithFolder =
    folder && !existsSync(parent) && (isWithin(parent, folder.path) || isWithin(folder.path, parent));
  if (!comesWithFolder) checkWritable(path);
}

export function checkDestinations({ inputs, outputs, folder }: Destinations): void {
  for (const [i, output] of outputs.entries()) {
    if (!isStandardOutput(output)) checkOutput(output, folder);
    const name = output === "-" ? "the file of standard output" : output;
    if (inputs.some((input) => clashes(output, input, "input")))
      throw new InputError(`${name} is being read by this command. Name another file to write.`);
    if (outputs.slice(0, i).some((other) => clashes(output, other, "output")))
      throw new InputError(`two outputs would be written to ${name}. Give each a file of its own.`);
  }
}
