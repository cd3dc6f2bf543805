// The partitions of slurm.conf.

import { errorAt, quote } from "../../../base/errors.js";
import { type Fields, faultAt, refuseField } from "./fields.js";
import { isModelled, parseTres, type Tres } from "./formats.js";
import { expandHosts } from "./host-list.js";
import type { NodeTable } from "./nodes.js";
import type { Notes } from "./notes.js";
import { type PreemptMode, preemptModeOf } from "./rules.js";
import type { Described, Sections } from "./sections.js";
import { applyChanges, type Change } from "./what-if.js";

export interface Partition {
  name: string;
  nodes: readonly number[];
  isDefault: boolean;
  isUp: boolean;
  isExclusive: boolean;
  tier: number;
  jobFactor: number;
  defaultTime?: number;
  maxTime: number;
  maxNodes: number;
  qos?: string;
  billing: Tres;
  preemptMode?: PreemptMode;
  graceTime: number;
}

/** What these keys did is in the log already. */
const IRRELEVANT =
  /^(Allow\w+|Deny\w+|AllocNodes|MinNodes|Hidden|RootOnly|DisableRootJobs|ReqResv|Alternate|CpuBind|(Def|Max)MemPer\w+|Def\w+PerGPU|\w+Timeout)$/i;

function nodesOf(fields: Fields, sets: readonly Described[], table: NodeTable): number[] {
  const field = fields.get("Nodes");
  if (!field) return [];
  const nodes = expandHosts(field.value, field.place).flatMap((host) => {
    if (/^all$/i.test(host)) return [...table.all.keys()];
    const set = sets.find(({ name }) => name === host)?.fields;
    if (!set && !table.isDefined(host))
      throw faultAt(
        field.place,
        `Nodes names ${quote(host)}, which no NodeName line defines. Define it, or take it out.`,
      );
    if (!set) return table.named([host]);
    const feature = set.text("Feature") ?? "";
    return [
      ...nodesOf(set, [], table),
      ...[...table.all.keys()].filter((i) => table.all[i].hardware.features.includes(feature)),
    ];
  });
  return [...new Set(nodes)].sort((a, b) => a - b);
}

function billingOf(fields: Fields, notes: Notes): Tres {
  const field = fields.get("TRESBillingWeights");
  if (!field) return new Map([["cpu", 1]]);
  const weights = parseTres(field.value, true) ?? refuseField(field, "a list such as CPU=1.0,Mem=0.25G,GRES/gpu=8");
  for (const name of weights.keys()) if (!isModelled(name)) notes.notModelled(`billing for ${name}`, field.place);
  return weights;
}

export function partitionsOf(
  sections: Sections,
  table: NodeTable,
  changes: readonly Change[],
  notes: Notes,
): Partition[] {
  const { file, partitionname: lines, nodeset } = sections;
  if (lines.length === 0)
    throw errorAt(
      file,
      undefined,
      "there are no partitions. Is this the whole slurm.conf, with its PartitionName lines?",
    );
  applyChanges(changes, "partition", lines);
  return lines.map(({ name, place, fields }, i) => {
    if (lines.findIndex((line) => line.name === name) < i)
      throw faultAt(place, `partition ${quote(name)} is defined twice. Keep one.`);
    const sharing = fields.get("OverSubscribe|Shared");
    if (sharing && !/^(no|exclusive|force:1)$/i.test(sharing.value))
      notes.notModelled(`${sharing.key}=${sharing.value}`, sharing.place);
    const priority = fields.count("Priority") ?? 1;
    const partition = {
      name,
      nodes: nodesOf(fields, nodeset, table),
      isDefault: fields.isYes("Default"),
      isUp: !/^(down|inactive)$/i.test(fields.text("State") ?? ""),
      isExclusive: /^exclusive$/i.test(sharing?.value ?? ""),
      tier: fields.count("PriorityTier") ?? priority,
      jobFactor: fields.count("PriorityJobFactor") ?? priority,
      defaultTime: fields.seconds("DefaultTime"),
      maxTime: fields.seconds("MaxTime") ?? Infinity,
      maxNodes: fields.bound("MaxNodes") ?? Infinity,
      qos: fields.text("QOS")?.toLowerCase(),
      billing: billingOf(fields, notes),
      preemptMode: preemptModeOf(fields, notes),
      graceTime: fields.count("GraceTime") ?? 0,
    };
    notes.unread(fields, IRRELEVANT);
    return partition;
  });
}
