// The model of Lublin and Feitelson (2003). The host tabulates its sizes and its daily cycle.
import { BLOCK_JOBS } from "../abi";
import { Purpose, Random, RandomKey } from "../base/random";
import { Model } from "./model";
import { Weighted } from "./weighted";
import { Block } from "./workload";

const DAY: f64 = 86400.0;
const SLOTS = 48;
const LARGEST_LOG_RUNTIME: f64 = 12.0;
const LARGEST_LOG_GAP: f64 = 13.0;

@final
export class LogGamma {
  constructor(
    readonly shape: f64,
    readonly scale: f64,
  ) {}

  @inline drawLogarithm(random: Random): f64 {
    return this.scale * random.gamma(this.shape);
  }
}

/** One type of job: batch, interactive, or the two combined. */
@final
export class JobType {
  /** When its next job comes. */
  submit: f64 = 0.0;
  /** The same time on a clock that runs faster in busy hours. */
  private busyClock: f64 = 0.0;
  private arrivals!: Random;
  private sizes!: Random;
  private runtimes!: Random;

  constructor(
    private size: Weighted,
    private short: LogGamma,
    private long: LogGamma,
    private shortChance: f64,
    private shortChancePerProcessor: f64,
    private gap: LogGamma,
    private gapFactor: f64,
    /** What the busy clock reads as each half hour begins, and at the day's end. */
    private cycle: Float64Array,
  ) {}

  seed(key: RandomKey, part: i32): void {
    this.arrivals = key.random(Purpose.Arrivals, part);
    this.sizes = key.random(Purpose.Sizes, part);
    this.runtimes = key.random(Purpose.Runtimes, part);
    this.drawSubmit();
  }

  write(block: Block, index: i32): void {
    const size = this.size.draw(this.sizes);
    const shortChance = this.shortChance + this.shortChancePerProcessor * size;
    let logarithm: f64;
    do {
      logarithm = (this.runtimes.uniform() < shortChance ? this.short : this.long).drawLogarithm(this.runtimes);
    } while (logarithm > LARGEST_LOG_RUNTIME);
    block.submit[index] = this.submit;
    block.size[index] = <i32>size;
    block.runtime[index] = Math.floor(Math.exp(logarithm));
    this.drawSubmit();
  }

  private drawSubmit(): void {
    let logarithm: f64;
    do logarithm = this.gap.drawLogarithm(this.arrivals);
    while (logarithm > LARGEST_LOG_GAP);
    this.busyClock += this.gapFactor * Math.exp(logarithm);

    const cycle = this.cycle;
    const midnight = DAY * Math.floor(this.busyClock / DAY);
    const reading = this.busyClock - midnight;
    let slot = 0;
    while (slot < SLOTS - 1 && cycle[slot + 1] <= reading) slot++;
    const slots = <f64>slot + (reading - cycle[slot]) / (cycle[slot + 1] - cycle[slot]);
    this.submit = max(this.submit, midnight + (slots * DAY) / <f64>SLOTS);
  }
}

@final
export class Lublin99 extends Model {
  constructor(
    private first: JobType,
    private second: JobType | null,
  ) {
    super();
  }

  seed(key: RandomKey): void {
    this.first.seed(key, 0);
    const second = this.second;
    if (second) second.seed(key, 1);
  }

  fill(block: Block): void {
    const second = this.second;
    for (let i = 0; i < BLOCK_JOBS; i++)
      (second && second.submit < this.first.submit ? second : this.first).write(block, i);
  }
}

/** Two types are merged by time; on a tie the first goes first. */
