// The sustainable load of Lo, Mache and Windisch (1998), found by bisection.

import { precisionOf } from "../stats/interval.js";
import type { CellResult, StoppingRule } from "./estimator.js";
import type { TaskContext } from "./tasks.js";

/** The search goes in hundredths, up to load 1. */
const STEPS = 100;

/** A probe runs until its interval clears the bound, or is as narrow as asked. */
export function untilClearOfBound(bound: number, precision: number): StoppingRule {
  return {
    jobsNeeded({ metrics, jobsNeeded = 0 }, jobs) {
      const { mean = 0, ci } = metrics.slowdownRatio ?? {};
      // A run from an empty machine errs low, so one far above the bound needs no interval.
      if (!ci) return mean > 10 * bound ? 0 : Math.max(jobsNeeded, 2 * jobs);
      return ci[0] > bound || ci[1] <= bound || precisionOf(mean, ci) <= precision ? 0 : 2 * jobs;
    },
  };
}

function verdict({ status, metrics }: CellResult, bound: number): { holds: boolean; sure: boolean } {
  if (status === "saturated") return { holds: false, sure: true };
  const { mean = Infinity, ci } = metrics.slowdownRatio ?? {};
  const sure = ci ? ci[0] > bound || ci[1] <= bound : status === "ok" || mean > 10 * bound;
  return { holds: mean <= bound, sure };
}

/** The result at the highest load that holds, with that load as a metric. Its interval reaches to the nearest sure verdicts. */
export async function searchLoad(
  bound: number,
  probe: (load: number, context: TaskContext) => Promise<CellResult>,
  context: TaskContext,
): Promise<CellResult> {
  let [holding, failing, surelyHolding, surelyFailing] = [0, STEPS + 1, 0, STEPS];
  let best: CellResult | undefined;
  let latest: CellResult;
  let simulated = 0;
  do {
    const step = Math.floor((holding + failing) / 2);
    const execute: TaskContext["execute"] = (name, task, jobs, signal) => {
      simulated += jobs;
      context.expect(2 * simulated);
      return context.execute(`l${step}-${name}`, task, jobs, signal);
    };
    latest = await probe(step / STEPS, { execute, expect: () => {} });
    const { holds, sure } = verdict(latest, bound);
    if (holds) [holding, best] = [step, latest];
    else failing = step;
    if (sure && holds) surelyHolding = step;
    if (sure && !holds) surelyFailing = step;
  } while (failing - holding > 1);

  // Cells stop at different loads, so their batches do not pair.
  const { pairing: _, ...result } = best ?? latest;
  const sustainableLoad = {
    mean: holding / STEPS,
    ci: [surelyHolding / STEPS, surelyFailing / STEPS] as [number, number],
  };
  return { ...result, metrics: { ...result.metrics, sustainableLoad } };
}
