// Compares the results of a replay with the waits that its log records.

import { withCommas } from "../base/limits.js";
import type { Warning } from "../base/warnings.js";
import type { Result } from "./result.js";

/** A difference of more than this share of the recorded wait gets a warning. */
const NOTABLE_DIFFERENCE = 0.5;

/** The results that stand for the machine as it was: those of the baseline variant, or else of the first point. */
export function referenceResults(results: readonly Result[], baseline: unknown): Result[] {
  const first = results.find(({ point }) => point.variant !== undefined && point.variant === baseline) ?? results[0];
  const point = JSON.stringify(first?.point);
  return results.filter((result) => result.input?.recordedWait && JSON.stringify(result.point) === point);
}

/** What is known only after the run: whether any policy comes near the waits that the log records. */
export function warningsAboutResults(results: readonly Result[], baseline: unknown): Warning[] {
  const replays = referenceResults(results, baseline).filter(({ metrics }) => metrics.wait && !metrics.sustainableLoad);
  const recorded = replays[0]?.input?.recordedWait?.mean;
  if (recorded === undefined) return [];
  const waitOf = (result: Result): number => result.metrics.wait?.mean ?? 0;
  const distance = (result: Result): number => Math.abs(waitOf(result) - recorded);
  const nearest = replays.reduce((best, result) => (distance(result) < distance(best) ? result : best));
  if (distance(nearest) <= NOTABLE_DIFFERENCE * recorded) return [];
  const seconds = (time: number): string =>
    `${time < 100 ? Number(time.toPrecision(3)) : withCommas(Math.round(time))} s`;
  return [
    {
      code: "far-from-recorded",
      text: `${nearest.input?.name}: the recorded mean wait is ${seconds(recorded)}, against ${seconds(waitOf(nearest))} under ${nearest.policy}. A replay does not model priorities, fair share, limits on users, reservations, downtime, dependencies, memory or GPUs. Compare policies with each other, and do not read their waits as forecasts.`,
    },
  ];
}
