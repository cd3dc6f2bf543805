import { BLOCK_JOBS } from "../abi";
import { downeyLimit, downeySpeedup } from "../base/speedup";
import { Distribution } from "./distributions";
import { Model } from "./model";
import { Block } from "./workload";

/** The moldable jobs of Downey (1997). A job's size is where its speedup stops growing. */
@final
export class Downey97 extends Model {
  constructor(
    private gaps: Distribution,
    private work: Distribution,
    private parallelism: Distribution,
    private processors: i32,
  ) {
    super();
    this.hasDetails = true;
  }

  fill(block: Block): void {
    this.drawSubmits(this.gaps, block.submit);
    this.work.fill(this.runtimes, block.runtime);
    this.parallelism.fill(this.sizes, block.parallelism);
    for (let i = 0; i < BLOCK_JOBS; i++) {
      const average = block.parallelism[i];
      const sigma = block.overhead[i];
      const size = min(<f64>this.processors, max(1.0, Math.ceil(downeyLimit(average, sigma))));
      block.size[i] = <i32>size;
      block.runtime[i] /= downeySpeedup(average, sigma, size);
    }
  }
}
