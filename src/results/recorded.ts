// Compares the results of a replay with the waits that its log records.

import { counted } from "../base/counted.js";
import { withCommas } from "../base/limits.js";
import type { Warning } from "../base/warnings.js";
import { farFromRecorded } from "./centre.js";
import { cellName, type Result } from "./result.js";

/** A difference of more than this share of the recorded wait gets a warning. */
const NOTABLE_DIFFERENCE = 0.5;

/** The results that stand for the machine as it was: those of the baseline variant, or else of the first point. */
export function referenceResults(results: readonly Result[], baseline: unknown): Result[] {
  const first = results.find(({ point }) => point.variant !== undefined && point.variant === baseline) ?? results[0];
  const point = JSON.stringify(first?.point);
  return results.filter((result) => result.input?.recordedWait && JSON.stringify(result.point) === point);
}

function seconds(time: number): string {
  return `${time < 100 ? Number(time.toPrecision(3)) : withCommas(Math.round(time))} s`;
}

/** The result that stands for a centre as it was: that of the baseline variant, or else the first with no what-if. */
export function validatedResult(results: readonly Result[], baseline: unknown): Result | undefined {
  const unchanged = results.filter(({ centre }) => centre?.validation);
  return unchanged.find(({ point }) => point.variant === baseline) ?? unchanged[0];
}

/** Why a centre's what-ifs should not be believed, if its unchanged simulation is far from the log. */
export function distrustOf({ centre, input }: Result): string | undefined {
  const validation = centre?.validation;
  const far = validation && farFromRecorded(validation);
  if (!far) return undefined;
  const where = far === validation.all ? "" : ` in partition ${far.name}`;
  const causes = [
    ...validation.causes,
    "jobs missing from the export",
    "outages, reservations or settings that the files lack",
  ];
  return `${input?.name}: the simulated mean wait${where} is ${seconds(far.simulated)}, far from the recorded ${seconds(far.recorded)}. Do not trust a what-if until they agree. Likely causes: ${causes.join("; ")}.`;
}

function warningsAboutCentre(results: readonly Result[], baseline: unknown): Warning[] {
  const validated = validatedResult(results, baseline);
  const distrust = validated && distrustOf(validated);
  const stuck = results.flatMap(({ centre, policy, point }): Warning[] => {
    if (!centre?.neverStarted) return [];
    const jobs = counted(Math.ceil(centre.neverStarted), "jobs");
    const text = `${cellName(policy, point)}: ${jobs} never started, for want of nodes that are up or of room under a limit. The waits leave them out.`;
    return [{ code: "never-started", text }];
  });
  return distrust ? [{ code: "far-from-recorded", text: distrust }, ...stuck] : stuck;
}

/** What is known only after the run: whether any policy comes near the waits that the log records. */
export function warningsAboutResults(results: readonly Result[], baseline: unknown): Warning[] {
  if (results.some(({ centre }) => centre)) return warningsAboutCentre(results, baseline);
  const replays = referenceResults(results, baseline).filter(({ metrics }) => metrics.wait && !metrics.sustainableLoad);
  const recorded = replays[0]?.input?.recordedWait?.mean;
  if (recorded === undefined) return [];
  const waitOf = (result: Result): number => result.metrics.wait?.mean ?? 0;
  const distance = (result: Result): number => Math.abs(waitOf(result) - recorded);
  const nearest = replays.reduce((best, result) => (distance(result) < distance(best) ? result : best));
  if (distance(nearest) <= NOTABLE_DIFFERENCE * recorded) return [];
  return [
    {
      code: "far-from-recorded",
      text: `${nearest.input?.name}: the recorded mean wait is ${seconds(recorded)}, against ${seconds(waitOf(nearest))} under ${nearest.policy}. A replay does not model priorities, fair share, limits on users, reservations, downtime, dependencies, memory or GPUs. Compare policies with each other, and do not read their waits as forecasts.`,
    },
  ];
}
