import { Order } from "../../abi";
import { Job } from "../../base/job";
import { Column } from "../../base/memory";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { BackfillQueue } from "./backfill-queue";
import { Easy } from "./easy";

/** What the ladder of corrections adds to the first prediction, in seconds. */
const LADDER: StaticArray<f64> = [60, 300, 900, 1800, 3600, 7200, 18000, 36000, 72000, 180000, 360000];

/**
 * EASY++ (Tsafrir, Etsion and Feitelson 2007): EASY that backfills the shortest first and plans by
 * the mean of a user's last two runtimes. While a job is here, its `estimate` is the prediction,
 * its `note` the user's estimate, and `corrections` counts the changes.
 */
@final
class EasyPlusPlus {
  private easy: Easy<BackfillQueue> = new Easy<BackfillQueue>(
    new BackfillQueue(Order.Arrival, Order.Shortest, Infinity),
  );
  /** The last two runtimes of each user; 0 until there is one. */
  private latest: Column<f64>;
  private previous: Column<f64>;

  constructor(
    users: i32,
    private ladder: bool,
  ) {
    this.latest = Column.of<f64>(users + 1);
    this.previous = Column.of<f64>(users + 1);
  }

  attach(machine: Machine, _exactEstimates: bool): void {
    machine.trackExpectedEnds();
  }

  submit(job: Job, machine: Machine): void {
    job.note = job.estimate;
    job.corrections = 0;
    const previous = this.previous[job.user];
    if (job.user !== 0 && previous > 0.0) {
      job.estimate = min(job.note, max(1.0, Math.floor((this.latest[job.user] + previous) / 2.0)));
    }
    this.easy.submit(job, machine);
  }

  ended(job: Job, _machine: Machine): bool {
    this.previous[job.user] = this.latest[job.user];
    this.latest[job.user] = job.runtime;
    job.estimate = job.note;
    return true;
  }

  /** Corrects the predictions that running jobs have outlived. */
  wake(machine: Machine): void {
    while (machine.expectedEnds.firstKey <= machine.now) {
      const job = machine.expectedEnds.head;
      machine.reestimate(job, this.corrected(job));
    }
  }

  schedule(machine: Machine): void {
    this.easy.schedule(machine);
    machine.alarm = machine.expectedEnds.firstKey;
  }

  private corrected(job: Job): f64 {
    const step = job.corrections++;
    if (!this.ladder || step >= LADDER.length) return job.note;
    return min(job.note, job.estimate + LADDER[step] - (step > 0 ? LADDER[step - 1] : 0.0));
  }
}

export function easyPlusPlus(users: i32, ladder: bool): Scheduler {
  return new EventLoop<EasyPlusPlus>(new EasyPlusPlus(users, ladder));
}
