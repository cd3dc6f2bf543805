import { Job } from "../base/job";
import { BLOCK_JOBS, Block, Workload } from "../workloads/workload";
import { Ledger } from "./ledger";
import { Machine } from "./machine";

/** Hands out a workload's jobs one at a time, and draws the next block when one runs out. */
@final
export class Arrivals {
  /** When the next job comes; infinity after the last. */
  nextTime: f64 = 0.0;
  /** How many have come. */
  count: i64 = 0;
  /** The extremes drawn so far. They tell a queue behind one huge job from one that grows for ever. */
  longestRuntime: f64 = 0.0;
  largestArea: f64 = 0.0;
  private block: Block = Block.create();
  private index: i32 = 0;
  private length: i32 = 0;
  private detailed: bool;

  constructor(
    private workload: Workload,
    private limit: i64,
  ) {
    this.detailed = workload.hasDetails;
  }

  @inline take(machine: Machine, ledger: Ledger): Job {
    const serial = this.count++;
    if (serial === ledger.nextBoundary) ledger.reachBoundary(serial, machine);
    const block = this.block;
    const index = this.index;
    const job = machine.jobs.take();
    job.serial = serial;
    job.submit = machine.now;
    job.runtime = block.runtime[index];
    job.estimate = block.estimate[index];
    job.overhead = block.overhead[index];
    job.size = block.size[index];
    job.backfilled = 0;
    job.tally = ledger.tallyOf(block.group[index]);
    if (this.detailed) {
      job.parallelism = block.parallelism[index];
      job.user = block.user[index];
      job.width = block.width[index];
    }
    machine.population++;

    this.index = index + 1;
    if (index + 1 < this.length) this.nextTime = block.submit[index + 1];
    else {
      this.draw();
      machine.isPastLastArrival = this.length === 0;
    }
    machine.isAnotherArriving = this.nextTime <= job.submit;
    return job;
  }

  draw(): void {
    const block = this.block;
    const left = this.limit - this.count;
    this.index = 0;
    this.length = left > 0 ? <i32>min<i64>(this.workload.fill(block), left) : 0;
    this.nextTime = this.length > 0 ? block.submit[0] : Infinity;
    let longest = f64x2.splat(this.longestRuntime);
    let largest = f64x2.splat(this.largestArea);
    for (let i = 0; i < BLOCK_JOBS; i += 2) {
      const runtimes = block.runtime.lanes(i);
      longest = f64x2.pmax(longest, runtimes);
      largest = f64x2.pmax(largest, f64x2.mul(runtimes, f64x2.convert_low_i32x4_s(block.size.lanes(i))));
    }
    this.longestRuntime = max(f64x2.extract_lane(longest, 0), f64x2.extract_lane(longest, 1));
    this.largestArea = max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
  }
}
