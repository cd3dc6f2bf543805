// Tells a queue that grows for ever from one that is long by chance.
import type { WorkloadTraits } from "./length.js";

/** Even at load 1 a backlog stays within this many standard deviations of a random walk. */
const DEVIATIONS = 6;

/** Whether no policy of the family could keep up. */
export function isOverloaded({ load, variability }: WorkloadTraits): boolean {
  return load > 1 + (variability > 1e-9 ? -1e-9 : 1e-9);
}

export interface Backlog {
  arrived: number;
  population: number;
  longestRuntime: number;
  largestArea: number;
}

/** Whether there are more jobs in the system than a stable one could have gathered by bad luck. */
export function isRunaway(
  { arrived, population, longestRuntime, largestArea }: Backlog,
  traits: WorkloadTraits,
  processors: number,
): boolean {
  const walk = DEVIATIONS * Math.sqrt(Math.max(1, traits.variability) * arrived);
  const behindOneJob = (traits.blocking ? longestRuntime : largestArea / processors) / traits.meanGap;
  return population > traits.maxRunning + walk + 3 * behindOneJob;
}
