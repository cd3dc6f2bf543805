// Timing on a machine whose speed drifts: things take turns, and ratios are taken within a round.

/** The middle and the extremes of one figure over several rounds. */
export interface Spread {
  median: number;
  min: number;
  max: number;
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  const median = (sorted[Math.floor(last / 2)] + sorted[Math.ceil(last / 2)]) / 2;
  return { median, min: sorted[0], max: sorted[last] };
}

/** Runs each trial once in every round, so that a slow spell falls on all alike. Returns each trial's outcomes. */
export async function inTurns<T extends readonly unknown[]>(
  rounds: number,
  trials: { readonly [I in keyof T]: (round: number) => T[I] | Promise<T[I]> },
): Promise<{ [I in keyof T]: T[I][] }> {
  const outcomes = trials.map((): unknown[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [i, trial] of trials.entries()) outcomes[i].push(await trial(round));
  return outcomes as { [I in keyof T]: T[I][] };
}

/** The ratio of two figures that were measured in the same rounds. */
export function pairedRatio(over: readonly number[], under: readonly number[]): Spread {
  return spreadOf(over.map((value, round) => value / under[round]));
}
