import { BLOCK_JOBS } from "../abi";
import { Distribution } from "./distributions";
import { Model } from "./model";
import { Block } from "./workload";

/** The workload of Chiang, Mansharamani and Vernon (1994), which draws demands in place of runtimes. */
@final
export class Chiang94 extends Model {
  constructor(
    private gaps: Distribution,
    private demand: Distribution,
    private parallelism: Distribution,
    private processors: i32,
    /** Whether `demand` is for each unit of parallelism. */
    private correlated: bool,
  ) {
    super();
  }

  fill(block: Block): void {
    this.drawSubmits(this.gaps, block.submit);
    this.drawCounts(this.parallelism, this.processors, block.size);
    this.demand.fill(this.runtimes, block.runtime);
    const one = f64x2(1.0, 1.0);
    for (let i = 0; i < BLOCK_JOBS; i += 2) {
      const size = f64x2.convert_low_i32x4_s(block.size.lanes(i));
      const overhead = block.overhead.lanes(i);
      const demand = this.correlated ? f64x2.mul(block.runtime.lanes(i), size) : block.runtime.lanes(i);
      const scaled = f64x2.mul(demand, f64x2.add(one, f64x2.mul(overhead, size)));
      block.runtime.setLanes(i, f64x2.div(scaled, f64x2.mul(f64x2.add(one, overhead), size)));
    }
  }
}
