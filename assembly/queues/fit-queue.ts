import { Order } from "../abi";
import { Job } from "../base/job";
import { Hole } from "./hole";
import { JobIndex } from "./job-index";
import { changesWithTime, goesFirst, hasSlopes, keyOf } from "./order";
import { QueueFront } from "./queue-front";
import { SizeIndex } from "./size-index";
import { Tournament } from "./tournament";

/** Up to about this length, reading columns costs less than keeping an index. */
const FRONT_LENGTH = 512;
/** The same where the front must be sorted again at each instant. */
const SORTED_FRONT_LENGTH = 64;

/**
 * A waiting line that jobs may leave from the middle. Its front is kept in columns and the rest is indexed.
 * A user's order that changes with time cannot be indexed, so then all of it is the front.
 */
@final
export class FitQueue {
  /** The first job, or null in an empty queue. It is kept here because every pass begins by waiting for it. */
  head: Job = changetype<Job>(0);
  private front: QueueFront;
  private back: JobIndex;
  private frontLimit: i32;
  /** Where the last search of the front stopped. */
  private found: i32 = 0;

  constructor(readonly order: Order) {
    this.front = new QueueFront(order !== Order.Arrival);
    if (hasSlopes(order)) {
      this.back = new Tournament(order);
      this.frontLimit = SORTED_FRONT_LENGTH;
    } else {
      this.back = new SizeIndex();
      this.frontLimit = changesWithTime(order) ? i32.MAX_VALUE : FRONT_LENGTH;
    }
  }

  @inline get isEmpty(): bool {
    return changetype<usize>(this.head) === 0;
  }

  @inline push(job: Job): void {
    const isSimple =
      <i32>(this.order === Order.Arrival) & <i32>this.back.isEmpty & <i32>(this.front.length < FRONT_LENGTH);
    if (isSimple !== 0) this.front.append(job);
    else this.pushAt(job, keyOf(this.order, job, job.submit));
    this.noteHead();
  }

  /** Adds a job with the key that it has in a queue of the same order. Jobs must come oldest first. */
  pushAsIn(job: Job, other: FitQueue): void {
    this.pushAt(job, other.keyOf(job));
    this.noteHead();
  }

  @inline shift(): Job {
    const job = this.head;
    this.front.first++;
    if (!this.back.isEmpty) if (this.front.length === 0) this.bringForward();
    this.noteHead();
    return job;
  }

  /** Does nothing if the job is not here. */
  remove(job: Job): void {
    if (this.back.remove(job)) return;
    const place = this.front.placeOf(job);
    if (place === this.front.first) this.shift();
    else if (place >= 0) this.front.removeAt(place);
  }

  /** Puts the job ahead of all but those that were put there before. Jobs must come oldest first. */
  promote(job: Job): void {
    if (this.order === Order.Arrival) return;
    this.remove(job);
    this.pushAt(job, -Infinity);
    this.noteHead();
  }

  precedes(job: Job, other: Job): bool {
    return goesFirst(this.keyOf(job), job.serial, this.keyOf(other), other.serial);
  }

  /** The first job that the hole admits. It stays in the queue. */
  @inline firstIn(hole: Hole): Job | null {
    this.found = this.front.first;
    return this.resume(hole);
  }

  /** The next, once `removeFound` has taken the last and the hole has shrunk. */
  @inline resume(hole: Hole): Job | null {
    const front = this.front;
    const place = front.search(hole, this.found);
    this.found = place;
    if (place < front.end) return front.jobAt(place);
    return this.back.isEmpty ? null : this.back.firstIn(hole);
  }

  /** The same, among the jobs behind this one. */
  nextIn(hole: Hole, job: Job): Job | null {
    // A tournament knows only who is first. Whoever goes on from job to job reads the whole queue anyway.
    if (this.frontLimit === SORTED_FRONT_LENGTH) {
      this.frontLimit = i32.MAX_VALUE;
      while (!this.back.isEmpty) this.bringForward();
    }
    const place = this.front.placeOf(job);
    this.found = place < 0 ? this.front.end : place + 1;
    return place < 0 ? changetype<SizeIndex>(this.back).nextIn(hole, job) : this.resume(hole);
  }

  /** Removes the job that a search has just returned. */
  @inline removeFound(job: Job): void {
    const front = this.front;
    if (this.found === front.end) this.back.remove(job);
    else if (this.found !== front.first) front.removeAt(this.found);
    else {
      this.shift();
      this.found = front.first;
    }
  }

  /** Sorts the queue again if its order changes with time. It is nearly sorted already. */
  @inline refresh(now: f64): void {
    if (this.frontLimit !== FRONT_LENGTH) this.sort(now);
  }

  @inline private noteHead(): void {
    const front = this.front;
    this.head = changetype<Job>(changetype<i32>(front.jobAt(front.first)) & -(<i32>(front.length > 0)));
  }

  private sort(now: f64): void {
    const front = this.front;
    if (front.length < 2 && this.back.isEmpty) return;
    for (let place = front.first; place < front.end; place++) {
      if (front.keyAt(place) !== -Infinity) front.rekey(place, keyOf(this.order, front.jobAt(place), now));
    }
    if (!this.back.isEmpty) this.yieldToBack(now);
    this.noteHead();
  }

  /** Sends back the jobs of the front that one in the tournament has overtaken. */
  private yieldToBack(now: f64): void {
    const front = this.front;
    const back = changetype<Tournament>(this.back);
    back.advanceTo(now);
    const rival = back.first();
    const key = back.keyOf(rival);
    for (let last = front.end - 1; last >= front.first; last--) {
      if (goesFirst(front.keyAt(last), front.jobAt(last).serial, key, rival.serial)) return;
      this.sendBack();
    }
    this.bringForward();
  }

  private keyOf(job: Job): f64 {
    if (this.order === Order.Arrival) return 0.0;
    const entry = this.back.entryOf(job);
    return entry ? this.back.keyOf(entry) : this.front.keyAt(this.front.placeOf(job));
  }

  private pushAt(job: Job, key: f64): void {
    const front = this.front;
    if (!this.back.isEmpty && key >= front.keyAt(front.end - 1)) {
      this.back.insert(job, key);
      return;
    }
    front.insert(job, key);
    if (front.length > this.frontLimit) this.sendBack();
  }

  private sendBack(): void {
    const front = this.front;
    const last = front.end - 1;
    this.back.insert(front.jobAt(last), front.keyAt(last));
    front.removeAt(last);
  }

  private bringForward(): void {
    const next = this.back.first();
    this.front.insert(next.job, this.back.keyOf(next));
    this.back.remove(next.job);
  }
}
