import { BLOCK_JOBS } from "../abi";
import { Purpose, Random, RandomKey } from "../base/random";
import { Probes } from "../controls/probes";
import { Block, Workload } from "./workload";

/**
 * Short jobs, of which one now and then gives its place to a long one. The long jobs and their places have random
 * numbers of their own, so a coarse stream, which has one place for many of the real stream's, meets the same ones.
 */
@final
export class WithLongJobs extends Workload {
  private places!: Random;
  private drawn: Block = Block.create();
  private used: i32 = BLOCK_JOBS;
  /** The serial of the next long job in the real stream. */
  private next: f64 = -1.0;
  /** How many places have been filled. */
  private filled: f64 = 0.0;
  /** The mean of the exponential whose floor is the number of short jobs before a long one. */
  private spacing: f64;

  constructor(
    private short: Workload,
    private long: Workload,
    longChance: f64,
    /** How many of the real stream's places one of these stands for. */
    private coarseness: f64,
    probes: Probes | null,
  ) {
    super();
    this.probes = probes;
    this.spacing = -1.0 / Math.log1p(-longChance);
    this.hasDetails = short.hasDetails;
    this.hasExactEstimates = short.hasExactEstimates;
  }

  seed(key: RandomKey): void {
    this.short.seed(key);
    this.long.seed(key.apart());
    this.places = key.random(Purpose.LongJobs);
    this.skip();
    const probes = this.probes;
    if (probes) probes.seed(key);
  }

  fill(block: Block): i32 {
    const probes = this.probes;
    this.short.fill(block);
    // Long jobs that fall on one coarse place take the places after it.
    for (let place = 0; ; place++) {
      const due = max(<f64>place, Math.floor(this.next / this.coarseness) - this.filled);
      if (due >= <f64>BLOCK_JOBS) break;
      place = <i32>due;
      this.putLong(block, place);
      if (probes) probes.addLong(block, this.filled, place);
      this.skip();
    }
    if (probes) probes.addPhantoms(block, this.filled, BLOCK_JOBS);
    this.filled += <f64>BLOCK_JOBS;
    return BLOCK_JOBS;
  }

  private skip(): void {
    this.next += 1.0 + Math.floor(this.spacing * this.places.exponential());
  }

  private putLong(block: Block, place: i32): void {
    const drawn = this.drawn;
    if (this.used === BLOCK_JOBS) this.used -= this.long.fill(drawn);
    const job = this.used++;
    block.runtime[place] = drawn.runtime[job];
    block.estimate[place] = drawn.estimate[job];
    block.overhead[place] = drawn.overhead[job];
    block.size[place] = drawn.size[job];
    block.group[place] = drawn.group[job];
    block.width[place] = drawn.width[job];
  }
}
