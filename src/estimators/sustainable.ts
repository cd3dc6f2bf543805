// The sustainable load of Lo, Mache and Windisch (1998), found by bisection.

import type { Metric } from "../results/result.js";
import { precisionOf } from "../stats/interval.js";
import type { CellResult, StoppingRule } from "./estimator.js";
import type { TaskContext } from "./tasks.js";

/** The search goes in hundredths, up to load 1. */
const STEPS = 100;

/** Whether a slowdown ratio that has no interval is so far from the bound that it needs none. */
function isFarFrom(bound: number, { mean, rare }: Metric): boolean {
  // A run from an empty machine errs low. Where jobs are rarely delayed at all, the ratio is 1 and a little.
  return mean > 10 * bound || (rare === true && 10 * (mean - 1) < bound - 1);
}

/** A probe runs until its interval clears the bound, or is as narrow as asked. */
export function untilClearOfBound(bound: number, precision: number): StoppingRule {
  return {
    jobsNeeded({ metrics, jobsNeeded = 0 }, jobs) {
      const { slowdownRatio = { mean: 0 } } = metrics;
      const { mean, ci } = slowdownRatio;
      if (!ci) return isFarFrom(bound, slowdownRatio) ? 0 : Math.max(jobsNeeded, 2 * jobs);
      return ci[0] > bound || ci[1] <= bound || precisionOf(mean, ci) <= precision ? 0 : 2 * jobs;
    },
  };
}

function verdict({ status, metrics }: CellResult, bound: number): { holds: boolean; sure: boolean } {
  if (status === "saturated") return { holds: false, sure: true };
  const { slowdownRatio = { mean: Infinity } } = metrics;
  const { mean, ci } = slowdownRatio;
  const sure = ci ? ci[0] > bound || ci[1] <= bound : status === "ok" || isFarFrom(bound, slowdownRatio);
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
