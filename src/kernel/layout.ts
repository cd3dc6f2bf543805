// Where things lie in the kernel's memory. Each table mirrors a class in assembly/.

/** `Block`: the index of each column. */
export const BLOCK = { submit: 0, runtime: 1, estimate: 2, overhead: 3, size: 4, group: 5, user: 6 } as const;
export const BLOCK_JOBS = 256;

/** `Job`: in floats, and then in 32-bit integers, from its start. */
export const JOB_FLOATS = { submit: 1, runtime: 2, estimate: 3, start: 4, duration: 5 } as const;
export const JOB_INTEGERS = { serial: 0, size: 16, backfilled: 18, user: 23 } as const;

/** `Batch` and `Tally`, in floats. A tally ends with the address of its histograms. */
export const BATCH_FLOATS = 6;
export const TALLY_FLOATS = 14;
export const TALLY_SUMS = 12;
export const BINS = 4096;
export const BINS_PER_OCTAVE = 64;

/** What `streamGauges` writes, in order. */
export const GAUGES = ["arrived", "population", "now", "busyTime", "longestRuntime", "largestArea", "batches"] as const;
export type Gauges = Record<(typeof GAUGES)[number], number>;

export const Pause = { outOfInstants: 0, reachedArrivals: 1, finished: 2 } as const;
export const Recording = { none: 0, jobs: 1, allocations: 2 } as const;
