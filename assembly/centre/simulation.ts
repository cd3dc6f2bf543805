// The clock of a centre: arrivals, ends, outages and Slurm's timers. Time moves in whole seconds.
import {
  AssociationRecord,
  CENTRE_GAUGES_BYTES,
  CentreNodeRecord,
  CentreOutput,
  ChangeKind,
  ChangeRecord,
  LimitRecord,
  LOGGED_JOB_BYTES,
  LoggedJobRecord,
  RequestRecord,
  ReservationRecord,
  RulesRecord,
  RunOutcome,
} from "../abi";
import { BackfillPass } from "./backfill";
import { CLEAN_UP, Controller } from "./controller";
import { FairTree } from "./fair-tree";
import { CentreJob, Request } from "./job";
import { Limits } from "./limits";
import { MainPass } from "./main-pass";
import { NodeSet } from "./node-set";
import { Nodes } from "./nodes";
import { Placement } from "./placement";
import { Preemption } from "./preemption";
import { PreemptionTable, PriorityQueue } from "./queue";
import { Reservations } from "./reservations";
import { Table } from "./table";
import { Vacancies } from "./vacancies";

/** Slurm's threads look for work once a second. */
const TICK: f64 = 1;

@final
export class Centre {
  private readonly rules: RulesRecord;
  private readonly vacancies: Vacancies;
  private readonly main: MainPass;
  private readonly backfill: BackfillPass;
  private readonly scratch: NodeSet;
  private arrived: i32 = 0;
  private changed: i32 = 0;

  /** When each timer fires next. The two that wait for a change are infinite until there is one. */
  private updateAt: f64;
  private fullPassAt: f64;
  private mainPassAt: f64 = Infinity;
  private backfillAt: f64;
  /** The earliest times at which those two may fire. */
  private mainPassDue: f64;
  private backfillDue: f64;
  /** Whether a full pass could do what the last one did not. */
  private isStale: bool = true;

  constructor(
    readonly controller: Controller,
    private readonly placement: Placement,
    table: PreemptionTable,
    sets: Array<NodeSet>,
    private readonly reservations: Reservations,
    private readonly requests: Array<Request>,
    private readonly nodeLists: Float64Array,
    private readonly changes: Table<ChangeRecord>,
    readonly jobs: Table<LoggedJobRecord>,
  ) {
    const rules = controller.rules;
    const vacancies = new Vacancies(controller.nodes);
    const preemption = new Preemption(controller, table, vacancies, placement);
    this.rules = rules;
    this.vacancies = vacancies;
    this.main = new MainPass(controller, sets, reservations, vacancies, placement, preemption);
    this.backfill = new BackfillPass(controller, reservations, vacancies, placement, preemption);
    this.scratch = NodeSet.of(controller.nodes.count);
    this.updateAt = rules.multifactor !== 0 ? rules.firstUpdate : Infinity;
    this.fullPassAt = rules.firstFullPass;
    this.mainPassDue = rules.reacts !== 0 ? rules.opening : Infinity;
    this.backfillAt = rules.firstBackfill;
    this.backfillDue = rules.firstBackfill;
  }

  /** Runs the next second in which something happens, and returns whether there was one. */
  step(): bool {
    const controller = this.controller;
    const event = min(
      min(this.nextArrival, this.nextChange),
      min(controller.releases.firstKey, min(controller.requeues.firstKey, controller.cancels.firstKey)),
    );
    // Jobs that an idle machine does not start, with nothing more to come, would wait for ever.
    if (!this.hasJobs || (event === Infinity && !this.hasPassDue)) return false;
    const now = min(min(event, this.updateAt), min(this.fullPassAt, min(this.mainPassAt, this.backfillAt)));
    if (now > this.rules.until) return false;
    controller.statistics.advance(now, controller.nodes.idleGpus);
    controller.now = now;
    if (event === now) this.handleEvents(now);
    if (this.updateAt === now) {
      controller.updatePriorities();
      this.updateAt += this.rules.calcPeriod;
      if (controller.queue.entries.length > 0 && event < Infinity) this.noteChange();
    }
    this.runPasses(now);
    return true;
  }

  /** Whether any job is still to come, waits or runs. */
  private get hasJobs(): bool {
    const controller = this.controller;
    const next = min(this.nextArrival, min(controller.releases.firstKey, controller.requeues.firstKey));
    return next < Infinity || controller.queue.entries.length > 0;
  }

  private get hasPassDue(): bool {
    return (this.isStale && this.fullPassAt < Infinity) || min(this.mainPassAt, this.backfillAt) < Infinity;
  }

  private get nextArrival(): f64 {
    return this.arrived < this.jobs.length ? this.jobs.at(this.arrived).arrival : Infinity;
  }

  private get nextChange(): f64 {
    return this.changed < this.changes.length ? this.changes.at(this.changed).time : Infinity;
  }

  private handleEvents(now: f64): void {
    const controller = this.controller;
    while (controller.releases.firstKey === now) {
      controller.releaseNext();
      this.requestMainPass(now + TICK);
    }
    while (this.nextChange === now) this.apply(this.changes.at(this.changed++));
    while (controller.requeues.firstKey === now) this.enqueue(controller.requeues.shift());
    while (this.nextArrival === now) this.arrive(this.arrived++);
    controller.statistics.gauges.arrived = <f64>this.arrived;
    while (controller.cancels.firstKey <= now) {
      controller.cancel(controller.cancels.head);
      this.requestMainPass(now + TICK);
    }
    controller.queue.sweep();
    this.noteChange();
  }

  private runPasses(now: f64): void {
    const rules = this.rules;
    if (this.fullPassAt === now || this.mainPassAt === now) {
      const isFull = this.fullPassAt === now;
      // With time alone, a job can come to reach into a reservation, or grow old enough to close its partition.
      const isNeeded = !isFull || this.isStale || !this.reservations.areOver || rules.leastAgeToBook > 0;
      if (isFull) {
        this.fullPassAt += rules.schedInterval;
        this.isStale = false;
      }
      this.mainPassAt = Infinity;
      this.mainPassDue = now + max(rules.batchDelay, TICK);
      if (isNeeded && this.main.run(isFull ? Infinity : rules.queueDepth)) this.noteChange();
    }
    if (this.backfillAt === now) {
      this.backfillAt = Infinity;
      this.backfillDue = now + rules.backfillInterval;
      if (this.backfill.run()) this.noteChange();
    }
  }

  private noteChange(): void {
    this.isStale = true;
    this.backfillAt = min(this.backfillAt, max(this.backfillDue, this.controller.now + TICK));
  }

  private requestMainPass(time: f64): void {
    this.mainPassAt = min(this.mainPassAt, max(this.mainPassDue, time));
  }

  private enqueue(job: CentreJob): void {
    this.controller.enqueue(job);
    this.requestMainPass(this.controller.now);
  }

  private arrive(index: i32): void {
    const logged = this.jobs.at(index);
    const job = this.controller.admit(index, logged, this.requests[<i32>logged.request]);
    if (logged.recordedNodes < 0 || !this.followLog(job)) this.enqueue(job);
  }

  /** Starts a job as the log has it: on its recorded nodes, or if the centre has changed, on others that have room. */
  private followLog(job: CentreJob): bool {
    const controller = this.controller;
    const request = job.request;
    const recorded = this.scratch;
    recorded.readList(this.nodeLists, <i32>job.logged.recordedNodes);
    if (controller.now + job.logged.runtime + CLEAN_UP <= this.rules.opening) {
      controller.run(job, recorded.count() === request.nodes ? recorded : null, false, false);
      return true;
    }
    recorded.intersect(recorded, request.suitable);
    this.vacancies.begin(request, recorded);
    if (!this.vacancies.areEnough) this.vacancies.begin(request, request.suitable);
    if (!this.vacancies.areEnough) return false;
    controller.run(job, this.placement.choose(this.vacancies), true, false);
    return true;
  }

  private apply(change: ChangeRecord): void {
    const controller = this.controller;
    const kind = <ChangeKind>(<i32>change.kind);
    const node = <i32>change.node;
    if (kind === ChangeKind.UsageReset) controller.tree.scaleUsage(0);
    else if (kind === ChangeKind.ReservationEdge) this.reservations.forgetEnded(controller.now);
    else controller.nodes.changeOutages(node, kind === ChangeKind.NodeReturns ? -1 : 1);
    if (kind === ChangeKind.NodeReturns || kind === ChangeKind.ReservationEdge) this.requestMainPass(controller.now);
    if (kind !== ChangeKind.NodeFails || controller.now < this.rules.opening || controller.nodes.idle.has(node)) return;
    this.scratch.clear();
    this.scratch.add(node);
    const running = controller.running;
    for (let slot = running.first; slot.key < Infinity; slot = running.after(slot))
      if (slot.item.nodesIn(this.scratch) > 0) controller.kill(slot.item, controller.now, RunOutcome.NodeFailed);
  }
}

/** `sets` says where in `nodeLists` each set of nodes begins. `preempts` has a flag for each pair of classes. */
export function newCentre(
  rules: Float64Array,
  nodes: Float64Array,
  gpus: Float64Array,
  nodeLists: Float64Array,
  sets: Float64Array,
  billing: Float64Array,
  requests: Float64Array,
  limits: Float64Array,
  preempts: Float64Array,
  associations: Float64Array,
  reservations: Float64Array,
  changes: Float64Array,
  jobs: Float64Array,
): Centre {
  const given = changetype<RulesRecord>(rules.dataStart);
  const hardware = new Table<CentreNodeRecord>(nodes);
  const nodeSets: NodeSet[] = [];
  for (let i = 0; i < sets.length; i++) {
    nodeSets.push(NodeSet.of(hardware.length));
    nodeSets[i].readList(nodeLists, <i32>sets[i]);
  }
  const table = new PreemptionTable(preempts, <i32>given.preemptClasses);
  const records = new Table<RequestRecord>(requests);
  const all: Request[] = [];
  for (let i = 0; i < records.length; i++) {
    const record = records.at(i);
    const suitable = nodeSets[<i32>record.suitable];
    const request = new Request(i, record, suitable, nodeSets[<i32>record.considered], given.countsMemory !== 0);
    request.preempts = table.allowsAny(request);
    all.push(request);
  }
  const tree = new FairTree(new Table<AssociationRecord>(associations));
  const controller = new Controller(
    given,
    new Nodes(given, hardware, gpus),
    new PriorityQueue(given, all, tree, table),
    new Limits(new Table<LimitRecord>(limits), <i32>given.counters, hardware.length),
    tree,
    billing,
  );
  return new Centre(
    controller,
    new Placement(controller.nodes, hardware),
    table,
    nodeSets,
    new Reservations(new Table<ReservationRecord>(reservations), nodeSets),
    all,
    nodeLists,
    new Table<ChangeRecord>(changes),
    new Table<LoggedJobRecord>(jobs),
  );
}

/** Runs so many instants at most, and returns whether the simulation is over. */
export function advanceCentre(centre: Centre, instants: i32): bool {
  for (let i = 0; i < instants; i++) if (!centre.step()) return true;
  return false;
}

export function centreOutput(centre: Centre, what: CentreOutput): usize {
  const statistics = centre.controller.statistics;
  if (what === CentreOutput.Gauges) return changetype<usize>(statistics.gauges);
  if (what === CentreOutput.Jobs) return changetype<usize>(centre.jobs.at(0));
  if (what === CentreOutput.Reasons) return changetype<usize>(statistics.reasons);
  if (what === CentreOutput.Factors) return changetype<usize>(centre.controller.tree.factors);
  return (what === CentreOutput.Runs ? statistics.runs : statistics.runNodes).dataStart;
}

/** How many floats an output has. */
export function centreOutputLength(centre: Centre, what: CentreOutput): i32 {
  const controller = centre.controller;
  if (what === CentreOutput.Gauges) return <i32>CENTRE_GAUGES_BYTES >> 3;
  if (what === CentreOutput.Jobs) return centre.jobs.length * (<i32>LOGGED_JOB_BYTES >> 3);
  if (what === CentreOutput.Reasons) return <i32>(controller.rules.groups * controller.rules.reasons);
  if (what === CentreOutput.Factors) return controller.tree.associations.length;
  return (what === CentreOutput.Runs ? controller.statistics.runs : controller.statistics.runNodes).length;
}
