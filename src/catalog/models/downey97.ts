import { refuseAt } from "../../base/errors.js";
import { exp, pow } from "../../base/math/elementary.js";
import { recipes } from "../../kernel/abi.js";
import { choice } from "../../settings/settings.js";
import { type BuiltModel, model } from "../entries.js";
import { exponential, logUniform, uniform } from "../laws.js";
import { beta, estimates, load } from "../workload.js";
import { poisson, sizedJobs } from "./independent.js";
import type { MixComponent } from "./mix.js";

const MOST_SIGMA = 2;
const PAPER_PROCESSORS = 352;

/** The size that the kernel gives a job, and its speedup there: A, unless the machine is too small. */
function sizeAndSpeedup(a: number, sigma: number, processors: number): Pick<MixComponent, "size" | "speedup"> {
  const limit = sigma > 1 ? a + a * sigma - sigma : 2 * a - 1;
  const n = processors;
  if (limit <= n) return { size: Math.max(1, Math.ceil(limit)), speedup: a };
  const speedup =
    sigma > 1 ? (n * a * (sigma + 1)) / (sigma * (n + a - 1) + a) : (a * n) / (sigma * (a - 0.5) + n * (1 - sigma / 2));
  return { size: n, speedup };
}

function moldable(processors: number): BuiltModel {
  const work = logUniform(exp(3), exp(13));
  // The load needs only the work, which is exact. A grid over A and sigma serves for the rest.
  const [columns, rows] = [64, 16];
  const mix = Array.from({ length: columns * rows }, (_, i): MixComponent => {
    const kind = sizeAndSpeedup(
      pow(processors, ((i % columns) + 0.5) / columns),
      (MOST_SIGMA * (Math.floor(i / columns) + 0.5)) / rows,
      processors,
    );
    return { ...kind, chance: 1 / (columns * rows), scale: 1 / kind.speedup, law: work };
  });
  return {
    mix,
    loadByDemand: true,
    burstiness: 1,
    renewal: true,
    overheads: uniform(0, MOST_SIGMA).recipe(1),
    recipe: (gap) =>
      recipes.downey97(exponential(gap).recipe(1), work.recipe(1), logUniform(1, processors).recipe(1), processors),
  };
}

export const downey97 = model({
  name: "downey97",
  summary:
    "Log-uniform work and parallelism with a speedup curve for each job, or rigid jobs of log-uniform size and runtime.",
  citation: "Downey 1997; the rigid variant is from Lo, Mache and Windisch 1998",
  caveat:
    "The bounds of the work come from a third party's adaptation, and there is no daily cycle. The rigid variant's bounds are fitted to the published means on 352 processors; on other machines its sizes are log-uniform from 1.",
  machine: { processors: PAPER_PROCESSORS },
  settings: {
    load,
    variant: choice("Moldable jobs, or rigid ones.", ["moldable", "rigid"], { default: "moldable" }),
    beta,
    estimates,
  },
  build({ variant, beta }, { processors }) {
    if (variant === "rigid") {
      const size = processors === PAPER_PROCESSORS ? logUniform(1.692, 323.5) : logUniform(1, processors);
      return sizedJobs(poisson, logUniform(103.54, 43_200), size, processors, beta);
    }
    if (beta !== undefined) {
      refuseAt(
        ["workload", "beta"],
        'cannot be combined with model "downey97", whose moldable jobs bring their own speedup. Leave beta out.',
      );
    }
    return moldable(processors);
  },
});
