import { Slot } from "../queues/sorted-list";
import { Controller } from "./controller";
import { CentreJob, Request } from "./job";
import { NodeSet } from "./node-set";
import { Preemption } from "./preemption";
import { Vacancies } from "./vacancies";

/** cons_tres releases jobs in batches, of which the first is this many seconds wide. */
const FIRST_WIDTH: f64 = 30;

/** When a request could start, if every running job lasts to its limit. Jobs that it may preempt count as absent. */
@final
export class Forecast {
  /** The nodes that fit by `time`. `slot` holds the next job to end. */
  private readonly ahead: Vacancies;
  private time: f64 = Infinity;
  private slot: Slot<CentreJob> = changetype<Slot<CentreJob>>(0);

  constructor(
    private readonly controller: Controller,
    private readonly preemption: Preemption,
    private readonly vacancies: Vacancies,
  ) {
    this.ahead = new Vacancies(controller.nodes);
  }

  /**
   * The earliest start on the candidates, or infinity. It leaves the vacancies as they will be then.
   * Jobs on any of the `considered` nodes count towards a batch, even where the request's GPUs are lacking.
   */
  earliestStart(request: Request, candidates: NodeSet, considered: NodeSet): f64 {
    const controller = this.controller;
    const vacancies = this.vacancies;
    vacancies.begin(request, candidates);
    if (!vacancies.areEnough) this.preemption.releaseAll(vacancies);
    if (vacancies.areEnough) return controller.now;

    const running = controller.running;
    const inBatches = controller.rules.consumable !== 0;
    let origin: f64 = NaN;
    let width = FIRST_WIDTH;
    let last: f64 = Infinity;
    let slot = this.skipVictims(running.first, request);
    while (slot.key < Infinity) {
      const end = slot.key;
      const touches = vacancies.release(slot.item) || (considered !== candidates && slot.item.nodesIn(considered) > 0);
      slot = this.skipVictims(running.after(slot), request);
      if (!touches) continue;
      last = end;
      if (inBatches) {
        if (Number.isNaN(origin)) origin = (Math.floor(end / FIRST_WIDTH) + 1) * FIRST_WIDTH;
        if (slot.key <= origin + width) continue;
        do width *= 2;
        while (slot.key > origin + width && slot.key < Infinity);
      }
      if (vacancies.areEnough) break;
    }
    if (!vacancies.areEnough) return Infinity;
    return last > controller.now ? last : max(last + controller.rules.overrun, controller.now + 1);
  }

  /** Call it whenever the running jobs may have changed. */
  forget(): void {
    this.time = Infinity;
  }

  /** The nodes that fit once the jobs expected to end by a time have gone. No start by that time can use another. */
  fittingBy(request: Request, time: f64): Vacancies {
    const ahead = this.ahead;
    const running = this.controller.running;
    if (time < this.time || !request.fitsLike(ahead.request)) {
      ahead.begin(request, request.suitable);
      this.preemption.releaseAll(ahead);
      this.slot = running.first;
    }
    ahead.request = request;
    this.time = time;
    let slot = this.slot;
    for (; slot.key <= time; slot = running.after(slot))
      if (!this.preemption.table.allows(ahead.request, slot.item.request)) ahead.release(slot.item);
    this.slot = slot;
    return ahead;
  }

  @inline private skipVictims(first: Slot<CentreJob>, request: Request): Slot<CentreJob> {
    let slot = first;
    while (request.preempts && slot.key < Infinity && this.preemption.table.allows(request, slot.item.request))
      slot = this.controller.running.after(slot);
    return slot;
  }
}
