// Controls whose mean is 0. Whether a job is long is not known until it has started, so a short job shows what a long
// one would have met in its place. For any figure of that, the sum over the long jobs less the weighted sum over a
// sample of such phantoms has mean 0. The figures here guess at the harm that the job does.
import { BLOCK_JOBS, CONTROLS, WorkKind } from "../abi";
import { Column, RecordPool } from "../base/memory";
import { Purpose, Random, RandomKey } from "../base/random";
import { speedupOf, timeOf } from "../base/speedup";
import { Ledger } from "../engine/ledger";
import { Distribution } from "../workloads/distributions";
import { Block } from "../workloads/workload";
import { Fluid } from "./fluid";

/** The phantoms for each long job, unless that is more than one job in `LEAST_SPACING`. */
const PHANTOMS: f64 = 40.0;
const LEAST_SPACING: f64 = 32.0;
/** A job that lasts longer than this, in the fluid's units, holds too few processors to do more harm. */
const LONG_STAY: f64 = 20.0;

/** A long job, or a short one with the runtime that it would have had as a long one. */
@final
@unmanaged
class Probe {
  next: Probe | null;
  serial: i64;
  submit: f64;
  runtime: f64;
  overhead: f64;
  parallelism: f64;
  size: i32;
  /** 1 for a long job, and below 0 for a phantom. */
  weight: f64;
}

@final
export class Probes {
  /** The serial of the first probe that has not been read, or the largest of all. */
  nextSerial: i64 = i64.MAX_VALUE;
  private nextSubmit: f64 = Infinity;
  /** A job with less work is part of the flow. */
  private leastLongWork: f64;
  private first: Probe | null = null;
  private last: Probe | null = null;
  private pool: RecordPool<Probe> = new RecordPool<Probe>();
  private random!: Random;
  private works: Column<f64> = Column.of<f64>(BLOCK_JOBS);
  private worksLeft: i32 = 0;
  private nextPhantom: f64 = -1.0;
  private spacing: f64;
  private phantomWeight: f64;
  private fluid: Fluid;
  private sums: Array<usize> = [] as usize[];
  private batch: i32 = 0;

  constructor(
    private longWork: Distribution,
    private workKind: WorkKind,
    longChance: f64,
    private processors: i32,
    /** The mean time that a long job would take on the whole machine. */
    private unit: f64,
    private shortLoad: f64,
    longLoad: f64,
  ) {
    const chance = min(PHANTOMS * longChance, 1.0 / LEAST_SPACING);
    this.spacing = -1.0 / Math.log1p(-chance);
    this.phantomWeight = -longChance / ((1.0 - longChance) * chance);
    const guesses = f32x4.mul(f32x4(-0.15, 0.05, 0.55, 0.95), f32x4.splat(<f32>longLoad));
    const inflows = f32x4.pmin(f32x4.add(f32x4.splat(<f32>shortLoad), guesses), f32x4.splat(0.99));
    this.leastLongWork = (unit * <f64>processors) / 50.0;
    this.fluid = new Fluid(processors, unit, inflows);
  }

  seed(key: RandomKey): void {
    this.random = key.random(Purpose.Phantoms);
    this.skip();
  }

  /** Chooses the phantoms before a place of a block whose first job has the serial `first`. */
  addPhantoms(block: Block, first: f64, end: i32): void {
    for (; this.nextPhantom < first + <f64>end; this.skip()) {
      const probe = this.add(block, first, <i32>(this.nextPhantom - first), this.phantomWeight);
      const size = <f64>probe.size;
      const work = this.drawWork() * (this.workKind === WorkKind.DemandPerProcessor ? size : 1.0);
      probe.runtime = this.workKind === WorkKind.Runtime ? work : work / speedupOf(probe, size);
    }
  }

  addLong(block: Block, first: f64, place: i32): void {
    this.addPhantoms(block, first, place);
    if (this.nextPhantom === first + <f64>place) this.skip();
    this.add(block, first, place, 1.0);
  }

  /** Reads the next probe at its start. That needs a policy which starts jobs in order of arrival. */
  startInOrder(start: f64, processors: i32, duration: f64): void {
    this.read(start, processors);
    if (this.isLong(processors, duration)) this.fluid.hold(start + duration, processors);
  }

  /**
   * Must hear of every start, under a policy that may order jobs by their length. A probe is then read at its
   * arrival, since only a job that starts at once gets what any other would have got.
   */
  @inline start(serial: i64, now: f64, processors: i32, duration: f64): void {
    // One branch, which is rarely taken, for the three things that a start can mean.
    const isNews =
      <i32>(this.nextSubmit < now) | <i32>(serial === this.nextSerial) | <i32>this.isLong(processors, duration);
    if (isNews !== 0) this.catchUp(serial, now, processors, duration);
  }

  /** A batch's controls. */
  sumsOf(batch: i32): Column<f64> {
    while (this.sums.length <= batch) this.sums.push(changetype<usize>(Column.of<f64>(CONTROLS)));
    return changetype<Column<f64>>(this.sums[batch]);
  }

  private catchUp(serial: i64, now: f64, processors: i32, duration: f64): void {
    while (this.nextSubmit < now) this.read(this.nextSubmit, 0);
    if (serial === this.nextSerial) this.read(now, processors);
    if (this.isLong(processors, duration)) this.fluid.hold(now + duration, processors);
  }

  @inline private isLong(processors: i32, duration: f64): bool {
    return duration * <f64>processors > this.leastLongWork;
  }

  /** Adds the first probe's figures to its batch. With no processors it waits, and they are guessed. */
  private read(now: f64, given: i32): void {
    const probe = this.shift();
    const fluid = this.fluid;
    fluid.advanceTo(now);
    const processors = given > 0 ? given : max(1, min(probe.size, (this.processors - fluid.held) >> 1));
    const duration = timeOf(probe, processors);
    const wait = now - probe.submit;
    const harm = fluid.harmOf(now, wait * this.shortLoad, processors, duration);
    while (Ledger.installed.firstOf(this.batch + 1) <= probe.serial) this.batch++;
    const sums = this.sumsOf(this.batch);
    const weight = probe.weight;
    const work = weight * duration * <f64>processors;
    // Guessed figures get slopes of their own.
    if (given === 0) {
      sums[0] += work;
      sums[1] += weight * duration;
      sums[2] += weight * <f64>f32x4.extract_lane(harm, 1);
    } else {
      sums[3] += weight;
      sums[4] += work;
      sums[5] += weight * duration;
      sums[6] += work * min(duration, LONG_STAY * this.unit);
      sums[7] += work * wait;
      sums[8] += weight * <f64>f32x4.extract_lane(harm, 0);
      sums[9] += weight * <f64>f32x4.extract_lane(harm, 1);
      sums[10] += weight * <f64>f32x4.extract_lane(harm, 2);
      sums[11] += weight * <f64>f32x4.extract_lane(harm, 3);
    }
    this.pool.give(probe);
  }

  private shift(): Probe {
    const probe = this.first!;
    const next = probe.next;
    this.first = next;
    this.nextSerial = next ? next.serial : i64.MAX_VALUE;
    this.nextSubmit = next ? next.submit : Infinity;
    return probe;
  }

  private add(block: Block, first: f64, place: i32, weight: f64): Probe {
    const probe = this.pool.take();
    probe.next = null;
    probe.serial = <i64>first + place;
    probe.submit = block.submit[place];
    probe.runtime = block.runtime[place];
    probe.overhead = block.overhead[place];
    probe.parallelism = 0.0;
    probe.size = block.size[place];
    probe.weight = weight;
    if (this.first) this.last!.next = probe;
    else {
      this.first = probe;
      this.nextSerial = probe.serial;
      this.nextSubmit = probe.submit;
    }
    this.last = probe;
    return probe;
  }

  private skip(): void {
    this.nextPhantom += 1.0 + Math.floor(this.spacing * this.random.exponential());
  }

  private drawWork(): f64 {
    if (this.worksLeft === 0) {
      this.longWork.fill(this.random, this.works);
      this.worksLeft = BLOCK_JOBS;
    }
    return this.works[--this.worksLeft];
  }
}
