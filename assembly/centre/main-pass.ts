import { WaitReason } from "../abi";
import { Column } from "../base/memory";
import { Controller } from "./controller";
import { Entry } from "./job";
import { NodeSet } from "./node-set";
import { Placement } from "./placement";
import { Preemption } from "./preemption";
import { Reservations } from "./reservations";
import { Vacancies } from "./vacancies";

const STARTED = -1;

/** Slurm's main scheduler. It starts jobs in order, and the first that does not fit closes its partition. */
@final
export class MainPass {
  private pass: i32 = 0;
  private closed: i32 = 0;
  /** The pass in which each partition, and after those each reservation, was last closed. */
  private readonly closedIn: Column<i32>;
  /** The nodes that are up, less those of closed partitions. */
  private readonly available: NodeSet;
  private readonly candidates: NodeSet;

  /** The first of the `sets` are those of the partitions. */
  constructor(
    private readonly controller: Controller,
    private readonly sets: Array<NodeSet>,
    private readonly reservations: Reservations,
    private readonly vacancies: Vacancies,
    private readonly placement: Placement,
    private readonly preemption: Preemption,
  ) {
    this.closedIn = Column.of<i32>(<i32>controller.rules.partitions + reservations.all.length);
    this.available = NodeSet.of(controller.nodes.count);
    this.candidates = NodeSet.of(controller.nodes.count);
  }

  /** Looks at so many entries, and returns whether a job left the queue. */
  run(depth: f64): bool {
    const controller = this.controller;
    const entries = controller.queue.entries;
    const pass = ++this.pass;
    const statistics = controller.statistics;
    const lines = <i32>controller.rules.partitions;
    const isPlain = controller.rules.counters === 0 && this.reservations.areOver;
    let hasStarted = false;
    // The jobs that this pass has given another reason than Priority.
    let unsettled = 0;
    this.closed = 0;
    this.available.copy(controller.nodes.up);
    for (let i = 0, seen = 0.0; i < entries.length && seen < depth; i++) {
      const entry = entries[i];
      if (entry.isGone) continue;
      // With every partition closed and nothing else to hold a job, the rest all wait for Priority.
      if (this.closed === lines && isPlain) {
        if (statistics.unsettled === unsettled) break;
        const job = entry.job;
        if (job.reason !== WaitReason.Priority && job.judgedIn !== pass)
          statistics.changeReason(job, WaitReason.Priority, controller.now);
        seen++;
        continue;
      }
      const wasUnsettled = entry.job.judgedIn === pass && entry.job.reason !== WaitReason.Priority;
      // A job that a limit on the number of jobs holds is not in Slurm's queue at all.
      let reason = controller.limits.holdByCount(entry.request);
      if (reason === WaitReason.None) {
        reason = this.examine(entry);
        seen++;
      }
      const job = entry.job;
      if (reason === STARTED) {
        hasStarted = true;
        // It may have had its reason from an entry in another partition.
        unsettled -= <i32>wasUnsettled;
      } else if (job.judgedIn !== pass) {
        job.judgedIn = pass;
        unsettled += <i32>(reason !== WaitReason.Priority);
        statistics.changeReason(job, reason, controller.now);
      }
    }
    controller.queue.sweep();
    return hasStarted;
  }

  private examine(entry: Entry): i32 {
    const controller = this.controller;
    const request = entry.request;
    const reservations = this.reservations;
    const isReserved = reservations.binds(request);
    const line = isReserved ? <i32>controller.rules.partitions + request.reservation : request.partition;
    let hold = controller.hold(request, null);
    if (hold !== WaitReason.None) return hold;
    if (!reservations.areOver && reservations.earliestStart(request, controller.now, entry.limit) > controller.now)
      return isReserved ? WaitReason.Reservation : WaitReason.ReqNodeNotAvail;
    if (this.closedIn[line] === this.pass) return WaitReason.Priority;

    const candidates = this.candidates;
    candidates.intersect(request.suitable, this.available);
    reservations.restrict(candidates, request, controller.now, entry.limit);
    this.vacancies.begin(request, candidates);
    if (this.vacancies.areEnough) {
      const chosen = this.placement.choose(this.vacancies);
      hold = controller.hold(request, chosen);
      if (hold !== WaitReason.None) return hold;
      controller.start(entry, chosen, false);
      return STARTED;
    }
    if (request.preempts) this.preemption.makeRoom(request, candidates);
    if (this.lacksOnlyNodesThatAreDown(entry)) return WaitReason.ReqNodeNotAvail;
    if (!controller.queue.mayBook(entry, controller.now)) return WaitReason.Resources;
    this.closedIn[line] = this.pass;
    this.closed++;
    if (!isReserved) this.available.exclude(this.sets[request.partition]);
    return WaitReason.Resources;
  }

  /** Such a job closes nothing, or it would keep an idle partition shut. */
  private lacksOnlyNodesThatAreDown(entry: Entry): bool {
    const nodes = this.controller.nodes;
    const request = entry.request;
    const candidates = this.candidates;
    candidates.intersect(request.suitable, nodes.up);
    if (candidates.count() >= request.nodes) return false;
    candidates.exclude(nodes.idle);
    if (!request.isWhole) candidates.exclude(nodes.shared);
    return candidates.count() === 0;
  }
}
