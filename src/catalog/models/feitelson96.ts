import { InputError } from "../../base/errors.js";
import { withCommas } from "../../base/limits.js";
import { isPowerOfTwo, pow } from "../../base/math/elementary.js";
import { recipes } from "../../kernel/abi.js";
import { flag } from "../../settings/settings.js";
import { model } from "../entries.js";
import { exponential, moment, weighted } from "../laws.js";
import { beta, estimates, load } from "../workload.js";
import { mixOf } from "./mix.js";

const SHORT_MEAN = 503.6;
const LONG_MEAN = 10_072;
const LONG_CHANCE = 0.05;
const LONG_CHANCE_AT_FULL_SIZE = 0.497;
const MOST_RUNS = 1000;
/** Every size has a weight of its own, so the table is as long as the machine. */
const MOST_PROCESSORS = 131_072;

function emphasis(size: number, processors: number): number {
  const ofPowers = 5.797 * pow(size, 0.8718);
  if (isPowerOfTwo(size)) return ofPowers;
  const isRound = Number.isInteger(Math.sqrt(size)) || size % 10 === 0 || size === processors;
  return isRound ? Math.max(1, ofPowers / 8) : 1;
}

function tabulate(most: number, weight: (n: number) => number) {
  return weighted(Array.from({ length: most }, (_, i) => ({ value: i + 1, chance: weight(i + 1) })));
}

export const feitelson96 = model({
  name: "feitelson96",
  summary: "Small and power-of-two sizes prevail, and larger jobs are likelier to run long.",
  citation: "Feitelson 1996",
  caveat:
    "Feitelson-style, calibrated to Lo et al. 1998: the structure is the author's, but the constants are fitted to four figures of that paper, and those of repetitions are recalled.",
  machine: { processors: 352 },
  settings: {
    load,
    repetitions: flag(
      "Whether a job is run again, a Zipf-distributed number of times, each as the last would end.",
      false,
    ),
    beta,
    estimates,
  },
  build({ repetitions, beta }, { processors }) {
    if (processors > MOST_PROCESSORS) {
      throw new InputError(
        `model "feitelson96" takes a machine of up to ${withCommas(MOST_PROCESSORS)} processors, not ${withCommas(processors)}.`,
        ["machine"],
      );
    }
    const size = tabulate(processors, (n) => emphasis(n, processors) * pow(n, -1.5));
    const runs = tabulate(repetitions ? MOST_RUNS : 1, (k) => pow(k, -2.5));
    const slope = LONG_CHANCE_AT_FULL_SIZE / processors;
    const [short, long] = [exponential(SHORT_MEAN), exponential(LONG_MEAN)];
    const kinds = size.atoms.flatMap(({ value, chance }) => [
      { value, chance: chance * (1 - LONG_CHANCE - slope * value), law: short },
      { value, chance: chance * (LONG_CHANCE + slope * value), law: long },
    ]);
    return {
      mix: mixOf(kinds, beta),
      burstiness: moment(runs, 2) / moment(runs, 1),
      renewal: !repetitions,
      recipe: (gap) =>
        recipes.feitelson96(
          gap * moment(runs, 1),
          size.recipe(1),
          runs.recipe(1),
          SHORT_MEAN,
          LONG_MEAN,
          LONG_CHANCE,
          slope,
        ),
    };
  },
});
