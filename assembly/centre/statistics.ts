import { CentreGaugesRecord, Resource, RUN_BYTES, RulesRecord, RunOutcome, RunRecord, WaitReason } from "../abi";
import { Column } from "../base/memory";
import { CentreJob } from "./job";
import { NodeSet } from "./node-set";

/** What a centre did from the opening on. Nothing here feeds a decision. */
@final
export class CentreStatistics {
  readonly gauges: CentreGaugesRecord = new CentreGaugesRecord();
  /** The seconds of first waits, by group and then reason. */
  readonly reasons: Column<f64>;
  readonly runs: Array<f64> = [] as f64[];
  readonly runNodes: Array<f64> = [] as f64[];
  /** How many jobs wait for any other reason than `Priority`. */
  unsettled: i32 = 0;
  private waitingForGpus: i32 = 0;

  constructor(private readonly rules: RulesRecord) {
    this.reasons = Column.of<f64>(<i32>(rules.groups * rules.reasons));
    this.gauges.now = rules.opening;
    this.gauges.lastEnd = rules.opening;
  }

  advance(now: f64, idleGpus: i32): void {
    const gauges = this.gauges;
    if (now <= gauges.now) return;
    if (this.waitingForGpus > 0) gauges.idleGpuTime += <f64>idleGpus * (now - gauges.now);
    gauges.now = now;
  }

  beginWait(job: CentreJob, now: f64): void {
    job.waited.fill(0, <i32>this.rules.reasons);
    job.reason = WaitReason.None;
    job.reasonSince = now;
    this.unsettled++;
    this.waitingForGpus += <i32>(job.request.gpusPerNode > 0);
  }

  /** Charges the time since a job's last reason to that one. */
  @inline changeReason(job: CentreJob, reason: i32, now: f64): void {
    if (reason === job.reason) return;
    job.waited[job.reason] = job.waited[job.reason] + now - job.reasonSince;
    this.unsettled += <i32>(job.reason === WaitReason.Priority) - <i32>(reason === WaitReason.Priority);
    job.reason = reason;
    job.reasonSince = now;
  }

  endWait(job: CentreJob, now: f64): void {
    this.changeReason(job, -1, now);
    this.unsettled--;
    this.waitingForGpus -= <i32>(job.request.gpusPerNode > 0);
  }

  countStart(job: CentreJob): void {
    const logged = job.logged;
    if (logged.start >= 0) return;
    logged.start = job.start;
    logged.backfilled = job.isBackfilled ? 1 : 0;
    if (logged.group < 0) return;
    const reasons = <i32>this.rules.reasons;
    for (let reason = 0, at = <i32>logged.group * reasons; reason < reasons; reason++, at++)
      this.reasons[at] = this.reasons[at] + job.waited[reason];
  }

  countEnd(job: CentreJob, nodes: NodeSet): void {
    const gauges = this.gauges;
    const time = max(0.0, job.end - max(job.start, this.rules.opening));
    job.logged.end = job.end;
    gauges.lastEnd = max(gauges.lastEnd, job.end);
    gauges.cpuTime += time * job.amounts[Resource.Cpus];
    gauges.memoryTime += time * job.amounts[Resource.Memory];
    gauges.gpuTime += time * job.amounts[Resource.Gpus];
    if (job.outcome !== RunOutcome.Ended) gauges.lostCpuTime += time * job.amounts[Resource.Cpus];
    if (this.rules.recordsRuns !== 0 && job.end >= this.rules.opening) this.record(job, nodes);
  }

  private record(job: CentreJob, nodes: NodeSet): void {
    const at = <usize>this.runs.length;
    for (let i: usize = 0; i < RUN_BYTES; i += 8) this.runs.push(0);
    const run = changetype<RunRecord>(this.runs.dataStart + (at << 3));
    let longest = 0;
    for (let reason = 1; reason < <i32>this.rules.reasons; reason++)
      if (job.waited[reason] > job.waited[longest]) longest = reason;
    run.job = <f64>job.index;
    run.request = <f64>job.request.index;
    run.eligible = job.eligible;
    run.start = job.start;
    run.end = job.end;
    run.cpus = job.amounts[Resource.Cpus];
    run.memory = job.amounts[Resource.Memory];
    run.gpus = job.amounts[Resource.Gpus];
    run.backfilled = job.isBackfilled ? 1 : 0;
    run.outcome = <f64>job.outcome;
    run.reason = <f64>longest;
    run.waitForResources = job.waited[WaitReason.Resources];
    run.nodes = <f64>this.runNodes.length;
    nodes.writeList(this.runNodes);
  }
}
