// What the result of a centre's Slurm has beside its metrics.

/** The mean wait in seconds, divided among Slurm's reasons. */
export type WaitReasons = Record<string, number>;

/** The mean waits of some jobs, in the log and in the simulation. */
export interface WaitComparison {
  name: string;
  jobs: number;
  recorded: number;
  simulated: number;
}

export interface Validation {
  all: WaitComparison;
  partitions: WaitComparison[];
  /** By when the jobs became eligible. Each period is named by its beginning. */
  periods: WaitComparison[];
  /** What this simulation leaves out or assumes, which could set the two apart. */
  causes: string[];
}

/** Counts are means over the replications. */
export interface CentreResult {
  waitReasons: WaitReasons;
  /** Jobs that ran in the log and never could here. They are not in the waits. */
  neverStarted: number;
  /** Jobs that were killed and not requeued. */
  killed: number;
  /** Jobs that never ran in the log, and whose turn came here. They left without using nodes. */
  cancelledInTurn: number;
  /** Only the centre as it was has one, with no what-if. */
  validation?: Validation;
}

/** The columns that a centre adds to a schedule. */
export interface CentreColumns {
  /** The reason that most of the wait was charged to. */
  reason: readonly string[];
  user: readonly string[];
  account: readonly string[];
  partition: readonly string[];
  qos: readonly string[];
  /** In MB. */
  memory: Float64Array;
  gpus: Float64Array;
  nodeList: readonly string[];
  /** NODE_FAIL or PREEMPTED, if the run was killed. */
  killedBy: readonly string[];
  recordedWait: Float64Array;
}

/** Two runs of one Slurm differ by up to a tenth, and single seeds by more. A wait under a minute is mostly timers. */
const FAR = { all: 0.25, partition: 0.5, seconds: 60 };
/** A partition with a smaller share of the jobs is too noisy to judge by. */
const NOTABLE_SHARE = 0.1;

/** The comparison that shows the simulation to be far from the log, if one does. */
export function farFromRecorded({ all, partitions }: Validation): WaitComparison | undefined {
  const isFar = ({ recorded, simulated }: WaitComparison, share: number): boolean =>
    Math.abs(simulated - recorded) > Math.max(FAR.seconds, share * recorded);
  return isFar(all, FAR.all)
    ? all
    : partitions.find((each) => each.jobs >= NOTABLE_SHARE * all.jobs && isFar(each, FAR.partition));
}
