// Asks Slurm about its limits and its queue, and cancels jobs.
import { InputError } from "../../base/errors.js";
import { call, Outage } from "./slurm-call.js";

/** A cluster's name. The local one needs none. */
export type Cluster = string | undefined;

export interface ArrayJob {
  id: string;
  cluster?: Cluster;
}

/** A line of squeue: one task of an array, or a plain job. */
export interface QueueEntry extends ArrayJob {
  /** Undefined for a plain job, and for the tasks of an array that were cancelled before they started. */
  index?: number;
  state: string;
  hasEnded: boolean;
  /** Why it is pending. */
  reason: string;
  /** Its working directory, a bar, and the path of its batch script. */
  origin: string;
}

const DEFAULT_ARRAY_SIZE = 1001;
const ENDED = /^(BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|REVOKED|TIMEOUT)/;

function onCluster(cluster: Cluster): string[] {
  return cluster ? [`--clusters=${cluster}`] : [];
}

function ownUser(): string {
  return `--user=${process.getuid?.()}`;
}

/** The clusters that a value of --clusters stands for. */
export async function clustersIn(list: string | undefined, signal: AbortSignal): Promise<Cluster[]> {
  if (list !== "all") return list?.split(",") ?? [undefined];
  const args = ["--noheader", "--parsable2", "list", "clusters", "format=cluster"];
  const { output, problem } = await call("sacctmgr", args, signal);
  if (problem !== undefined) throw new Outage(`sacctmgr failed: ${problem}`);
  return output.match(/^\S+$/gm) ?? [];
}

/** The most tasks that one array may have. If the cluster does not say, Slurm's default. */
export async function arraySizeLimit(cluster: Cluster, signal: AbortSignal): Promise<number> {
  const { output } = await call("scontrol", [...onCluster(cluster), "show", "config"], signal);
  const [size, tasks] = [/^MaxArraySize\s*=\s*(\d+)/m, /max_array_tasks=(\d+)/].map(
    (pattern) => pattern.exec(output)?.[1],
  );
  const limit = Math.min(Number(size ?? DEFAULT_ARRAY_SIZE), Number(tasks ?? Infinity));
  if (limit === 0)
    throw new InputError("this cluster allows no job arrays. Run parsched without --slurm, inside one batch job.");
  return limit;
}

/** All of this user's jobs that a cluster remembers. It forgets a job some minutes after its end. */
export async function queueOf(cluster: Cluster, signal?: AbortSignal): Promise<QueueEntry[]> {
  const args = [ownUser(), "--all", "--noheader", "--array", "--states=all", "--format=%F|%K|%T|%r|%Z|%o"];
  const { output, problem } = await call("squeue", [...onCluster(cluster), ...args], signal);
  if (problem !== undefined) throw new Outage(`squeue failed: ${problem}`);
  // A path may hold a line break.
  return output.split(/\n(?=\d+\|)/).flatMap((line) => {
    const [, id, place, state, reason, origin] = /^(\d+)\|(.*?)\|(.*?)\|(.*?)\|(.*)/s.exec(line) ?? [];
    if (!id) return [];
    const index = /^\d+$/.test(place) ? Number(place) : undefined;
    return { id, cluster, index, state, hasEnded: ENDED.test(state), reason, origin };
  });
}

/** The exit status or the signal that ended a task, as a phrase. It needs no accounting daemon. */
export async function exitOf({ id, cluster }: ArrayJob, index: number, signal: AbortSignal): Promise<string> {
  const args = [...onCluster(cluster), "--oneliner", "show", "job", `${id}_${index}`];
  const { output } = await call("scontrol", args, signal);
  const [, status = "0", killer = "0"] = /\bExitCode=(\d+):(\d+)/.exec(output) ?? [];
  return killer !== "0" ? ` on signal ${killer}` : status !== "0" ? ` with exit status ${status}` : "";
}

export async function cancel({ id, cluster }: ArrayJob, signal?: AbortSignal): Promise<void> {
  const { problem } = await call("scancel", [...onCluster(cluster), ownUser(), id], signal);
  if (problem !== undefined) throw new Outage(`scancel failed: ${problem}`);
}

/** What a user would type to cancel these jobs. */
export function cancelCommand(jobs: readonly ArrayJob[]): string {
  const idsOn = (cluster: Cluster): string[] => jobs.filter((job) => job.cluster === cluster).map(({ id }) => id);
  return [...new Set(jobs.map(({ cluster }) => cluster))]
    .map((cluster) => ["scancel", ...onCluster(cluster), ...idsOn(cluster)].join(" "))
    .join("; ");
}
