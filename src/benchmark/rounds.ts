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

/** How many rounds to run: a number, or a rule that says after so many whether to run another. */
export type Rounds = number | ((done: number) => boolean);

/** A ratio of times is never judged on fewer pairs than this. */
export const LEAST_PAIRS = 5;

/** As many rounds as fit in so many seconds from the first, within bounds. */
export function roundsWithin(seconds: number, least: number, most: number, now = () => performance.now()): Rounds {
  let began = 0;
  return (done) => {
    if (done === 0) began = now();
    // Another round is begun if at least half of it would fit.
    return done < least || (done < most && ((now() - began) * (done + 0.5)) / done < 1000 * seconds);
  };
}

/** Runs each trial once in every round, so that a slow spell falls on all alike. Returns each trial's outcomes. */
export async function inTurns<T extends readonly unknown[]>(
  rounds: Rounds,
  trials: { readonly [I in keyof T]: (round: number) => T[I] | Promise<T[I]> },
): Promise<{ [I in keyof T]: T[I][] }> {
  const outcomes = trials.map((): unknown[] => []);
  for (let round = 0; typeof rounds === "number" ? round < rounds : rounds(round); round++)
    for (const [i, trial] of trials.entries()) outcomes[i].push(await trial(round));
  return outcomes as { [I in keyof T]: T[I][] };
}

/** The ratio of two figures that were measured in the same rounds. */
export function pairedRatio(over: readonly number[], under: readonly number[]): Spread {
  return spreadOf(over.map((value, round) => value / under[round]));
}
