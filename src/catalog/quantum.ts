import { bisect } from "../base/math/roots.js";
import type { PolicyContext } from "./entries.js";

/**
 * The demand Q at which min(D, Q) begins to vary more than D - Q given D > Q does, each by its
 * coefficient of variation (Chiang et al. 1994, section 5.1). Undefined if it never does.
 */
export function crossingQuantum(demand: PolicyContext["demand"]): number | undefined {
  const [mean, square] = [demand(1, Infinity), demand(2, Infinity)];
  const isBelow = (q: number): boolean => {
    const beyond = 1 - demand(0, q);
    const [first, second] = [demand(1, q), demand(2, q)];
    const head = first + q * beyond;
    const rest = mean - head;
    const restSquare = square - second - 2 * q * (mean - first) + q * q * beyond;
    // The margin keeps rounding from making a crossing where neither part varies at all.
    return (second + q * q * beyond) / (head * head) + 1e-9 < (beyond * restSquare) / (rest * rest);
  };
  // Far out in the tail both sides are rounding noise, so the search ends before that.
  for (let q = mean / 1024; 1 - demand(0, 1.25 * q) > 1e-7; q *= 1.25) {
    if (isBelow(q) && !isBelow(1.25 * q)) return bisect(q, 1.25 * q, isBelow);
  }
  return undefined;
}
