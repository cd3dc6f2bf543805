// Parts of a distribution: all of it cut off at a bound, and the two sides of a threshold.
import { BLOCK_JOBS } from "../abi";
import { Column } from "../base/memory";
import { Random } from "../base/random";
import { Distribution, Exponential, Exponentiated, Powered } from "./distributions";

/** A value above the bound becomes the bound, as a runtime does under a time limit. */
@final
export class Capped extends Distribution {
  constructor(
    private whole: Distribution,
    private most: f64,
  ) {
    super();
  }

  fill(random: Random, values: Column<f64>): void {
    this.whole.fill(random, values);
    const most = f64x2.splat(this.most);
    for (let i = 0; i < BLOCK_JOBS; i += 2) values.setLanes(i, f64x2.pmin(values.lanes(i), most));
  }
}

/** A value above the threshold is drawn again. */
@final
export class Below extends Distribution {
  private spares: Column<f64> = Column.of<f64>(BLOCK_JOBS);
  private left: i32 = 0;

  constructor(
    private whole: Distribution,
    private threshold: f64,
  ) {
    super();
  }

  fill(random: Random, values: Column<f64>): void {
    this.whole.fill(random, values);
    const threshold = this.threshold;
    for (let i = 0; i < BLOCK_JOBS; i++) while (values[i] > threshold) values[i] = this.spare(random);
  }

  private spare(random: Random): f64 {
    if (this.left === 0) {
      this.whole.fill(random, this.spares);
      this.left = BLOCK_JOBS;
    }
    return this.spares[--this.left];
  }
}

/** A normal variate at least so many deviations above its mean, by rejection from an exponential (Marsaglia 1964). */
@final
class NormalTail extends Distribution {
  constructor(
    private mean: f64,
    private deviation: f64,
    private least: f64,
  ) {
    super();
  }

  fill(random: Random, values: Column<f64>): void {
    for (let i = 0; i < BLOCK_JOBS; i++) {
      let excess: f64;
      do excess = random.exponential() / this.least;
      while (2.0 * random.exponential() < excess * excess);
      values[i] = this.mean + this.deviation * (this.least + excess);
    }
  }
}

/** A gamma variate of shape below 1, above a threshold, by rejection from an exponential. */
@final
export class GammaTail extends Distribution {
  constructor(
    private shape: f64,
    private scale: f64,
    private threshold: f64,
  ) {
    super();
  }

  fill(random: Random, values: Column<f64>): void {
    for (let i = 0; i < BLOCK_JOBS; i++) {
      do values[i] = this.threshold + this.scale * random.exponential();
      while (random.exponential() < (1.0 - this.shape) * Math.log(values[i] / this.threshold));
    }
  }
}

/** The threshold must lie well above the median. */
export function lognormalTail(mu: f64, sigma: f64, threshold: f64): Distribution {
  return new Exponentiated(new NormalTail(mu, sigma, (Math.log(threshold) - mu) / sigma));
}

export function weibullTail(shape: f64, scale: f64, threshold: f64): Distribution {
  return new Powered(new Exponential(1.0, Math.pow(threshold / scale, shape)), 1.0 / shape, scale);
}
