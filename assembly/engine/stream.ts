import { Allocator } from "../allocators/allocator";
import { RandomKey } from "../base/random";
import { Workload } from "../workloads/workload";
import { Arrivals } from "./arrivals";
import { Pause, Scheduler } from "./event-loop";
import { Ledger } from "./ledger";
import { Machine, Recording } from "./machine";
import { Scales } from "./tally";

/** One run of a policy on a workload. All of its state hangs from here. */
@final
class Stream {
  constructor(
    readonly machine: Machine,
    readonly scheduler: Scheduler,
    readonly arrivals: Arrivals,
    readonly ledger: Ledger,
  ) {}
}

export function newLedger(
  boundaries: Float64Array,
  eras: Float64Array,
  groups: i32,
  histogramPerGroup: bool,
  regenerative: bool,
  slowdownBound: f64,
  firstBin: i32,
): Ledger {
  return new Ledger(boundaries, eras, groups, histogramPerGroup, regenerative, new Scales(slowdownBound, firstBin));
}

/** `jobs` may be infinite. */
export function newStream(
  processors: i32,
  allocator: Allocator | null,
  scheduler: Scheduler,
  workload: Workload,
  ledger: Ledger,
  jobs: f64,
  seed: f64,
  index: f64,
  recording: Recording,
): Stream {
  const machine = new Machine(processors, allocator, recording, ledger.scales);
  workload.seed(new RandomKey(seed, index));
  scheduler.attach(machine, workload.hasExactEstimates);
  const arrivals = new Arrivals(workload, <i64>jobs);
  arrivals.draw();
  return new Stream(machine, scheduler, arrivals, ledger);
}

/** Runs one slice: until so many jobs have arrived, or for so many instants. */
export function advanceStream(stream: Stream, untilArrivals: f64, instants: i32): Pause {
  const pause = stream.scheduler.advance(stream.machine, stream.arrivals, stream.ledger, <i64>untilArrivals, instants);
  if (pause === Pause.Finished) stream.ledger.open(stream.arrivals.count, stream.machine);
  return pause;
}

const GAUGES: usize = memory.data(7 * 8, 8);

/** The address of the figures that `src/kernel/layout.ts` reads between slices. */
export function streamGauges(stream: Stream): usize {
  store<f64>(GAUGES, <f64>stream.arrivals.count, 0);
  store<f64>(GAUGES, <f64>stream.machine.population, 8);
  store<f64>(GAUGES, stream.machine.now, 16);
  store<f64>(GAUGES, stream.machine.busyTime, 24);
  store<f64>(GAUGES, stream.arrivals.longestRuntime, 32);
  store<f64>(GAUGES, stream.arrivals.largestArea, 40);
  store<f64>(GAUGES, <f64>stream.ledger.batchCount, 48);
  return GAUGES;
}

export function streamBatch(stream: Stream, index: i32): usize {
  return stream.ledger.batchAt(index);
}
