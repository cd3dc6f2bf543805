// Generated from scripts/abi.ts by `npm run generate`. Edit that, not this.

/** A workload hands over its jobs in blocks of this many. */
export const BLOCK_JOBS = 256;
/** The controls that probes give each batch. */
export const CONTROLS = 12;
/** The bins of one histogram. */
export const BINS = 4096;
/** A bin is a float's exponent and this many more bits, so its middle is within 0.8% of its values. */
export const BIN_BITS = 6;

/** How a queue is sorted. */
export enum Order {
  Arrival,
  Shortest,
  Longest,
  Smallest,
  Largest,
  SmallestArea,
  LeastParallelism,
  LeastDemand,
  Expansion,
  Wfp,
  /** This and the next three call the function of the same name in a user's policy. */
  PriorityAt,
  BackfillPriorityAt,
  Priority,
  BackfillPriority,
}
export const ORDER_COUNT = 14;

/** The most processors that a moldable policy gives a job. */
export enum CapRule {
  Size,
  AverageParallelism,
  WorkingSet,
  /** A+&mM: from the job's size at no load, through its average parallelism, to 1 at full load. */
  ByLoad,
}
export const CAP_RULE_COUNT = 4;

/** What a model draws as a job's work. */
export enum WorkKind {
  Runtime,
  Demand,
  DemandPerProcessor,
}
export const WORK_KIND_COUNT = 3;

/** Why a slice of a stream stopped. */
export enum Pause {
  OutOfInstants,
  ReachedArrivals,
  /** Nothing more will ever happen. */
  Finished,
}
export const PAUSE_COUNT = 3;

/** How much the host hears of each job. */
export enum Recording {
  None,
  /** Each job as it leaves. */
  Jobs,
  /** Also each change in what a job holds. */
  Allocations,
}
export const RECORDING_COUNT = 3;

/** Whether a user's policy could start a job, or which rule forbade it. */
export enum StartVerdict {
  Started,
  NotWaiting,
  OutOfRange,
  NotIdle,
  NotWhole,
  NoPlace,
}
export const START_VERDICT_COUNT = 6;

/** The columns of a block of jobs. Each has room for `BLOCK_JOBS` floats. */
export enum BlockColumn {
  Submit,
  Runtime,
  Estimate,
  Overhead,
  Parallelism,
  /** From here on, the columns hold 32-bit integers. */
  Size,
  Group,
  User,
  Width,
}
export const BLOCK_COLUMN_COUNT = 9;

/** How far a process-level simulation is. */
export enum ProcessStatus {
  Running,
  Finished,
  Deadlocked,
  OutOfMemory,
}
export const PROCESS_STATUS_COUNT = 4;

/** What the host can read of a process-level simulation. */
export enum ProcessOutput {
  Gauges,
  Starts,
  Ends,
  NodeTimes,
  Links,
  Spans,
  Placements,
  Fault,
}
export const PROCESS_OUTPUT_COUNT = 8;

/** What a step of a program does. */
export enum Operation {
  Compute,
  /** Computes for the time multiplied by a uniform factor within `spread` / 2 of 1. */
  ComputeSkewed,
  /** Computes for a time whose coefficient of variation is `spread`. */
  ComputeVaried,
  Send,
  Receive,
  Repeat,
  Again,
  Exit,
}
export const OPERATION_COUNT = 8;

/** What a node's processor is doing. Switching includes interrupts and the scheduler's own work. */
export enum Activity {
  Computing,
  Spinning,
  Switching,
  Forwarding,
  Idle,
}
export const ACTIVITY_COUNT = 5;

/** The part of a job that the host reads. */
@unmanaged
export class JobRecord {
  /** Its place in arrival order, from 0. */
  serial: i64;
  submit: f64;
  /** How long it runs on all `size` processors. */
  runtime: f64;
  estimate: f64;
  /** When it first started. */
  start: f64;
  /** The time from its first start to its end, kept apart since the clock can be coarser than a short job. */
  duration: f64;
  size: i32;
  backfilled: i32;
  /** Users count from 1, and 0 is unknown. */
  user: i32;
}
export const JOB_BYTES: usize = 64;

/** The machine's running totals when a batch opened. Its tallies follow, one for each group. */
@unmanaged
export class BatchRecord {
  arrived: f64;
  time: f64;
  busyTime: f64;
  jobTime: f64;
  paddingTime: f64;
  strandedTime: f64;
}
export const BATCH_BYTES: usize = 48;

/** Sums over the jobs of one batch and group. The kernel adds neighbours in pairs. */
@unmanaged
export class TallyRecord {
  wait: f64;
  response: f64;
  areaWait: f64;
  areaResponse: f64;
  maxWait: f64;
  maxResponse: f64;
  slowdown: f64;
  boundedSlowdown: f64;
  runtime: f64;
  area: f64;
  jobs: f64;
  backfilled: f64;
  /** The address of the counts of waits, and then of responses. Several tallies may share them. */
  histogram: usize;
}
export const TALLY_BYTES: usize = 112;

/** The state of a stream between slices. */
@unmanaged
export class StreamGaugesRecord {
  arrived: f64;
  population: f64;
  now: f64;
  busyTime: f64;
  longestRuntime: f64;
  largestArea: f64;
  batches: f64;
}
export const STREAM_GAUGES_BYTES: usize = 56;

/** The state of a process-level simulation between slices. */
@unmanaged
export class ProcessGaugesRecord {
  now: f64;
  events: f64;
  computations: f64;
  sent: f64;
  received: f64;
  bufferWait: f64;
  peakLevel: f64;
}
export const PROCESS_GAUGES_BYTES: usize = 56;

/** A step of a program as the host writes it. */
@unmanaged
export class StepRecord {
  operation: f64;
  /** The channel of a message, or the depth of a loop. */
  index: f64;
  /** Seconds, bytes, rounds, or how many steps to go back. */
  amount: f64;
  spread: f64;
}
export const STEP_BYTES: usize = 32;

/** A stretch of one activity on a node. Its job and rank are -1 if no process ran. */
@unmanaged
export class SpanRecord {
  node: f64;
  start: f64;
  end: f64;
  activity: f64;
  job: f64;
  rank: f64;
}
export const SPAN_BYTES: usize = 48;

/** One direction of a link. */
@unmanaged
export class LinkRecord {
  /** The node at its far end, or -1 for the switch. */
  to: f64;
  busy: f64;
  messages: f64;
  bytes: f64;
  freeAt: f64;
}
export const LINK_BYTES: usize = 40;

// The compiler runs these checks, and they leave no code.
if (offsetof<JobRecord>("serial") !== 0) ERROR("The host looks for Job.serial elsewhere.");
if (offsetof<JobRecord>("submit") !== 8) ERROR("The host looks for Job.submit elsewhere.");
if (offsetof<JobRecord>("runtime") !== 16) ERROR("The host looks for Job.runtime elsewhere.");
if (offsetof<JobRecord>("estimate") !== 24) ERROR("The host looks for Job.estimate elsewhere.");
if (offsetof<JobRecord>("start") !== 32) ERROR("The host looks for Job.start elsewhere.");
if (offsetof<JobRecord>("duration") !== 40) ERROR("The host looks for Job.duration elsewhere.");
if (offsetof<JobRecord>("size") !== 48) ERROR("The host looks for Job.size elsewhere.");
if (offsetof<JobRecord>("backfilled") !== 52) ERROR("The host looks for Job.backfilled elsewhere.");
if (offsetof<JobRecord>("user") !== 56) ERROR("The host looks for Job.user elsewhere.");
if (offsetof<BatchRecord>("arrived") !== 0) ERROR("The host looks for Batch.arrived elsewhere.");
if (offsetof<BatchRecord>("time") !== 8) ERROR("The host looks for Batch.time elsewhere.");
if (offsetof<BatchRecord>("busyTime") !== 16) ERROR("The host looks for Batch.busyTime elsewhere.");
if (offsetof<BatchRecord>("jobTime") !== 24) ERROR("The host looks for Batch.jobTime elsewhere.");
if (offsetof<BatchRecord>("paddingTime") !== 32) ERROR("The host looks for Batch.paddingTime elsewhere.");
if (offsetof<BatchRecord>("strandedTime") !== 40) ERROR("The host looks for Batch.strandedTime elsewhere.");
if (offsetof<TallyRecord>("wait") !== 0) ERROR("The host looks for Tally.wait elsewhere.");
if (offsetof<TallyRecord>("response") !== 8) ERROR("The host looks for Tally.response elsewhere.");
if (offsetof<TallyRecord>("areaWait") !== 16) ERROR("The host looks for Tally.areaWait elsewhere.");
if (offsetof<TallyRecord>("areaResponse") !== 24) ERROR("The host looks for Tally.areaResponse elsewhere.");
if (offsetof<TallyRecord>("maxWait") !== 32) ERROR("The host looks for Tally.maxWait elsewhere.");
if (offsetof<TallyRecord>("maxResponse") !== 40) ERROR("The host looks for Tally.maxResponse elsewhere.");
if (offsetof<TallyRecord>("slowdown") !== 48) ERROR("The host looks for Tally.slowdown elsewhere.");
if (offsetof<TallyRecord>("boundedSlowdown") !== 56) ERROR("The host looks for Tally.boundedSlowdown elsewhere.");
if (offsetof<TallyRecord>("runtime") !== 64) ERROR("The host looks for Tally.runtime elsewhere.");
if (offsetof<TallyRecord>("area") !== 72) ERROR("The host looks for Tally.area elsewhere.");
if (offsetof<TallyRecord>("jobs") !== 80) ERROR("The host looks for Tally.jobs elsewhere.");
if (offsetof<TallyRecord>("backfilled") !== 88) ERROR("The host looks for Tally.backfilled elsewhere.");
if (offsetof<TallyRecord>("histogram") !== 96) ERROR("The host looks for Tally.histogram elsewhere.");
if (offsetof<StreamGaugesRecord>("arrived") !== 0) ERROR("The host looks for StreamGauges.arrived elsewhere.");
if (offsetof<StreamGaugesRecord>("population") !== 8) ERROR("The host looks for StreamGauges.population elsewhere.");
if (offsetof<StreamGaugesRecord>("now") !== 16) ERROR("The host looks for StreamGauges.now elsewhere.");
if (offsetof<StreamGaugesRecord>("busyTime") !== 24) ERROR("The host looks for StreamGauges.busyTime elsewhere.");
if (offsetof<StreamGaugesRecord>("longestRuntime") !== 32) ERROR("The host looks for StreamGauges.longestRuntime elsewhere.");
if (offsetof<StreamGaugesRecord>("largestArea") !== 40) ERROR("The host looks for StreamGauges.largestArea elsewhere.");
if (offsetof<StreamGaugesRecord>("batches") !== 48) ERROR("The host looks for StreamGauges.batches elsewhere.");
if (offsetof<ProcessGaugesRecord>("now") !== 0) ERROR("The host looks for ProcessGauges.now elsewhere.");
if (offsetof<ProcessGaugesRecord>("events") !== 8) ERROR("The host looks for ProcessGauges.events elsewhere.");
if (offsetof<ProcessGaugesRecord>("computations") !== 16) ERROR("The host looks for ProcessGauges.computations elsewhere.");
if (offsetof<ProcessGaugesRecord>("sent") !== 24) ERROR("The host looks for ProcessGauges.sent elsewhere.");
if (offsetof<ProcessGaugesRecord>("received") !== 32) ERROR("The host looks for ProcessGauges.received elsewhere.");
if (offsetof<ProcessGaugesRecord>("bufferWait") !== 40) ERROR("The host looks for ProcessGauges.bufferWait elsewhere.");
if (offsetof<ProcessGaugesRecord>("peakLevel") !== 48) ERROR("The host looks for ProcessGauges.peakLevel elsewhere.");
if (offsetof<StepRecord>("operation") !== 0) ERROR("The host looks for Step.operation elsewhere.");
if (offsetof<StepRecord>("index") !== 8) ERROR("The host looks for Step.index elsewhere.");
if (offsetof<StepRecord>("amount") !== 16) ERROR("The host looks for Step.amount elsewhere.");
if (offsetof<StepRecord>("spread") !== 24) ERROR("The host looks for Step.spread elsewhere.");
if (offsetof<SpanRecord>("node") !== 0) ERROR("The host looks for Span.node elsewhere.");
if (offsetof<SpanRecord>("start") !== 8) ERROR("The host looks for Span.start elsewhere.");
if (offsetof<SpanRecord>("end") !== 16) ERROR("The host looks for Span.end elsewhere.");
if (offsetof<SpanRecord>("activity") !== 24) ERROR("The host looks for Span.activity elsewhere.");
if (offsetof<SpanRecord>("job") !== 32) ERROR("The host looks for Span.job elsewhere.");
if (offsetof<SpanRecord>("rank") !== 40) ERROR("The host looks for Span.rank elsewhere.");
if (offsetof<LinkRecord>("to") !== 0) ERROR("The host looks for Link.to elsewhere.");
if (offsetof<LinkRecord>("busy") !== 8) ERROR("The host looks for Link.busy elsewhere.");
if (offsetof<LinkRecord>("messages") !== 16) ERROR("The host looks for Link.messages elsewhere.");
if (offsetof<LinkRecord>("bytes") !== 24) ERROR("The host looks for Link.bytes elsewhere.");
if (offsetof<LinkRecord>("freeAt") !== 32) ERROR("The host looks for Link.freeAt elsewhere.");
