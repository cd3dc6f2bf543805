// The two moves by which a workload's share of power-of-two sizes is raised or lowered.
import { floorLog2, isPowerOfTwo, twoTo } from "./elementary.js";

/** 2^round(log2 n), or the power below where that one exceeds the machine. */
function nearestPowerOfTwo(size: number, processors: number): number {
  const below = twoTo(floorLog2(size));
  return size > below * Math.SQRT2 && 2 * below <= processors ? 2 * below : below;
}

/** The chance with which a job of this size moves, to take the share from `present` to `wanted`. */
export function chanceOfMoving(size: number, present: number, wanted: number): number {
  if (isPowerOfTwo(size)) return wanted < present ? 1 - wanted / present : 0;
  return wanted > present ? (wanted - present) / (1 - present) : 0;
}

/** Where a size moves: to the nearest power of two, or from a power to one less, but to 3 from 1 and 2. */
export function moved(size: number, processors: number): number {
  return isPowerOfTwo(size) ? Math.max(3, size - 1) : nearestPowerOfTwo(size, processors);
}
