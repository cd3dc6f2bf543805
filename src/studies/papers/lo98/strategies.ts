// The six pairs of an allocator and a scheduler, and how they are ranked.
import type { MetricName } from "../../../public.js";
import { named, type Quantity } from "../../quantity.js";
import type { Readings } from "../../readings.js";
import { ALLOCATOR, ALLOCATORS, LOAD } from "./figures.js";

/** Table 1, best first. */
export const RANKING = ["Paging/ScanUp", "Paging/FCFS", "FF/ScanUp", "FS/ScanUp", "FF/FCFS", "FS/FCFS"];
export const PARAGON_RANKING = [RANKING[1], RANKING[0], ...RANKING.slice(2)];

/** A metric of a strategy such as "FF/ScanUp". */
export function metricOf(at: Readings, strategy: string, metric?: MetricName): Quantity {
  const [allocator, policy] = strategy.split("/");
  const quantity = at.at({ [ALLOCATOR]: ALLOCATORS[allocator as keyof typeof ALLOCATORS] }).of(policy, metric);
  return named(strategy, { ...quantity, where: quantity.where.filter((each) => !each.startsWith("allocator")) });
}

/** The paper looks at saturation, and names no load. */
export function slowdownOf(curves: Readings, strategy: string): Quantity {
  const quantity = metricOf(curves.at({ [LOAD]: 0.9 }), strategy, "slowdownRatio");
  return named(`the slowdown of ${strategy}`, quantity);
}

export function utilizationOf(curves: Readings, strategy: string): Quantity {
  return named(`the utilization of ${strategy}`, metricOf(curves.at({ [LOAD]: 1 }), strategy, "utilization"));
}
