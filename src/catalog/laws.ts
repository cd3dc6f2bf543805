// Probability distributions as the host needs them: to build one in the kernel, and to take its moments.

import { exp, expm1, log, pow } from "../base/math/elementary.js";
import { gammaCdf, logGamma, normalCdf } from "../base/math/special.js";
import { recipes } from "../kernel/abi.js";
import type { Recipe } from "../kernel/recipe.js";

/** What draws from a distribution in the kernel. */
export type Sampler = Recipe<"Distribution" | "Weighted">;

export interface Law {
  /** E[X^k; X <= x]. So k = 0 gives the distribution function, and an infinite x a moment. */
  partial(k: number, x: number): number;
  /** The kernel's sampler for `scale` times X. */
  recipe(scale: number): Sampler;
  /** Its values, if it has only a list of them. */
  atoms?: readonly Atom[];
  /** The sampler for X given that it exceeds a threshold far out in its tail, if its tail can be heavy. */
  above?(threshold: number): Sampler;
  isMemoryless?: boolean;
  /** Whether all values above some bound are cut to it. */
  hasCap?: boolean;
  /** Its two stages, if it is a mixture of a short and a long one. */
  stages?: { longChance: number; short: Law; long: Law };
}

export interface Atom {
  value: number;
  chance: number;
}

export function moment(law: Pick<Law, "partial">, k: number): number {
  return law.partial(k, Infinity);
}

export function squaredVariation(law: Law): number {
  return Math.max(0, moment(law, 2) / pow(moment(law, 1), 2) - 1);
}

export function sumOf<T>(items: readonly T[], term: (item: T) => number): number {
  return items.reduce((sum, item) => sum + term(item), 0);
}

/** The chances need not sum to 1. */
export function weighted(
  items: readonly Atom[],
): Omit<Law, "recipe"> & { atoms: readonly Atom[]; recipe(scale: number): Recipe<"Weighted"> } {
  const total = sumOf(items, (item) => item.chance);
  const atoms = items.filter((item) => item.chance > 0).map(({ value, chance }) => ({ value, chance: chance / total }));
  return {
    atoms,
    partial: (k, x) => sumOf(atoms, ({ value, chance }) => (value <= x ? chance * pow(value, k) : 0)),
    recipe: (scale) =>
      recipes.weighted(
        atoms.map((atom) => scale * atom.value),
        atoms.map((atom) => atom.chance),
      ),
  };
}

export function constant(value: number): Law {
  return { ...weighted([{ value, chance: 1 }]), recipe: (scale) => recipes.constant(scale * value) };
}

/** The law whose density is in proportion to x^(power - 1) between two bounds. */
function powerLaw(power: number, low: number, high: number, build: Law["recipe"]): Law {
  if (low === high) return constant(low);
  const integral = (n: number, top: number): number => {
    if (low === 0) return pow(top, n) / n;
    return n === 0 ? log(top / low) : expm1(n * log(top / low)) / n;
  };
  const unit = low === 0 ? 1 : low;
  return {
    partial: (k, x) => (x <= low ? 0 : (pow(unit, k) * integral(power + k, Math.min(x, high))) / integral(power, high)),
    recipe: build,
  };
}

export function uniform(low: number, high: number): Law {
  return powerLaw(1, low, high, (scale) => recipes.uniform(scale * low, scale * high));
}

export function logUniform(low: number, high: number): Law {
  return {
    ...powerLaw(0, low, high, (scale) => recipes.logUniform(scale * low, scale * high)),
    above: (threshold) => recipes.logUniform(threshold, high),
  };
}

export function boundedPareto(shape: number, low: number, high: number): Law {
  return {
    ...powerLaw(-shape, low, high, (scale) => recipes.boundedPareto(shape, scale * low, scale * high)),
    above: (threshold) => recipes.boundedPareto(shape, threshold, high),
  };
}

export function gamma(shape: number, unit: number): Law {
  const rising = (k: number): number => (k === 0 ? 1 : (shape + k - 1) * rising(k - 1));
  return {
    partial: (k, x) => pow(unit, k) * rising(k) * gammaCdf(shape + k, x / unit),
    recipe: (scale) => recipes.gamma(shape, scale * unit),
    ...(shape < 1 && { above: (threshold) => recipes.gammaTail(shape, unit, threshold) }),
  };
}

export function exponential(mean: number): Law {
  return { ...gamma(1, mean), recipe: (scale) => recipes.exponential(scale * mean, 0), isMemoryless: true };
}

/** An exponential plus one half. Rounded, it is geometric on 1, 2, ... Only its distribution function is known. */
export function ceilingOfExponential(mean: number): Law {
  return {
    partial: (k, x) => (k === 0 ? Math.max(0, -expm1(-(x - 0.5) / mean)) : NaN),
    recipe: () => recipes.exponential(mean, 0.5),
  };
}

/** The chance of the short stage at which both stages bring equal work. */
export function balancedChance(cv: number): number {
  return (1 + Math.sqrt((cv * cv - 1) / (cv * cv + 1))) / 2;
}

/** Two exponential stages, the short one with chance p, which must exceed (cv^2 - 1) / (cv^2 + 1). */
export function hyperexponential(mean: number, cv: number, p: number = balancedChance(cv)): Law {
  if (cv === 1) return exponential(mean);
  const h = (cv * cv - 1) / 2;
  const short = mean * (1 - Math.sqrt((h * (1 - p)) / p));
  const long = mean * (1 + Math.sqrt((h * p) / (1 - p)));
  const [first, second] = [exponential(short), exponential(long)];
  return {
    partial: (k, x) => p * first.partial(k, x) + (1 - p) * second.partial(k, x),
    recipe: (scale) => recipes.hyperexponential(p, scale * short, scale * long),
    stages: { longChance: 1 - p, short: first, long: second },
  };
}

export function lognormal(mean: number, cv: number): Law {
  const variance = log(1 + cv * cv);
  const mu = log(mean) - variance / 2;
  const sigma = Math.sqrt(variance);
  return {
    partial: (k, x) =>
      x <= 0 ? 0 : exp(k * mu + (k * k * variance) / 2) * normalCdf((log(x) - mu - k * variance) / sigma),
    recipe: (scale) => recipes.lognormal(mu + log(scale), sigma),
    above: (threshold) => recipes.lognormalTail(mu, sigma, threshold),
  };
}

export function weibull(shape: number, mean: number): Law {
  const logUnit = log(mean) - logGamma(1 + 1 / shape);
  return {
    partial: (k, x) =>
      exp(k * logUnit + logGamma(1 + k / shape)) * gammaCdf(1 + k / shape, exp(shape * (log(x) - logUnit))),
    recipe: (scale) => recipes.weibull(shape, scale * exp(logUnit)),
    above: (threshold) => recipes.weibullTail(shape, exp(logUnit), threshold),
  };
}

/** The lesser of X and `most`. */
export function capped(law: Law, most: number): Law {
  const { above, stages } = law;
  const atCap = 1 - law.partial(0, most);
  return {
    partial: (k, x) => (x < most ? law.partial(k, x) : law.partial(k, most) + atCap * pow(most, k)),
    hasCap: true,
    recipe: (scale) => recipes.capped(law.recipe(scale), scale * most),
    ...(above && { above: (threshold) => recipes.capped(above(threshold), most) }),
    ...(stages && { stages: { ...stages, short: capped(stages.short, most), long: capped(stages.long, most) } }),
  };
}

/** Sizes up to this are tabulated one by one, and larger ones in bins a thousandth wide. */
export const EXACT_SIZES = 4096;

/** The chances of 1 to `most` when a draw is rounded and clipped to that range. */
export function roundedAtoms(law: Pick<Law, "partial" | "atoms">, most: number): readonly Atom[] {
  if (law.atoms) {
    return law.atoms.map(({ value, chance }) => ({
      value: Math.min(most, Math.max(1, Math.floor(value + 0.5))),
      chance,
    }));
  }
  const atoms: Atom[] = [];
  let below = 0;
  for (let first = 1; first <= most && below < 1; ) {
    const last = first <= EXACT_SIZES ? first : Math.max(first, Math.min(most - 1, first + (first >> 10)));
    const through = last === most ? 1 : law.partial(0, last + 0.5);
    if (through > below) atoms.push({ value: (first + last) / 2, chance: through - below });
    below = Math.max(below, through);
    first = last + 1;
  }
  return atoms;
}
