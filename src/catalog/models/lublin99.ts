import { InputError } from "../../base/errors.js";
import { exp, log, twoTo } from "../../base/math/elementary.js";
import { gammaCdf } from "../../base/math/special.js";
import { recipes } from "../../kernel/abi.js";
import type { Recipe } from "../../kernel/recipe.js";
import { choice } from "../../settings/settings.js";
import { model } from "../entries.js";
import { type Atom, type Law, moment, roundedAtoms, squaredVariation, sumOf, weighted } from "../laws.js";
import { beta, estimates, loadOr } from "../workload.js";
import { mixOf } from "./mix.js";

type Gamma = readonly [shape: number, scale: number];

/** The authors' parameters for 128 nodes. */
interface JobType {
  serial: number;
  powerOfTwo: number;
  /** The law of the base-2 logarithm of a size: its bounds, and the chance of the lower of its two ranges. */
  logSize: readonly [low: number, middle: number, high: number, lowerChance: number];
  short: Gamma;
  long: Gamma;
  shortChance: readonly [perProcessor: number, base: number];
  gap: Gamma;
  timeOfDay: Gamma;
}

const TYPES: Readonly<Record<"combined" | "batch" | "interactive", JobType>> = {
  combined: {
    serial: 0.244,
    powerOfTwo: 0.576,
    logSize: [0.8, 4.5, 7, 0.86],
    short: [4.2, 0.94],
    long: [312, 0.03],
    shortChance: [-0.0054, 0.78],
    gap: [10.2303 * 1.0225, 0.4871],
    timeOfDay: [8.1737, 3.9631],
  },
  batch: {
    serial: 0.2927,
    powerOfTwo: 0.6686,
    logSize: [1.2, 5, 7, 0.875],
    short: [6.57, 0.823],
    long: [639.1, 0.0156],
    shortChance: [-0.003, 0.6986],
    gap: [6.0415 * 1.0519, 0.8531],
    timeOfDay: [6.1271, 5.274],
  },
  interactive: {
    serial: 0.1541,
    powerOfTwo: 0.625,
    logSize: [1, 3, 5.5, 0.705],
    short: [3.8351, 0.6605],
    long: [7.073, 0.6856],
    shortChance: [-0.0118, 0.9156],
    gap: [6.551 * 0.9797, 0.6621],
    timeOfDay: [8.9186, 3.668],
  },
};

const LEAST_PROCESSORS = 16;
const LARGEST_LOG_RUNTIME = 12;
const LARGEST_LOG_GAP = 13;
const SLOTS = 48;

const log2 = (x: number): number => log(x) / Math.LN2;
const clip = (x: number): number => Math.min(1, Math.max(0, x));

/** On other machines the upper two bounds move with the logarithm of the size. */
function sizesOf(
  { serial, powerOfTwo, logSize: [low, middle, high, lowerChance] }: JobType,
  processors: number,
): Atom[] {
  const shift = log2(processors) - 7;
  const [top, knee] = [high + shift, Math.max(low, middle + shift)];
  const cdf = (x: number): number =>
    lowerChance * (x >= knee ? 1 : clip((x - low) / (knee - low))) +
    (1 - lowerChance) * clip((x - knee) / (top - knee));
  const powers = Array.from({ length: Math.ceil(top) + 1 }, (_, k) => ({
    value: Math.min(processors, twoTo(k)),
    chance: powerOfTwo * (cdf(k + 0.5) - cdf(k - 0.5)),
  }));
  const others = roundedAtoms({ partial: (_, size) => cdf(log2(size)) }, processors).map(({ value, chance }) => ({
    value: Math.round(value),
    chance: (1 - serial - powerOfTwo) * chance,
  }));
  return [{ value: 1, chance: serial }, ...powers, ...others].filter((atom) => atom.chance > 0);
}

const tables = new Map<Gamma, { law: Law; kept: number }>();

/** e to a gamma variate that is at most `largest`, on a fine grid, and the chance that it is. */
function exponentiated(gamma: Gamma, largest: number, whole: boolean): { law: Law; kept: number } {
  const known = tables.get(gamma);
  if (known) return known;
  const steps = 3000;
  const cdf = Array.from({ length: steps + 1 }, (_, i) => gammaCdf(gamma[0], (largest * i) / steps / gamma[1]));
  const atoms = cdf.slice(1).map((through, i) => {
    const value = exp((largest * (i + 0.5)) / steps);
    return { value: whole ? Math.floor(value) : value, chance: through - cdf[i] };
  });
  const table = { law: weighted(atoms), kept: cdf[steps] };
  tables.set(gamma, table);
  return table;
}

/** What a clock that runs with the arrival rate reads as each half hour of the day begins. */
function dailyCycle([shape, scale]: Gamma): number[] {
  const weights = Array.from({ length: SLOTS }, (_, slot) => {
    const at = slot >= 10 ? slot + 1 : slot + 49;
    return gammaCdf(shape, (at + 0.5) / scale) - gammaCdf(shape, (at - 0.5) / scale);
  });
  const upTo = (slot: number): number => sumOf(weights.slice(0, slot), (weight) => weight);
  return Array.from({ length: SLOTS + 1 }, (_, slot) => (86_400 * upTo(slot)) / upTo(SLOTS));
}

function describeType(type: JobType, processors: number) {
  const sizes = sizesOf(type, processors);
  const [short, long] = [type.short, type.long].map((gamma) => exponentiated(gamma, LARGEST_LOG_RUNTIME, true));
  const [perProcessor, base] = type.shortChance;
  const gaps = exponentiated(type.gap, LARGEST_LOG_GAP, false).law;
  const kinds = sizes.flatMap(({ value, chance }) => {
    const p = clip(base + perProcessor * value);
    const shortShare = (p * short.kept) / (p * short.kept + (1 - p) * long.kept);
    return [
      { value, chance: chance * shortShare, law: short.law },
      { value, chance: chance * (1 - shortShare), law: long.law },
    ];
  });
  const logGamma = (gamma: Gamma): Recipe<"LogGamma"> => recipes.logGamma(...gamma);
  const build = (gapFactor: number): Recipe<"JobType"> =>
    recipes.lublinType(
      weighted(sizes).recipe(1),
      logGamma(type.short),
      logGamma(type.long),
      base,
      perProcessor,
      logGamma(type.gap),
      gapFactor,
      dailyCycle(type.timeOfDay),
    );
  return { kinds, rate: 1 / moment(gaps, 1), burstiness: squaredVariation(gaps), build };
}

export const lublin99 = model({
  name: "lublin99",
  summary: "Rigid jobs fitted to three logs, with runtimes that grow with size and arrivals that follow a daily cycle.",
  citation: "Lublin and Feitelson 2003",
  caveat:
    "The constants are the authors'. The clock is not rounded, which in their program blurs the daily cycle. Scaling all gaps to a load, and capping sizes at the machine, are parsched's choices.",
  machine: { processors: 128 },
  settings: {
    load: loadOr("the model's own rate of arrivals"),
    jobTypes: choice(
      "One stream of combined, batch or interactive jobs, or both of the last two merged.",
      ["combined", "batch", "interactive", "both"],
      {
        default: "combined",
      },
    ),
    beta,
    estimates,
  },
  build({ jobTypes, beta }, { processors }) {
    if (processors < LEAST_PROCESSORS) {
      throw new InputError(
        `model "lublin99" needs a machine of at least ${LEAST_PROCESSORS} processors, not ${processors}.`,
        ["machine"],
      );
    }
    const types = (jobTypes === "both" ? [TYPES.interactive, TYPES.batch] : [TYPES[jobTypes]]).map((type) =>
      describeType(type, processors),
    );
    const rate = sumOf(types, (type) => type.rate);
    const kinds = types.flatMap((type) =>
      type.kinds.map((kind) => ({ ...kind, chance: (kind.chance * type.rate) / rate })),
    );
    return {
      mix: mixOf(kinds, beta),
      ownGap: 1 / rate,
      burstiness: sumOf(types, (type) => type.burstiness * type.rate) / rate,
      renewal: false,
      recipe: (gap) => recipes.lublin99(types[0].build(gap * rate), types[1]?.build(gap * rate) ?? null),
    };
  },
});
