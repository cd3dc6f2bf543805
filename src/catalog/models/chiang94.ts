import { counted } from "../../base/counted.js";
import { refuseAt } from "../../base/errors.js";
import { limits } from "../../base/limits.js";
import { expm1 } from "../../base/math/elementary.js";
import { bisect } from "../../base/math/roots.js";
import { recipes } from "../../kernel/abi.js";
import { choice, flag, number } from "../../settings/settings.js";
import { checkedHyperexponential, stageChance } from "../distributions.js";
import { model } from "../entries.js";
import { ceilingOfExponential, constant, exponential, type Law, roundedAtoms, weighted } from "../laws.js";
import { betaSetting, estimates, load } from "../workload.js";
import { mixOf, withRuntime } from "./mix.js";

function parallelismLaw(kind: string, mean: number, processors: number): Law {
  if (kind === "constant" || mean === 1 || mean === processors) return constant(mean);
  if (kind === "two-point") {
    return weighted([
      { value: 1, chance: processors - mean },
      { value: processors, chance: mean - 1 },
    ]);
  }
  // The mean of min(X, P) for a geometric X is the sum of its first P tail probabilities.
  return ceilingOfExponential(bisect(1e-3, 1e30, (scale) => expm1(-processors / scale) / expm1(-1 / scale) < mean));
}

export const chiang94 = model({
  name: "chiang94",
  summary: "Poisson arrivals of moldable jobs with hyperexponential demand, whose mean is the number of processors.",
  citation: "Chiang, Mansharamani and Vernon 1994",
  caveat:
    "The paper does not give the third parameter of the demand. Its section 5 is best matched by p = cv^2 / (cv^2 + 1).",
  machine: { processors: 100 },
  settings: {
    load,
    cv: number("The coefficient of variation of demand.", { min: 1, max: 1000, default: 5 }),
    p: stageChance,
    parallelism: choice(
      "Sizes: all alike, either 1 or the whole machine, or geometric and cut off at the machine.",
      ["constant", "two-point", "spread"],
      {
        default: "spread",
      },
    ),
    meanParallelism: number("The mean size.", {
      min: 1,
      max: limits.processors,
      otherwise: "three quarters of the machine",
    }),
    correlated: flag("Whether a job's mean demand is in proportion to its size.", false),
    beta: betaSetting({ default: 300 }),
    estimates,
  },
  build({ cv, p, parallelism, meanParallelism, correlated, beta }, { processors }) {
    const wanted = meanParallelism ?? Math.max(1, 0.75 * processors);
    if (wanted > processors) {
      refuseAt(
        ["workload", "meanParallelism"],
        `is ${wanted}, above the machine's ${counted(processors, "processors")}. Lower it.`,
      );
    }
    const mean = parallelism === "constant" ? Math.floor(wanted + 0.5) : wanted;
    const size = parallelismLaw(parallelism, mean, processors);
    const demand = checkedHyperexponential(correlated ? processors / mean : processors, cv, p, ["workload"]);
    const kinds = mixOf(withRuntime(roundedAtoms(size, processors), demand), beta);
    return {
      mix: kinds.map((kind) => ({ ...kind, scale: (correlated ? kind.size : 1) / kind.speedup })),
      loadByDemand: true,
      burstiness: 1,
      renewal: true,
      recipe: (gap) =>
        recipes.chiang94(exponential(gap).recipe(1), demand.recipe(1), size.recipe(1), processors, correlated),
      separable: {
        work: demand,
        workKind: correlated ? "demandPerProcessor" : "demand",
        recipe: (gaps, work, counts) => recipes.chiang94(gaps, work, counts(size, processors), processors, correlated),
      },
    };
  },
});
