// What jobs ask for, and what they hold.
import { LoggedJobRecord, RequestRecord, RunOutcome } from "../abi";
import { Column } from "../base/memory";
import { NodeSet } from "./node-set";

const ABOVE_ALL_TIERS: f64 = 1e10;

/** A request, with the fields that the passes read most in the form that they need. */
@final
export class Request {
  readonly partition: i32;
  readonly reservation: i32;
  readonly nodes: i32;
  readonly isWhole: bool;
  /** What one node must have free. Where the totals do not divide evenly, it is the larger share. */
  readonly cpusPerNode: i32;
  readonly memoryPerNode: i32;
  readonly gpusPerNode: i32;
  readonly gpuType: i32;
  readonly preemptClass: i32;
  /** What orders the queue before priority does: a reservation, and then the tier. */
  readonly precedence: f64;
  /** Whether there is any class of job that it may preempt. */
  preempts: bool = false;

  constructor(
    readonly index: i32,
    readonly record: RequestRecord,
    readonly suitable: NodeSet,
    readonly considered: NodeSet,
    countsMemory: bool,
  ) {
    this.partition = <i32>record.partition;
    this.reservation = <i32>record.reservation;
    this.nodes = <i32>record.nodes;
    this.isWhole = record.whole !== 0;
    this.cpusPerNode = <i32>Math.ceil(record.cpus / record.nodes);
    this.memoryPerNode = countsMemory ? <i32>Math.ceil(record.memory / record.nodes) : 0;
    this.gpusPerNode = <i32>Math.ceil(record.gpus / record.nodes);
    this.gpuType = <i32>record.gpuType;
    this.preemptClass = <i32>record.preemptClass;
    this.precedence = record.tier + (record.reservation >= 0 ? ABOVE_ALL_TIERS : 0);
  }

  /** Whether a node has room for both requests or for neither, whatever runs. */
  @inline fitsLike(other: Request): bool {
    return (
      this === other ||
      (this.suitable === other.suitable &&
        this.considered === other.considered &&
        this.isWhole === other.isWhole &&
        !this.preempts &&
        !other.preempts &&
        (this.isWhole ||
          (this.cpusPerNode === other.cpusPerNode &&
            this.memoryPerNode === other.memoryPerNode &&
            this.gpusPerNode === other.gpusPerNode &&
            this.gpuType === other.gpuType)))
    );
  }

  /** Whether the other request could start wherever this one could, as far as nodes go. */
  @inline needsAllOf(other: Request): bool {
    return this.nodes >= other.nodes && this.reservation === other.reservation && this.fitsLike(other);
  }

  /** The part of a total that goes to the job's node of this rank. The first nodes take the remainder. */
  shareOf(total: f64, rank: i32): i32 {
    return <i32>((<i64>total + <i64>(this.nodes - 1 - rank)) / <i64>this.nodes);
  }
}

/** Some of the nodes of a running job: one word of a `NodeSet`. */
@final
@unmanaged
export class NodeWord {
  next: NodeWord | null;
  index: i32;
  bits: u64;
}

/** What a job holds of a node that it shares. If its GPUs there are of several types, it has one of these for each. */
@final
@unmanaged
export class Share {
  next: Share | null;
  node: i32;
  cpus: i32;
  memory: i32;
  gpus: i32;
  gpuType: i32;
}

/** A job's place in the queue of one partition. */
@final
@unmanaged
export class Entry {
  /** The job's entry for its next partition. */
  sibling: Entry | null;
  job: CentreJob;
  request: Request;
  priority: f64;
  /** Copies of what the passes and the sorting read of the job. Its age counts from `since`. */
  limit: f64;
  submit: f64;
  since: f64;
  order: f64;
  array: f64;
  /** Whether the job has left the queue, and the entry waits to be swept out. */
  isGone: bool;
}

/** A job that waits or runs. */
@final
@unmanaged
export class CentreJob {
  index: i32;
  logged: LoggedJobRecord;
  /** A requeue renews these two. */
  submit: f64;
  eligible: f64;

  requeues: i32;

  entries: Entry | null;
  reason: i32;
  reasonSince: f64;
  /** The main pass that last gave it a reason. */
  judgedIn: i32;
  /** The seconds of this wait, by reason. */
  waited: Column<f64>;

  /** The request that it runs under, or while it waits, its first. */
  request: Request;
  start: f64;
  end: f64;
  outcome: RunOutcome;
  isBackfilled: bool;
  /** What it holds, by `Resource`. */
  amounts: Column<f64>;
  words: NodeWord | null;
  /** A job on whole nodes has none. */
  shares: Share | null;
  /** While victims are chosen: how early it is released. */
  urgency: f64;

  @inline get expectedEnd(): f64 {
    return this.start + this.logged.limit;
  }

  /** How many of its nodes are in a set. */
  nodesIn(set: NodeSet): i32 {
    let count = 0;
    let word = this.words;
    while (word) {
      count += <i32>popcnt(word.bits & set.word(word.index));
      word = word.next;
    }
    return count;
  }

  copyNodesTo(set: NodeSet): void {
    set.clear();
    let word = this.words;
    while (word) {
      set.setWord(word.index, word.bits);
      word = word.next;
    }
  }
}
