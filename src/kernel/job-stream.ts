import { twoTo } from "../math/elementary.js";
import type { Recipe } from "../scenario/recipe.js";
import type { UserCode } from "../scenario/user-policies/code.js";
import type { Kernel } from "./kernel.js";
import {
  BATCH_FLOATS,
  BINS,
  BINS_PER_OCTAVE,
  BLOCK,
  BLOCK_JOBS,
  GAUGES,
  type Gauges,
  Pause,
  TALLY_FLOATS,
  TALLY_SUMS,
} from "./layout.js";
import { UserPolicyHost, type UserState } from "./user-policy.js";

/** All that the kernel needs to run any stream of a cell. */
export interface StreamSpec {
  processors: number;
  allocator: Recipe | null;
  scheduler: Recipe;
  workload: Recipe;
  seed: number;
  /** How many tallies a batch has. */
  groups: number;
  histogramPerGroup: boolean;
  /** Histograms begin at 2 to this power. */
  firstOctave: number;
  slowdownBound: number;
  regenerative: boolean;
  /** Of a policy that a user wrote. */
  code?: UserCode & { contiguous: boolean };
}

/** How one stream is cut up; see `Ledger`. */
export interface Ruling {
  boundaries: readonly number[];
  eras: readonly number[];
}

export interface StreamStart {
  index: number;
  ruling: Ruling;
  /** Infinite in a steady run. */
  jobs: number;
  recording?: number;
}

/** A stream put down between slices. */
export interface Snapshot {
  memory: Uint8Array;
  address: number;
  policy?: UserState;
}

/** The jobs of a log as the kernel takes them. */
export interface LoggedJobs {
  submit: Float64Array;
  runtime: Float64Array;
  estimate: Float64Array;
  size: Int32Array;
  user: Int32Array;
  group?: Int32Array;
  /** 1 / beta. */
  overhead: number;
}

/** The bins that hold anything, each as the value at its middle and its count. */
export type Histogram = readonly (readonly [value: number, count: number])[];

const counts = new Float64Array(BINS);

function serve(kernel: Kernel, jobs: LoggedJobs): void {
  kernel.host.fillBlock = (block, first) => {
    const end = Math.min(first + BLOCK_JOBS, jobs.submit.length);
    const at = (column: number): number => block / 8 + column * BLOCK_JOBS;
    for (const name of ["submit", "runtime", "estimate"] as const)
      kernel.floats.set(jobs[name].subarray(first, end), at(BLOCK[name]));
    for (const name of ["size", "user", "group"] as const)
      kernel.integers.set(jobs[name]?.subarray(first, end) ?? [], 2 * at(BLOCK[name]));
    kernel.floats.fill(jobs.overhead, at(BLOCK.overhead), at(BLOCK.overhead + 1));
    return end - first;
  };
}

/** One stream of a job-level cell, inside a kernel. */
export class JobStream {
  private readonly policy?: UserPolicyHost;

  private constructor(
    readonly kernel: Kernel,
    private readonly spec: StreamSpec,
    private readonly address: number,
    saved?: UserState,
  ) {
    const { code, processors } = spec;
    this.policy = code && new UserPolicyHost(kernel, code, { processors, contiguous: code.contiguous }, saved);
  }

  static start(
    kernel: Kernel,
    spec: StreamSpec,
    { index, ruling, jobs, recording = 0 }: StreamStart,
    log?: LoggedJobs,
  ): JobStream {
    kernel.reset();
    if (log) serve(kernel, log);
    const firstBin = (spec.firstOctave + 1023) * BINS_PER_OCTAVE;
    const ledger: Recipe = {
      call: "newLedger",
      args: [
        ruling.boundaries,
        ruling.eras,
        spec.groups,
        spec.histogramPerGroup,
        spec.regenerative,
        spec.slowdownBound,
        firstBin,
      ],
    };
    const args = [
      spec.processors,
      spec.allocator,
      spec.scheduler,
      spec.workload,
      ledger,
      jobs,
      spec.seed,
      index,
      recording,
    ];
    return new JobStream(kernel, spec, kernel.build({ call: "newStream", args }));
  }

  static restore(kernel: Kernel, spec: StreamSpec, snapshot: Snapshot, log?: LoggedJobs): JobStream {
    kernel.reset();
    kernel.restore(snapshot.memory);
    if (log) serve(kernel, log);
    return new JobStream(kernel, spec, snapshot.address, snapshot.policy);
  }

  /** Undefined under a user's policy that keeps things outside its state. Such a stream can only be run again from its start. */
  save(): Snapshot | undefined {
    if (this.spec.code?.savable === false) return undefined;
    return { memory: this.kernel.save(), address: this.address, ...(this.policy && { policy: this.policy.save() }) };
  }

  get mayHoldJobsBack(): boolean {
    return this.policy?.hasSlept ?? false;
  }

  /** Runs one slice, and returns a `Pause`. */
  advance(untilArrivals: number, instants: number): number {
    const pause = this.kernel.call("advanceStream", this.address, untilArrivals, instants);
    if (pause === Pause.finished) this.policy?.checkFinished();
    return pause;
  }

  gauges(): Gauges {
    const at = this.kernel.call("streamGauges") / 8;
    const gauges = {} as Gauges;
    for (const [i, name] of GAUGES.entries()) gauges[name] = this.kernel.floats[at + i];
    return gauges;
  }

  /** A row for each batch below `end`, laid out as src/stats/tallies.ts says. A batch that is still open has no totals. */
  rows(end: number): Float64Array {
    const { batches } = this.gauges();
    const width = BATCH_FLOATS + TALLY_SUMS * this.spec.groups;
    const rows = new Float64Array(end * width);
    for (let batch = 0; batch < Math.min(end, batches); batch++) {
      const [at, next] = [this.batchAt(batch), this.batchAt(Math.min(batch + 1, batches - 1))];
      const { floats } = this.kernel;
      let to = batch * width;
      for (let i = 0; i < BATCH_FLOATS; i++) rows[to++] = floats[next + i] - floats[at + i];
      for (let group = 0; group < this.spec.groups; group++) {
        for (let i = 0; i < TALLY_SUMS; i++) rows[to++] = floats[at + BATCH_FLOATS + group * TALLY_FLOATS + i];
      }
    }
    return rows;
  }

  /** Those of wait and of response over these batches, which must be whole eras; for each group if they have their own. */
  histograms(first: number, end: number): Histogram[] {
    const last = Math.min(end, this.gauges().batches);
    return Array.from({ length: this.spec.histogramPerGroup ? this.spec.groups : 1 }).flatMap((_, group) => {
      const addresses = new Set<number>();
      for (let batch = first; batch < last; batch++) {
        addresses.add(
          this.kernel.integers[2 * (this.batchAt(batch) + BATCH_FLOATS + group * TALLY_FLOATS + TALLY_SUMS)] >>> 2,
        );
      }
      return [0, 2 * BINS].map((offset) => this.sumBins([...addresses].map((address) => address + offset)));
    });
  }

  private batchAt(batch: number): number {
    return this.kernel.call("streamBatch", batch) / 8;
  }

  private sumBins(starts: readonly number[]): Histogram {
    const { integers } = this.kernel;
    counts.fill(0);
    for (const start of starts) {
      for (let bin = 0, at = start; bin < BINS; bin++, at += 2) {
        if ((integers[at] | integers[at + 1]) !== 0)
          counts[bin] += (integers[at] >>> 0) + integers[at + 1] * 0x100000000;
      }
    }
    const bins: [number, number][] = [];
    for (let bin = 0; bin < BINS; bin++) {
      const count = counts[bin];
      if (count === 0) continue;
      const middle =
        twoTo(this.spec.firstOctave + Math.floor(bin / BINS_PER_OCTAVE)) *
        (1 + ((bin % BINS_PER_OCTAVE) + 0.5) / BINS_PER_OCTAVE);
      bins.push([bin === 0 ? 0 : middle, count]);
    }
    return bins;
  }
}
