import { SortedList } from "../queues/sorted-list";

/** A backlog that is all but empty drains at once, and an empty one still grows. */
const TRACE: f32 = 1e-20;
/** Among more long jobs than this, one matters little, and a projection would cost more than the simulation. */
const MOST_RUNNING = 128;

/** For four inflows at once: a backlog of work, and twice the area under it so far. */
@final
class Projection {
  backlog: v128 = f32x4.splat(0.0);
  area: v128 = f32x4.splat(0.0);

  @inline run(growth: v128, span: f64): void {
    const drain = f32x4.pmax(f32x4.splat(0.0), f32x4.neg(growth));
    const untilEmpty = f32x4.div(f32x4.add(this.backlog, f32x4.splat(TRACE)), drain);
    const time = f32x4.pmin(f32x4.splat(<f32>span), untilEmpty);
    const after = f32x4.pmax(f32x4.splat(0.0), f32x4.add(this.backlog, f32x4.mul(growth, time)));
    this.area = f32x4.add(this.area, f32x4.mul(f32x4.add(this.backlog, after), time));
    this.backlog = after;
  }
}

/**
 * The machine as a fluid model sees it: long jobs hold processors until they end, and the other jobs flow
 * through what is left. Work is in shares of the machine, and time in units of about one long job on all of it.
 */
@final
export class Fluid {
  /** How many processors each running long job holds, by its end. */
  private ends: SortedList<usize> = new SortedList<usize>();
  held: i32 = 0;
  private running: i32 = 0;
  private withJob: Projection = new Projection();
  private withoutJob: Projection = new Projection();

  constructor(
    private processors: i32,
    private unit: f64,
    /** Four guesses at the load that flows. The higher ones stand in for long jobs that are yet to come. */
    private inflows: v128,
  ) {}

  hold(end: f64, processors: i32): void {
    this.ends.insert(end, processors);
    this.held += processors;
    this.running++;
  }

  advanceTo(now: f64): void {
    for (; this.ends.firstKey <= now; this.running--) this.held -= <i32>this.ends.shift();
  }

  /** For each inflow, a figure in proportion to what one more long job would add to the area under the backlog. */
  harmOf(now: f64, backlog: f64, processors: i32, duration: f64): v128 {
    const ends = this.ends;
    const zero = f32x4.splat(0.0);
    if (this.running > MOST_RUNNING) return zero;
    this.withJob.backlog = this.withoutJob.backlog = f32x4.splat(<f32>(backlog / this.unit));
    this.withJob.area = this.withoutJob.area = zero;
    let held = this.held;
    let extra = processors;
    let time = now;
    let next = ends.first;
    while (held + extra > 0) {
      const isOwn = extra > 0 && now + duration <= next.key;
      const end = isOwn ? now + duration : next.key;
      this.run(held, extra, end - time);
      time = end;
      if (isOwn) extra = 0;
      else {
        held -= <i32>next.item;
        next = ends.after(next);
      }
    }
    this.run(0, 0, Infinity);
    return f32x4.sub(this.withJob.area, this.withoutJob.area);
  }

  @inline private run(held: i32, extra: i32, span: f64): void {
    this.withJob.run(this.growthAt(held + extra), span / this.unit);
    this.withoutJob.run(this.growthAt(held), span / this.unit);
  }

  @inline private growthAt(held: i32): v128 {
    return f32x4.sub(this.inflows, f32x4.splat(<f32>max(0, this.processors - held) / <f32>this.processors));
  }
}
