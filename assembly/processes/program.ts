// A program as the host compiles it.
import { Operation, STEP_BYTES, StepRecord } from "../abi";
import { allocate } from "../base/memory";
import { scramble } from "../base/random";
import { ProcessJob } from "./job";

/** A `StepRecord` with its whole numbers as integers. */
@final
@unmanaged
export class Step {
  operation: Operation;
  index: i32;
  amount: f64;
  spread: f64;

  @inline offset(steps: i32): Step {
    return changetype<Step>(changetype<usize>(this) + <usize>steps * offsetof<Step>());
  }
}

@final
export class Program {
  processes: i32;
  channels: i32;
  private steps: Step;
  /** Finished jobs, whose records the next ones use again. */
  spare: ProcessJob | null = null;

  constructor(
    code: Float64Array,
    /** The first step of each process. */
    private entries: Float64Array,
    /** The sending and the receiving process of each channel. */
    public ends: Float64Array,
  ) {
    this.processes = entries.length;
    this.channels = ends.length / 2;
    const count = code.byteLength / <i32>STEP_BYTES;
    this.steps = changetype<Step>(allocate(<usize>count * offsetof<Step>()));
    for (let i = 0; i < count; i++) {
      const given = changetype<StepRecord>(code.dataStart + <usize>i * STEP_BYTES);
      const step = this.steps.offset(i);
      step.operation = <Operation>given.operation;
      step.index = <i32>given.index;
      step.amount = given.amount;
      step.spread = given.spread;
    }
  }

  entry(rank: i32): Step {
    return this.steps.offset(<i32>this.entries[rank]);
  }
}

function uniformOf(key: u64): f64 {
  return <f64>(scramble(key) >> 11) / 9007199254740992.0;
}

/** The time of a random compute step, from a key that is the same under every policy. It uses `key` and `key + 1`. */
export function drawTime(step: Step, key: u64): f64 {
  const spread = step.spread;
  if (step.operation === Operation.ComputeSkewed) return step.amount * (1.0 + spread * (uniformOf(key) - 0.5));
  const exponential = -Math.log(1.0 - uniformOf(key));
  if (spread <= 1.0) return step.amount * (1.0 - spread + spread * exponential);
  // A hyperexponential whose two stages carry half of the mean each.
  const long = 0.5 * (1.0 - Math.sqrt((spread * spread - 1.0) / (spread * spread + 1.0)));
  return (step.amount * exponential) / (2.0 * (uniformOf(key + 1) < long ? long : 1.0 - long));
}
