import { Job } from "../../base/job";
import { ceilLog2 } from "../../base/numbers";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { Ring } from "../../queues/ring";

const CLASSES = 32;

/**
 * ScanUp and ScanDown (Krueger, Lai and Dixit-Radiya 1994): jobs queue by the power of two that
 * holds them, and the queues take turns. A turn serves the jobs that were there when it began.
 */
@final
class Scan {
  /** The queue of each size class, in the order of their turns. */
  private queues: StaticArray<Ring<Job>> = new StaticArray<Ring<Job>>(CLASSES);
  /** A bit for each queue that holds a job. */
  private occupied: u32 = 0;
  private current: i32 = CLASSES - 1;
  private leftInTurn: i32 = 0;

  constructor(private upward: bool) {
    for (let i = 0; i < CLASSES; i++) this.queues[i] = new Ring<Job>();
  }

  @inline submit(job: Job, _machine: Machine): void {
    const index = this.upward ? ceilLog2(job.size) : CLASSES - 1 - ceilLog2(job.size);
    this.queues[index].push(job);
    this.occupied |= 1 << index;
  }

  @inline schedule(machine: Machine): void {
    while (this.occupied !== 0) {
      if (this.leftInTurn === 0) this.beginNextTurn();
      const queue = this.queues[this.current];
      if (!machine.fits(queue.head)) return;
      machine.start(queue.shift());
      this.leftInTurn--;
      this.occupied ^= (<u32>queue.isEmpty) << this.current;
    }
  }

  @inline private beginNextTurn(): void {
    const next = this.current + 1;
    this.current = (next + ctz(rotr<u32>(this.occupied, next))) & (CLASSES - 1);
    this.leftInTurn = this.queues[this.current].length;
  }
}

export function scan(upward: bool): Scheduler {
  return new EventLoop<Scan>(new Scan(upward));
}
