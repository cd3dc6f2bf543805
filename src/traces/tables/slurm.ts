// What Slurm's records mean, beyond being a table.
import type { Header } from "./header.js";

/** Slurm's database numbers the first twelve states in this order. */
const STATES =
  "PENDING RUNNING SUSPENDED COMPLETED CANCELLED FAILED TIMEOUT NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE OUT_OF_MEMORY REQUEUED RESIZING REVOKED".split(
    " ",
  );
export const NUMBERED_STATES: ReadonlyMap<string, string> = new Map(
  STATES.slice(0, 12).map((name, i) => [`${i}`, name]),
);

/** A state of Slurm's, without who cancelled the job, and made whole if its column cut it short. A data frame writes 3 as 3.0. */
export function slurmState(text: string): string {
  if (STATES.includes(text)) return text;
  const word = text
    .toUpperCase()
    .replace(/ BY .*|\+$|\.0+$/s, "")
    .trim();
  return (text.endsWith("+") && STATES.find((state) => state.startsWith(word))) || (NUMBERED_STATES.get(word) ?? word);
}

/** Why a job in this state cannot be replayed, if it cannot. */
export function unfinished(state: string): string | undefined {
  if (/^(pending|rejected)$/i.test(state)) return "never ran";
  return /^(running|suspended)$/i.test(state) ? "still running" : undefined;
}

const RESOURCES = { cpu: /(?:^|,)(?:cpu|1)=([\d.K]+)(?:,|$)/, node: /(?:^|,)(?:node|4)=([\d.K]+)(?:,|$)/ };

/** A count from a list such as `cpu=16,mem=62.50G,node=1` or the database's `1=16,2=64000,4=1`, or the empty text. */
export function resourceCount(list: string, resource: keyof typeof RESOURCES): string {
  return RESOURCES[resource].exec(list)?.[1] ?? "";
}

export function isResourceList(key: string): boolean {
  return key.endsWith("tres") || key === "tresalloc";
}

/** Whether a list of nodes says that the job was given none. */
export function namesNoNode(list: string): boolean {
  return list.startsWith("None assi") || list === "(null)";
}

const NAMED_STEP = /\.(batch|extern|interactive)$/;

/** Tells the steps of a job from jobs. */
export class StepTest {
  /** The columns of ids, and those that a step leaves empty. */
  readonly ids: readonly number[];
  readonly onlyOfJobs: readonly number[];
  private readonly name: number;
  private lastJob = "";

  constructor(private readonly header: Header) {
    const { keys, roles, isSacct } = header;
    const where = (pattern: RegExp): number[] => [...keys.keys()].filter((i) => pattern.test(keys[i]));
    this.ids = isSacct ? where(/^jobid(raw)?$/) : roles.id.slice(0, 1).map(({ index }) => index);
    this.onlyOfJobs = where(/^(user|uid|group|gid|partition|timelimit(raw)?)$/);
    this.name = keys.indexOf("jobname");
  }

  /** Whether this is sacct's output, and no column would show a step for what it is. */
  get isBlind(): boolean {
    return this.header.isSacct && this.ids.length + this.onlyOfJobs.length === 0;
  }

  /** Undefined where a row does not show which it is. */
  isStep(cells: readonly string[]): boolean | undefined {
    const { ids, onlyOfJobs } = this;
    if (!this.header.isSacct) return ids.length > 0 && this.followsItsJob(cells[ids[0]]);
    // A job's own id may have gained a dot, as 12 becomes 12.0 in a data frame.
    if (ids.some((i) => cells[i].includes(".")))
      return onlyOfJobs.length === 0 || onlyOfJobs.some((i) => cells[i] === "") || NAMED_STEP.test(cells[ids[0]]);
    // A narrow column cuts an id short, and the dot of a step may be lost with the rest.
    if (ids.some((i) => !cells[i].endsWith("+"))) return false;
    if (onlyOfJobs.length > 0) return onlyOfJobs.every((i) => cells[i] === "");
    return ids.length > 0 || /^(batch|extern)$/.test(cells[this.name] ?? "") ? undefined : false;
  }

  /** An export whose columns were renamed still has each step under its job, as 70.0 is under 70. */
  private followsItsJob(id: string): boolean {
    const dot = id.lastIndexOf(".");
    if (dot < 0) this.lastJob = id;
    return dot > 0 && (NAMED_STEP.test(id) || (id.slice(0, dot) === this.lastJob && /\.\d+$/.test(id)));
  }
}
