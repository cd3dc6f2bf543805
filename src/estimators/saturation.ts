// Tells a queue that grows for ever from one that is long by chance.
import { isDeterministic, type WorkloadTraits } from "./length.js";

/** Even at load 1 a backlog stays within this many standard deviations of a random walk. */
const DEVIATIONS = 6;
/**
 * A runaway must last until the arrivals have grown so many times, since a stable policy that serves in long
 * phases outruns a random walk for a while. The figure is measured, not proved.
 */
const PERSISTENCE = 8;

/** Whether no policy of the family could keep up. */
export function isOverloaded(traits: WorkloadTraits): boolean {
  return traits.load > 1 + (isDeterministic(traits) ? 1e-9 : -1e-9);
}

export interface Backlog {
  arrived: number;
  population: number;
  longestRuntime: number;
  largestArea: number;
}

/** Whether there are more jobs in the system than a random walk could have gathered by bad luck. */
export function isRunaway(
  { arrived, population, longestRuntime, largestArea }: Backlog,
  traits: WorkloadTraits,
  processors: number,
): boolean {
  const walk = DEVIATIONS * Math.sqrt(Math.max(1, traits.variability) * arrived);
  const behindOneJob = (traits.blocking ? longestRuntime : largestArea / processors) / traits.meanGap;
  return population > traits.maxRunning + walk + 3 * behindOneJob;
}

/** Whether a runaway that began at `since` arrivals has lasted long enough to be believed. */
export function hasPersisted(since: number, arrived: number): boolean {
  return arrived >= PERSISTENCE * since;
}
