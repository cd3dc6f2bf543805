import type { Run } from "./job.js";
import type { Machine, Policy, Turn } from "./machine.js";
import { arrange, type Order, sortBy, Waiting } from "./orders.js";

export class Easy extends Waiting implements Policy {
  constructor(
    order?: Order,
    private readonly backfill = order ?? "arrival",
    private readonly waitLimit = Infinity,
  ) {
    super(order);
  }

  schedule(machine: Machine): void {
    this.sort(machine.now, this.waitLimit);
    while (this.queue.length > 0 && machine.fits(this.queue[0])) machine.start(this.takeHead());
    if (this.queue.length < 2 || machine.idle === 0) return;

    let { shadow, extra } = this.reserve(this.queue[0], machine);
    for (const job of this.inBackfillOrder(this.queue.slice(1), machine.now)) {
      if (!machine.fits(job)) continue;
      if (machine.now + this.planned(job) > shadow) {
        if (job.size > extra) continue;
        extra -= job.size;
      }
      job.backfilled = true;
      machine.start(job);
    }
    this.dropStarted();
  }

  /** How long the job is expected to run. */
  protected planned(job: Run): number {
    return job.estimate;
  }

  protected inBackfillOrder(jobs: Run[], now: number): Run[] {
    return this.backfill === this.order ? jobs : arrange(jobs, this.backfill, now, this.waitLimit);
  }

  private reserve(head: Run, machine: Machine): { shadow: number; extra: number } {
    const ends = machine.running.map(({ job }) => ({ time: job.start + this.planned(job), size: job.size }));
    let [shadow, free] = [machine.now, machine.idle];
    for (const { time, size } of ends.sort((a, b) => a.time - b.time)) {
      if (free >= head.size && time > shadow) break;
      shadow = time;
      free += size;
    }
    return { shadow, extra: free - head.size };
  }
}

const LADDER = [1, 5, 15, 30, 60, 120, 300, 600, 1200, 3000, 6000].map((minutes) => 60 * minutes);

export class EasyPlusPlus extends Easy {
  private readonly history = new Map<Run["user"], number[]>();
  /** For each job, the prediction in force and then those that will replace it. */
  private readonly predictions: number[][] = [];

  constructor(private readonly correction: "jump" | "ladder" = "jump") {
    super();
  }

  override arrive(job: Run): void {
    const past = this.history.get(job.user) ?? [];
    const first = past.length < 2 ? job.estimate : Math.max(1, Math.floor((past[0] + past[1]) / 2));
    const steps = this.correction === "ladder" ? LADDER.map((step) => first + step) : [];
    this.predictions[job.serial] = [first, ...steps, Infinity].map((time) => Math.min(job.estimate, time));
    super.arrive(job);
  }

  turnEnded({ job }: Turn): void {
    if (job.user !== undefined)
      this.history.set(job.user, [job.runtime, ...(this.history.get(job.user) ?? [])].slice(0, 2));
  }

  alarm(machine: Machine): number {
    return Math.min(...machine.running.map(({ job }) => job.start + this.planned(job)));
  }

  override schedule(machine: Machine): void {
    for (const { job } of machine.running) {
      if (job.start + this.planned(job) <= machine.now) this.predictions[job.serial].shift();
    }
    super.schedule(machine);
  }

  protected override planned(job: Run): number {
    return this.predictions[job.serial][0];
  }

  protected override inBackfillOrder(jobs: Run[]): Run[] {
    return sortBy(jobs, (job) => this.planned(job));
  }
}
