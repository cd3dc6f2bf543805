// The most processors that a job may get, by the rules of Chiang, Mansharamani and Vernon (1994).
import { CapRule } from "../../abi";
import { roundProcessors } from "../../base/numbers";
import { speedupOf, workingSetOf } from "../../base/speedup";

/** The paper's equation 3.1: falls from `most` at load 0, through `knee` at load `pivot`, to 1. */
function alpha(most: f64, knee: f64, pivot: f64, load: f64): f64 {
  if (load < pivot) return most - (load * (most - knee)) / pivot;
  return 1.0 + ((1.0 - load) * (knee - 1.0)) / (1.0 - pivot);
}

@final
export class Cap {
  constructor(
    private rule: CapRule,
    private most: i32,
    private load: f64,
  ) {}

  @inline of<J>(job: J): i32 {
    return min(this.most, this.rule === CapRule.Size ? job.size : roundProcessors(this.byRule(job)));
  }

  @inline private byRule<J>(job: J): f64 {
    if (this.rule === CapRule.WorkingSet) return workingSetOf(job);
    const size = <f64>job.size;
    const average = inline.always(speedupOf(job, size));
    return this.rule === CapRule.ByLoad ? alpha(size, average, 0.25, this.load) : average;
  }
}

export function cap(rule: CapRule, most: i32, load: f64): Cap {
  return new Cap(rule, most, load);
}

/** The cap of ASP+: one limit for all jobs, which is `most` at load 0.5. */
export function capFallingWithLoad(processors: i32, most: i32, load: f64): Cap {
  return new Cap(CapRule.Size, roundProcessors(alpha(<f64>processors, <f64>most, 0.5, load)), load);
}
