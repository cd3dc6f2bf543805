import { Job } from "../base/job";
import { RecordPool } from "../base/memory";
import { jobPlaced } from "../host";
import { Allocator } from "./allocator";
import { Bitboard } from "./bitboard";

@final
@unmanaged
class Run {
  first: i32;
  count: i32;
  next: Run | null;
}

/**
 * Paging with single nodes (Lo, Windisch, Liu and Nitzberg 1997): the first free nodes in scan order.
 * It never refuses a job, so the host uses it only when it wants to know the nodes.
 */
@final
export class Paging extends Allocator {
  private vacant: Bitboard;
  private runs: RecordPool<Run> = new RecordPool<Run>();

  constructor(processors: i32) {
    super();
    this.vacant = new Bitboard(processors);
    this.vacant.flip(0, processors);
  }

  find(_job: Job): bool {
    return true;
  }

  take(job: Job, report: bool): i32 {
    job.placement = 0;
    for (let left = job.processors, from = 0; left > 0; ) {
      const run = this.runs.take();
      run.first = this.vacant.next(from);
      run.count = min(left, this.vacant.runLength(run.first));
      run.next = changetype<Run | null>(job.placement);
      job.placement = changetype<usize>(run);
      this.vacant.flip(run.first, run.count);
      if (report) jobPlaced(<f64>job.serial, run.first, run.count);
      left -= run.count;
      from = run.first + run.count;
    }
    return job.processors;
  }

  free(job: Job): i32 {
    for (let run = changetype<Run | null>(job.placement); run; run = run!.next) {
      this.vacant.flip(run.first, run.count);
      this.runs.give(run);
    }
    return job.processors;
  }
}
