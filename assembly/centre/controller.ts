import { LoggedJobRecord, RESOURCE_COUNT, Resource, RulesRecord, RunOutcome, WaitReason } from "../abi";
import { Column, RecordPool } from "../base/memory";
import { SortedList } from "../queues/sorted-list";
import { FairTree } from "./fair-tree";
import { CentreJob, Entry, Request } from "./job";
import { Limits } from "./limits";
import { NodeSet } from "./node-set";
import { Nodes } from "./nodes";
import { PriorityQueue } from "./queue";
import { CentreStatistics } from "./statistics";

/** The seconds between a job's end and the release of its nodes. */
export const CLEAN_UP: f64 = 1;
/** Jobs can preempt each other in turn for ever, so one that is killed more often than this is given up. */
const MOST_REQUEUES = 1000;

/** The life of a job, from the queue to its nodes and back. The passes decide; this keeps the books. */
@final
export class Controller {
  now: f64 = -Infinity;
  readonly statistics: CentreStatistics;
  /** The running jobs, by start plus limit, and by when they will really release their nodes. */
  readonly running: SortedList<CentreJob> = new SortedList<CentreJob>();
  readonly releases: SortedList<CentreJob> = new SortedList<CentreJob>();
  /** Killed jobs by when they are eligible again, and waiting jobs by when they are cancelled. */
  readonly requeues: SortedList<CentreJob> = new SortedList<CentreJob>();
  readonly cancels: SortedList<CentreJob> = new SortedList<CentreJob>();
  private readonly pool: RecordPool<CentreJob> = new RecordPool<CentreJob>();
  private readonly resources: i32;
  private readonly amounts: Column<f64>;
  private readonly held: NodeSet;
  /** What decay leaves over a whole period, which most running jobs are charged for. */
  private readonly decayOfPeriod: f64;

  /** `billing` has a weight for each resource, partition by partition. */
  constructor(
    readonly rules: RulesRecord,
    readonly nodes: Nodes,
    readonly queue: PriorityQueue,
    readonly limits: Limits,
    readonly tree: FairTree,
    private readonly billing: Float64Array,
  ) {
    this.statistics = new CentreStatistics(rules);
    this.resources = RESOURCE_COUNT + nodes.gpuTypes;
    this.amounts = Column.of<f64>(RESOURCE_COUNT + nodes.gpuTypes);
    this.held = NodeSet.of(nodes.count);
    this.decayOfPeriod = Math.pow(rules.decay, rules.calcPeriod);
  }

  admit(index: i32, logged: LoggedJobRecord, request: Request): CentreJob {
    const job = this.pool.take();
    if (changetype<usize>(job.amounts) === 0) {
      job.amounts = Column.of<f64>(this.resources);
      job.waited = Column.of<f64>(<i32>this.rules.reasons);
    }
    job.waited.fill(0, <i32>this.rules.reasons);
    job.index = index;
    job.requeues = 0;
    job.logged = logged;
    job.request = request;
    job.submit = logged.submit;
    job.eligible = logged.eligible;
    return job;
  }

  enqueue(job: CentreJob): void {
    this.queue.add(job);
    this.statistics.beginWait(job, this.now);
    if (job.logged.cancel < Infinity) this.cancels.insert(job.logged.cancel, job);
  }

  cancel(job: CentreJob): void {
    this.dequeue(job);
    this.pool.give(job);
  }

  /** The reason of a limit that keeps a request off the chosen nodes, or without any, off all nodes. Else `None`. */
  @inline hold(request: Request, chosen: NodeSet | null): i32 {
    if (request.record.limits === 0) return WaitReason.None;
    this.measure(request, chosen, this.amounts);
    return this.limits.hold(request, this.amounts, chosen);
  }

  /** Starts a waiting job, and returns whether it took the nodes. One that never ran in the log only leaves. */
  start(entry: Entry, chosen: NodeSet, isBackfilled: bool): bool {
    const job = entry.job;
    if (job.logged.runtime < 0) {
      this.statistics.gauges.reachedTurn++;
      this.cancel(job);
      return false;
    }
    this.dequeue(job);
    job.request = entry.request;
    this.run(job, chosen, true, isBackfilled);
    return true;
  }

  /** Runs a job from now on. One that is over before the opening is only charged, and takes no nodes. */
  run(job: CentreJob, chosen: NodeSet | null, takesNodes: bool, isBackfilled: bool): void {
    job.start = this.now;
    job.end = this.now + job.logged.runtime;
    job.outcome = RunOutcome.Ended;
    job.isBackfilled = isBackfilled;
    this.measure(job.request, chosen, job.amounts);
    if (takesNodes) {
      this.nodes.take(job, chosen!);
      this.limits.count(job.request, job.amounts, chosen!, 1);
    }
    this.running.insert(job.expectedEnd, job);
    this.releases.insert(job.end + CLEAN_UP, job);
    this.statistics.countStart(job);
  }

  /** Ends a run early, unless it ends by then anyway. */
  kill(job: CentreJob, time: f64, outcome: RunOutcome): void {
    if (job.end <= time) return;
    this.releases.remove(job.end + CLEAN_UP, job);
    job.end = time;
    job.outcome = outcome;
    this.releases.insert(time + CLEAN_UP, job);
  }

  releaseNext(): void {
    const job = this.releases.shift();
    this.running.remove(job.expectedEnd, job);
    job.copyNodesTo(this.held);
    if (job.words) this.limits.count(job.request, job.amounts, this.held, -1);
    this.nodes.release(job);
    if (this.rules.chargesAtEnd !== 0) this.charge(job, job.end);
    this.statistics.countEnd(job, this.held);
    const isCancelled = job.outcome === RunOutcome.Preempted && job.request.record.cancelsIfPreempted !== 0;
    if (job.outcome === RunOutcome.Ended) this.pool.give(job);
    else if (isCancelled || this.rules.requeueDelay === Infinity || job.requeues++ === MOST_REQUEUES) {
      this.statistics.gauges.killed++;
      this.pool.give(job);
    } else {
      this.statistics.gauges.requeues++;
      job.submit = job.end;
      job.eligible = max(this.now, job.end + this.rules.requeueDelay);
      this.requeues.insert(job.eligible, job);
    }
  }

  /** Decays usage, charges the running jobs, ranks the users and renews every priority. */
  updatePriorities(): void {
    if (this.rules.fairShareWeight > 0) {
      if (this.queue.updatedAt > -Infinity) this.tree.scaleUsage(this.decayOfPeriod);
      const running = this.running;
      for (let slot = running.first; slot.key < Infinity; slot = running.after(slot)) this.charge(slot.item, this.now);
      this.tree.rankUsers();
    }
    this.queue.update(this.now);
  }

  private charge(job: CentreJob, until: f64): void {
    const rules = this.rules;
    if (rules.fairShareWeight === 0) return;
    const seconds = until - max(job.start, this.queue.updatedAt);
    const left = seconds === rules.calcPeriod ? this.decayOfPeriod : Math.pow(rules.decay, seconds);
    const record = job.request.record;
    this.tree.charge(<i32>record.association, job.amounts[Resource.Billing] * record.usageFactor * seconds * left);
  }

  private dequeue(job: CentreJob): void {
    this.queue.remove(job);
    this.statistics.endWait(job, this.now);
    if (job.logged.cancel < Infinity) this.cancels.remove(job.logged.cancel, job);
  }

  private measure(request: Request, chosen: NodeSet | null, amounts: Column<f64>): void {
    this.nodes.measure(request, chosen, amounts);
    let rate = 0.0;
    for (let resource = 0; resource < this.resources; resource++) {
      const term = this.billing[request.partition * this.resources + resource] * amounts[resource];
      rate = this.rules.billsLargest !== 0 ? max(rate, term) : rate + term;
    }
    amounts[Resource.Billing] = rate;
  }
}
