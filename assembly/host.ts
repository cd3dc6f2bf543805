// What the kernel asks of its host. A job is named by its serial: its place in arrival order.

/** Writes the jobs of a log from `first` on into a block, and returns how many it wrote. */
export declare function fillBlock(block: usize, first: f64): i32;

/** Reports a job that has left. The host reads the record before it returns. */
export declare function jobLeft(job: usize): void;

/** Reports that a job holds this many processors from `time` on. */
export declare function jobHolds(serial: f64, time: f64, processors: f64): void;

/** Reports a run of nodes that a starting job gets. */
export declare function jobPlaced(serial: f64, firstNode: i32, count: i32): void;

/** Tells a user's policy of a job that has arrived. */
export declare function policyArrival(job: usize): void;

/** Tells it of a job that has ended. */
export declare function policyEnd(job: usize): void;

/** Runs it for one instant. It returns the next alarm. */
export declare function policyPass(machine: usize, now: f64, idle: i32, alarm: f64): f64;

/** A user's priority of a job, the highest first. `which` counts the user's kinds of `Order` from 0. */
export declare function priorityOf(job: usize, which: i32, now: f64): f64;
