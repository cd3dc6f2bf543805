import { Job } from "../base/job";
import { Column } from "../base/memory";
import { ceilLog2 } from "../base/numbers";
import { jobPlaced } from "../host";
import { Allocator } from "./allocator";

/** The buddy system on a hypercube: a job gets the first free aligned subcube that holds it. */
@final
export class Buddy extends Allocator {
  /**
   * A binary tree of subcubes with its root at 1. Each holds how many dimensions its largest free
   * subcube falls short of its own, so zeroed memory is an empty machine.
   */
  private shortfall: Column<u8>;

  constructor(private dimension: i32) {
    super();
    this.shortfall = Column.of<u8>(2 << dimension);
  }

  find(job: Job): bool {
    return this.dimension - this.shortfall[1] >= ceilLog2(job.size);
  }

  take(job: Job, report: bool): i32 {
    const wanted = ceilLog2(job.size);
    let cube = 1;
    for (let dimension = this.dimension - 1; dimension >= wanted; dimension--) {
      cube = 2 * cube + <i32>(dimension - this.shortfall[2 * cube] < wanted);
    }
    job.placement = <usize>cube;
    this.mark(cube, wanted + 1);
    if (report) jobPlaced(<f64>job.serial, (cube << wanted) - (1 << this.dimension), 1 << wanted);
    return 1 << wanted;
  }

  free(job: Job): i32 {
    this.mark(<i32>job.placement, 0);
    return 1 << ceilLog2(job.size);
  }

  private mark(marked: i32, value: i32): void {
    const shortfall = this.shortfall;
    shortfall[marked] = <u8>value;
    for (let cube = marked >> 1; cube > 0; cube >>= 1) {
      const low = shortfall[2 * cube];
      const high = shortfall[2 * cube + 1];
      shortfall[cube] = (low | high) === 0 ? 0 : min(low, high) + 1;
    }
  }
}
