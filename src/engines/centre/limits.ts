// Which limits of QOSs and associations apply to a job.

import { LIMIT_FLOATS, Resource, WaitReason } from "../../kernel/abi.js";
import type { Association } from "./config/associations.js";
import type { Centre } from "./config/centre.js";
import { resourceIndex, type Tres } from "./config/formats.js";
import type { Partition } from "./config/partitions.js";
import type { Qos } from "./config/qos.js";
import type { JobKind } from "./log.js";
import { Numbering, RecordTable } from "./records.js";

/** Slurm's reasons for each kind of limit, in the order of the kernel's resources. */
const REASONS = {
  qos: "QOSGrpJobsLimit QOSGrpCpuLimit QOSGrpMemLimit QOSGrpNodeLimit QOSGrpGRES QOSGrpBilling",
  account:
    "MaxJobsPerAccount MaxCpuPerAccount MaxMemoryPerAccount MaxNodePerAccount MaxGRESPerAccount MaxBillingPerAccount",
  user: "QOSMaxJobsPerUserLimit QOSMaxCpuPerUserLimit QOSMaxMemoryPerUser QOSMaxNodePerUserLimit QOSMaxGRESPerUser QOSMaxBillingPerUser",
  subtree: "AssocGrpJobsLimit AssocGrpCpuLimit AssocGrpMemLimit AssocGrpNodeLimit AssocGrpGRES AssocGrpBilling",
  association: "AssocMaxJobsLimit",
} as const;

export interface JobLimits {
  /** Where its limits lie in the kernel's table. */
  firstLimit: number;
  limits: number;
  /** The most that a single job may hold, and the longest that it may ask for. */
  largest: Tres;
  maxWall: number;
}

/** Bounds that are counted for one owner. Of those with the same `kind`, the first that bounds a resource decides. */
interface Source {
  kind: string;
  owner: string;
  bounds: Tres;
  reasons: keyof typeof REASONS;
}

function sourcesOf(qoss: readonly Qos[], association: Association, { user, account }: JobKind): Source[] {
  const sources = qoss.flatMap(({ name, group, perAccount, perUser }): Source[] => [
    { kind: "group", owner: name, bounds: group, reasons: "qos" },
    { kind: "account", owner: `${name}|${account}`, bounds: perAccount, reasons: "account" },
    { kind: "user", owner: `${name}|${user}`, bounds: perUser, reasons: "user" },
  ]);
  for (let each: Association | undefined = association; each; each = each.parent)
    sources.push({ kind: "group", owner: `${each.index}`, bounds: each.group, reasons: "subtree" });
  return [
    ...sources,
    { kind: "user", owner: `${association.index}`, bounds: association.perUser, reasons: "association" },
  ];
}

export class Limits {
  readonly table = new RecordTable(LIMIT_FLOATS);
  readonly counters = new Numbering();
  readonly reasons = new Numbering(Object.keys(WaitReason));
  private readonly known = new Map<string, JobLimits>();

  constructor(private readonly centre: Centre) {}

  of(kind: JobKind, partition: Partition): JobLimits {
    const key = `${kind.user}|${kind.account}|${kind.qos}|${partition.name}`;
    const limits = this.known.get(key) ?? this.resolve(kind, partition);
    this.known.set(key, limits);
    return limits;
  }

  private resolve(kind: JobKind, partition: Partition): JobLimits {
    const { qos, associations, nodes, rules } = this.centre;
    const firstLimit = this.table.length;
    if (!rules.enforcesLimits) return { firstLimit, limits: 0, largest: new Map(), maxWall: Infinity };
    const own = qos.get(kind.qos) as Qos;
    const qoss = [...new Set([(partition.qos && qos.get(partition.qos)) || own, own])];
    if (own.flags.includes("overpartqos")) qoss.reverse();
    const association = associations.of(kind, partition.name);
    const deciding = [...qoss, association];
    const largest = new Map(deciding.toReversed().flatMap(({ perJob }) => [...perJob]));
    const decided = new Set<string>();
    for (const source of sourcesOf(qoss, association, kind)) {
      for (const [name, given] of source.bounds) {
        const resource = resourceIndex(name, nodes.gpuTypes);
        if (resource === undefined) continue;
        // A job that another limit frees from this one still counts towards it.
        const bound = decided.has(`${source.kind}|${name}`) ? Infinity : given;
        // The limits of all the ancestors hold together.
        if (source.reasons !== "subtree") decided.add(`${source.kind}|${name}`);
        const reasons = REASONS[source.reasons].split(" ");
        const reason = this.reasons.of(reasons[resource] ?? reasons[Resource.gpus]);
        this.table.add({
          counter: this.counters.of(`${source.reasons}|${source.owner}|${name}`),
          resource,
          bound,
          reason,
        });
        largest.set(name, Math.min(bound, largest.get(name) ?? Infinity));
      }
    }
    const maxWall = deciding.find((each) => (each.maxWall ?? Infinity) < Infinity)?.maxWall ?? Infinity;
    return { firstLimit, limits: this.table.length - firstLimit, largest, maxWall };
  }
}
