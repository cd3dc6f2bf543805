// The changes of machine.slurm.set, as fields to lay over those of the files.

import { nearestOrAll, type Path, quote, refuseAt } from "../../../base/errors.js";
import { isMapping, type Mapping } from "../../../settings/check.js";
import type { Field, Fields } from "./fields.js";

const SUBJECTS = ["node", "partition", "qos", "account", "user"] as const;
type Subject = (typeof SUBJECTS)[number];

/** The changes to one node, partition, QOS, account or user. */
export interface Change {
  name: string;
  path: Path;
  fields: Field[];
}

export interface WhatIf extends Record<Subject, Change[]> {
  /** Keys of slurm.conf, and single options of its SchedulerParameters. */
  keys: Field[];
  options: Field[];
}

/** Every value under a mapping, with its steps. A key may hold several, as in "Partition.gpu.MaxTime". */
function leavesOf(value: unknown, steps: readonly string[]): [steps: readonly string[], value: unknown][] {
  if (!isMapping(value)) return value == null ? [] : [[steps, value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...steps, ...key.split(".")]));
}

export function whatIfOf(set: Mapping = {}): WhatIf {
  const whatIf: WhatIf = { keys: [], options: [], node: [], partition: [], qos: [], account: [], user: [] };
  for (const [steps, given] of leavesOf(set, [])) {
    const place = ["machine", "slurm", "set", ...steps];
    const value = typeof given === "boolean" ? (given ? "YES" : "NO") : `${given}`;
    const field = { key: steps[steps.length - 1], value, place };
    const subject = SUBJECTS.find((each) => each === steps[0].toLowerCase().replace(/name$/, ""));
    // A name may hold dots of its own.
    if (subject && steps.length > 2)
      whatIf[subject].push({ name: steps.slice(1, -1).join("."), path: place, fields: [field] });
    else if (steps.length === 2 && /^schedulerparameters$/i.test(steps[0])) whatIf.options.push(field);
    else if (steps.length === 1 && !subject) whatIf.keys.push(field);
    else
      refuseAt(
        place,
        "names nothing to change. Under set, write a key of slurm.conf, SchedulerParameters.bf_window, Node.g01.Count, Partition.gpu.MaxTime, QOS.normal.MaxJobsPerUser, Account.physics.Fairshare or the like.",
      );
  }
  return whatIf;
}

export function isUnchanged(whatIf: WhatIf): boolean {
  return Object.values(whatIf).every((changes) => changes.length === 0);
}

/** Lays each change over everything of its name. */
export function applyChanges(
  changes: readonly Change[],
  noun: string,
  all: readonly { name: string; fields: Fields }[],
): void {
  for (const { name, path, fields } of changes) {
    const targets = all.filter((each) => each.name === name);
    const names = [...new Set(all.map((each) => each.name))];
    if (targets.length === 0)
      refuseAt(path, `names ${noun} ${quote(name)}, which the centre lacks.${nearestOrAll(name, names.slice(0, 200))}`);
    for (const target of targets) for (const field of fields) target.fields.set(field);
  }
}
