import { RulesRecord, WaitReason } from "../abi";
import { Column } from "../base/memory";
import { Bookings } from "./bookings";
import { Controller } from "./controller";
import { Floors } from "./floors";
import { Forecast } from "./forecast";
import { Entry } from "./job";
import { NodeSet } from "./node-set";
import { Placement } from "./placement";
import { Preemption } from "./preemption";
import { Reservations } from "./reservations";
import { Vacancies } from "./vacancies";

/** Counts that begin at zero in each pass. */
@final
class Quotas {
  private pass: i32 = 0;
  private readonly countedIn: Column<i32>;
  private readonly counts: Column<i32>;

  constructor(length: i32) {
    this.countedIn = Column.of<i32>(length);
    this.counts = Column.of<i32>(length);
  }

  reset(): void {
    this.pass++;
  }

  @inline isFull(index: f64, most: f64): bool {
    return most < Infinity && this.countedIn[<i32>index] === this.pass && <f64>this.counts[<i32>index] >= most;
  }

  use(index: f64): void {
    const at = <i32>index;
    this.counts[at] = this.countedIn[at] === this.pass ? this.counts[at] + 1 : 1;
    this.countedIn[at] = this.pass;
  }
}

/** Slurm's backfill scheduler. Each job in turn starts, or books the named nodes on which it could start first. */
@final
export class BackfillPass {
  private readonly rules: RulesRecord;
  private readonly bookings: Bookings;
  private readonly forecast: Forecast;
  private readonly floors: Floors = new Floors();
  private readonly candidates: NodeSet;
  private readonly considered: NodeSet;
  /** The entries examined, and the bookings made. A partition's quota has the partition's index. */
  private readonly examined: Quotas;
  private readonly booked: Quotas;
  private tested: f64 = 0;
  private started: f64 = 0;
  /** The fewest entries that will have been tested when the pass comes to the next that could start. */
  private reach: f64 = 0;
  /** When the booking of the latest entry begins. */
  private bookedFrom: f64 = Infinity;
  private readonly hasQuotas: bool;

  constructor(
    private readonly controller: Controller,
    private readonly reservations: Reservations,
    private readonly vacancies: Vacancies,
    private readonly placement: Placement,
    private readonly preemption: Preemption,
  ) {
    const rules = controller.rules;
    this.rules = rules;
    this.hasQuotas =
      min(min(rules.mostPerUser, rules.mostPerPartition), min(rules.mostPerAssociation, rules.mostPerUserPartition)) <
      Infinity;
    this.bookings = new Bookings(controller.nodes.count);
    this.forecast = new Forecast(controller, preemption, vacancies);
    this.candidates = NodeSet.of(controller.nodes.count);
    this.considered = NodeSet.of(controller.nodes.count);
    this.examined = new Quotas(<i32>controller.rules.quotas);
    this.booked = new Quotas(<i32>controller.rules.quotas);
  }

  /**
   * Returns whether a job left the queue. No plan outlasts its pass, and bookings only ever take chances away.
   * So the pass ends as soon as no later entry could start now, which changes nothing but its cost.
   */
  run(): bool {
    const rules = this.rules;
    const entries = this.controller.queue.entries;
    this.bookings.clear();
    this.examined.reset();
    this.booked.reset();
    this.tested = 0;
    this.started = 0;
    this.floors.clear();
    this.forecast.forget();
    for (let i = 0, hope = -1; this.started < rules.mostStarted && this.tested < rules.mostTested; i++) {
      if (i > hope) this.reach = this.tested;
      if (i > hope || this.bookedFrom <= this.controller.now + entries[hope].limit) hope = this.nextHope(max(hope, i));
      if (hope === entries.length) break;
      this.bookedFrom = Infinity;
      if (this.admits(entries[i])) this.examine(entries[i]);
    }
    this.controller.queue.sweep();
    return this.started > 0;
  }

  /** The first entry from this one on that could start now, beside the bookings so far. */
  private nextHope(first: i32): i32 {
    const controller = this.controller;
    const entries = controller.queue.entries;
    const bookings = this.bookings;
    // Neighbours are often alike, and a longer job of a kind that cannot start cannot either.
    let hopeless: Entry | null = null;
    bookings.watch(controller.nodes.idle, controller.now);
    for (let i = first; i < entries.length && this.reach < this.rules.mostTested; i++) {
      const entry = entries[i];
      const request = entry.request;
      if (entry.isGone) continue;
      const isTooWide =
        request.isWhole && !request.preempts && !bookings.keeps(request.nodes, controller.now + entry.limit);
      if (!isTooWide && !(hopeless && hopeless.request === request && hopeless.limit <= entry.limit)) {
        if (this.couldStart(entry)) return i;
        hopeless = entry;
      }
      if (this.isSureToBeTested(entry)) this.reach++;
    }
    return entries.length;
  }

  /** Whether no quota and no limit can make the pass skip an entry, as long as no job starts. */
  @inline private isSureToBeTested(entry: Entry): bool {
    return !this.hasQuotas && entry.array < 0 && this.controller.limits.holdByCount(entry.request) === WaitReason.None;
  }

  private couldStart(entry: Entry): bool {
    const controller = this.controller;
    const request = entry.request;
    const now = controller.now;
    if (controller.hold(request, null) !== WaitReason.None) return false;
    let candidates = request.suitable;
    if (!this.reservations.areOver) {
      if (this.reservations.earliestStart(request, now, entry.limit) > now) return false;
      candidates = this.candidates;
      candidates.copy(request.suitable);
      this.reservations.restrict(candidates, request, now, entry.limit);
    }
    const vacancies = this.vacancies;
    vacancies.begin(request, candidates);
    this.preemption.releaseAll(vacancies);
    return (
      vacancies.areEnough &&
      this.bookings.leave(vacancies.fitting, controller.nodes.up, request.nodes, now, now + entry.limit)
    );
  }

  /** Whether the pass looks at an entry at all. If so, it counts against the quotas. */
  private admits(entry: Entry): bool {
    if (entry.isGone || this.controller.limits.holdByCount(entry.request) !== WaitReason.None) return false;
    const rules = this.rules;
    const record = entry.request.record;
    const examined = this.examined;
    const array = entry.array;
    if (
      (array >= 0 && this.booked.isFull(array, rules.bookingsPerArray)) ||
      examined.isFull(record.partition, rules.mostPerPartition) ||
      examined.isFull(record.userQuota, rules.mostPerUser) ||
      examined.isFull(record.associationQuota, rules.mostPerAssociation) ||
      examined.isFull(record.userPartitionQuota, rules.mostPerUserPartition)
    )
      return false;
    examined.use(record.partition);
    examined.use(record.userQuota);
    examined.use(record.associationQuota);
    examined.use(record.userPartitionQuota);
    return true;
  }

  /** Tries one time after another, until the job starts, is booked, or has no time left to try. */
  private examine(entry: Entry): void {
    const controller = this.controller;
    const request = entry.request;
    const limit = entry.limit;
    const now = controller.now;
    const horizon = now + this.rules.window;
    const candidates = request.considered === request.suitable ? this.candidates : this.considered;
    const bookings = this.bookings;
    const mayBook = controller.queue.mayBook(entry, now);
    this.tested++;
    // With reservations ahead, the times that a job tries depend on its limit and its partition.
    let seeksFloor = this.reservations.areOver;
    for (let time = seeksFloor ? this.floors.of(entry, now) : now; time <= (mayBook ? horizon : now); ) {
      time = this.reservations.earliestStart(request, time, limit);
      if (time > horizon) return;
      candidates.intersect(request.considered, controller.nodes.up);
      const reservedUntil = this.reservations.restrict(candidates, request, time, limit);
      const reopening = Math.ceil(reservedUntil / this.rules.resolution) * this.rules.resolution + 1;
      const later = min(bookings.nextRelease(candidates, time, time + limit), reopening);
      // Most tries fail for want of nodes that are free in time, which is much quicker to see than the earliest start.
      const ahead = this.forecast.fittingBy(request, max(time, min(later, horizon)));
      let start: f64 = Infinity;
      const hasRoom = ahead.areEnough && bookings.leave(candidates, ahead.fitting, request.nodes, time, time + limit);
      if (seeksFloor && (hasRoom || later > horizon)) {
        this.floors.note(entry, hasRoom || later === Infinity ? time : later);
        seeksFloor = false;
      }
      if (hasRoom) {
        bookings.removeBooked(candidates, time, time + limit);
        if (candidates !== this.candidates) this.candidates.intersect(candidates, request.suitable);
        start = max(time, this.forecast.earliestStart(request, this.candidates, candidates));
      }
      if (start === now) {
        this.startNow(entry);
        return;
      }
      if (start > later || start === Infinity) time = later;
      else if (!mayBook || start > horizon) return;
      else {
        const chosen = this.placement.choose(this.vacancies);
        if (!bookings.collide(chosen, this.roundedDown(start), this.endOfBooking(start, limit))) {
          this.book(entry, chosen, start);
          return;
        }
        time = start;
      }
    }
  }

  private startNow(entry: Entry): void {
    const controller = this.controller;
    const request = entry.request;
    const now = controller.now;
    const chosen = this.placement.choose(this.vacancies);
    if (controller.hold(request, chosen) !== WaitReason.None) return;
    this.forecast.forget();
    if (request.preempts) {
      this.vacancies.begin(request, this.candidates);
      if (!this.vacancies.areEnough) {
        this.book(entry, chosen, now);
        this.preemption.makeRoom(request, this.candidates);
        return;
      }
    }
    this.started++;
    if (controller.start(entry, chosen, true) && request.isWhole && !this.preemption.table.threatens(request))
      this.bookings.book(chosen, this.roundedDown(now), this.endOfBooking(now, entry.limit));
  }

  private book(entry: Entry, chosen: NodeSet, start: f64): void {
    const partition = entry.request.record.partition;
    if (this.controller.hold(entry.request, chosen) !== WaitReason.None) return;
    if (this.booked.isFull(partition, this.rules.bookingsPerPartition)) return;
    this.booked.use(partition);
    if (entry.array >= 0) this.booked.use(entry.array);
    this.bookedFrom = this.roundedDown(start);
    this.bookings.book(chosen, this.roundedDown(start), this.endOfBooking(start, entry.limit));
  }

  private roundedDown(time: f64): f64 {
    return Math.floor(time / this.rules.resolution) * this.rules.resolution;
  }

  private endOfBooking(start: f64, limit: f64): f64 {
    return max(this.roundedDown(start + limit), this.roundedDown(start) + this.rules.resolution);
  }
}
