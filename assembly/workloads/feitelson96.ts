import { BLOCK_JOBS } from "../abi";
import { RecordPool } from "../base/memory";
import { Purpose, Random, RandomKey } from "../base/random";
import { SortedList } from "../queues/sorted-list";
import { Model } from "./model";
import { Weighted } from "./weighted";
import { Block } from "./workload";

/** A job that is run several times over, each run submitted as the last would end. */
@final
@unmanaged
class Series {
  size!: i32;
  runsLeft!: i32;
  runtime!: f64;
}

/** After Feitelson (1996): two-stage runtimes, whose long stage is likelier for larger jobs. */
@final
export class Feitelson96 extends Model {
  private repeats!: Random;
  private pool: RecordPool<Series> = new RecordPool<Series>();
  private pending: SortedList<Series> = new SortedList<Series>();
  private nextSeries: f64 = 0.0;

  constructor(
    private meanGap: f64,
    private size: Weighted,
    private runs: Weighted,
    private shortMean: f64,
    private longMean: f64,
    private longChance: f64,
    private longChancePerProcessor: f64,
  ) {
    super();
  }

  seed(key: RandomKey): void {
    super.seed(key);
    this.repeats = key.random(Purpose.Repeats);
    this.nextSeries = this.meanGap * this.arrivals.exponential();
  }

  fill(block: Block): void {
    for (let i = 0; i < BLOCK_JOBS; i++) {
      const submit = min(this.nextSeries, this.pending.firstKey);
      const series = submit === this.pending.firstKey ? this.pending.shift() : this.newSeries();
      block.submit[i] = submit;
      block.size[i] = series.size;
      block.runtime[i] = series.runtime;
      if (--series.runsLeft > 0) this.pending.insert(submit + series.runtime, series);
      else this.pool.give(series);
    }
  }

  private newSeries(): Series {
    const series = this.pool.take();
    series.size = <i32>this.size.draw(this.sizes);
    series.runsLeft = <i32>this.runs.draw(this.repeats);
    const long = this.runtimes.uniform() < this.longChance + this.longChancePerProcessor * <f64>series.size;
    series.runtime = (long ? this.longMean : this.shortMean) * this.runtimes.exponential();
    this.nextSeries += this.meanGap * this.arrivals.exponential();
    return series;
  }
}
