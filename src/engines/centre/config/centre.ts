// A centre as its files describe it, with a what-if laid over them.

import type { Open } from "../../../base/bytes.js";
import { SLURM_FILES, type SlurmValues } from "../../../catalog/centre.js";
import { Associations, type Owner } from "./associations.js";
import { type ConfFile, readConf } from "./conf-file.js";
import { NodeTable } from "./nodes.js";
import type { Notes } from "./notes.js";
import { type Partition, partitionsOf } from "./partitions.js";
import { type Qos, qosTable } from "./qos.js";
import { type Rules, rulesOf } from "./rules.js";
import { sectionsOf } from "./sections.js";
import { readText, type TextFile } from "./text-file.js";
import type { WhatIf } from "./what-if.js";

export interface CentreFiles extends Partial<Record<Exclude<(typeof SLURM_FILES)[number], "conf">, TextFile>> {
  conf: ConfFile;
}

/** What slurm.conf describes. */
export interface Cluster {
  file: string;
  rules: Rules;
  nodes: NodeTable;
  partitions: readonly Partition[];
}

export interface Centre extends Cluster {
  qos: ReadonlyMap<string, Qos>;
  associations: Associations;
}

export async function readCentreFiles(
  values: Pick<SlurmValues, "conf"> & Partial<SlurmValues>,
  open: Open,
): Promise<CentreFiles> {
  const files: CentreFiles = { conf: await readConf(open, values.conf) };
  for (const key of SLURM_FILES) {
    const path = values[key];
    if (key !== "conf" && path !== undefined) files[key] = await readText(open, path);
  }
  return files;
}

export function clusterOf(conf: ConfFile, whatIf: WhatIf, notes: Notes): Cluster {
  const sections = sectionsOf(conf);
  const nodes = new NodeTable(sections, whatIf.node, notes);
  const partitions = partitionsOf(sections, nodes, whatIf.partition, notes);
  return { file: conf.name, rules: rulesOf(sections, whatIf, notes), nodes, partitions };
}

function noteGaps(files: CentreFiles, { file, rules, qos, associations }: Centre, notes: Notes): void {
  const { kernel, fixed, enforcesLimits, preemptsBy } = rules;
  if (!files.associations && (kernel.fairShareWeight > 0 || fixed.association > 0 || enforcesLimits))
    notes.add(
      "Without machine.slurm.associations, the log's accounts and users have one share each, and no limits.",
      "the missing associations",
    );
  if (!files.qos && (fixed.qos > 0 || enforcesLimits || preemptsBy === "qos"))
    notes.add("Without machine.slurm.qos, no QOS has a priority or a limit, or preempts another.", "the missing QOSs");
  const hasLimits = [...qos.values(), ...associations.all].some(
    (each) =>
      each.group.size + each.perUser.size + each.perJob.size > 0 ||
      each.maxWall !== undefined ||
      ("perAccount" in each && each.perAccount.size > 0),
  );
  if (hasLimits && !enforcesLimits)
    notes.add(
      `The limits of QOSs and associations have no effect, since AccountingStorageEnforce in ${file} lacks limits.`,
    );
}

/** `jobs` says which users, accounts and QOSs the log has. */
export function centreOf(
  files: CentreFiles,
  whatIf: WhatIf,
  jobs: readonly (Owner & { qos: string })[],
  notes: Notes,
): Centre {
  const cluster = clusterOf(files.conf, whatIf, notes);
  const used = [...jobs.map(({ qos }) => qos), ...cluster.partitions.flatMap(({ qos }) => qos ?? [])];
  const associations = new Associations(files.associations, cluster.rules.cluster, jobs, whatIf, notes);
  if (files.usage) associations.readUsage(files.usage, cluster.rules.cluster);
  const centre = { ...cluster, associations, qos: qosTable(files.qos, used, whatIf.qos, notes) };
  noteGaps(files, centre, notes);
  const idle = [...whatIf.account, ...whatIf.user]
    .flatMap(({ fields }) => fields)
    .find(({ key }) => /share/i.test(key));
  if (idle && cluster.rules.kernel.fairShareWeight === 0)
    notes.add(`${idle.key} has no effect while PriorityWeightFairShare is 0.`);
  return centre;
}
