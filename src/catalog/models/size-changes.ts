// The two properties that Lo, Mache and Windisch (1998) found decisive, imposed on a distribution of sizes.

import { counted } from "../../base/counted.js";
import { refuseAt } from "../../base/errors.js";
import { isPowerOfTwo } from "../../base/math/elementary.js";
import { chanceOfMoving, moved } from "../../base/math/powers-of-two.js";
import { bisect } from "../../base/math/roots.js";
import { recipes } from "../../kernel/abi.js";
import type { Recipe } from "../../kernel/recipe.js";
import { type Atom, type Law, sumOf } from "../laws.js";
import { type MixComponent, withRuntime } from "./mix.js";

export function checkPowerOfTwo(share: number, processors: number): void {
  if (share < 1 && processors < 3) {
    refuseAt(
      ["workload", "powerOfTwo"],
      `is ${share}, but on ${counted(processors, "processors")} every size is a power of two.`,
    );
  }
}

export function withPowersOfTwo(sizes: readonly Atom[], share: number, processors: number): Atom[] {
  checkPowerOfTwo(share, processors);
  const present = sumOf(sizes, ({ value, chance }) => (isPowerOfTwo(value) ? chance : 0));
  return sizes.flatMap(({ value, chance }) => {
    const moving = chanceOfMoving(value, present, share);
    return [
      { value, chance: chance * (1 - moving) },
      { value: moved(value, processors), chance: chance * moving },
    ].filter((atom) => atom.chance > 0);
  });
}

/** Gives each size the slice of the runtime distribution that has its rank, for a share of the jobs. */
export function pairedByRank(
  sizes: readonly Atom[],
  runtime: Law,
  correlation: number,
): { kinds: (Atom & Pick<MixComponent, "law">)[]; pairing: Recipe<"Pairing"> } {
  const share = Math.abs(correlation);
  const ranked = [...sizes].sort((a, b) => Math.sign(correlation) * (a.value - b.value));
  let below = 0;
  const bounds = ranked.map(({ chance }, i) => {
    below += chance;
    return i === ranked.length - 1 ? Infinity : bisect(1e-300, 1e300, (x) => runtime.partial(0, x) < below);
  });
  const paired = ranked.map(({ value, chance }, i) => {
    const [low, high] = [bounds[i - 1] ?? 0, bounds[i]];
    const partial = (k: number, x: number): number =>
      x <= low ? 0 : (runtime.partial(k, Math.min(x, high)) - runtime.partial(k, low)) / chance;
    return { value, chance: chance * share, law: { partial } };
  });
  const unpaired = sizes.map(({ value, chance }) => ({ value, chance: chance * (1 - share) }));
  const values = ranked.map((size) => size.value);
  return { kinds: [...paired, ...withRuntime(unpaired, runtime)], pairing: recipes.pairing(share, bounds, values) };
}
