// Helpers for writing figures and constants down.
import type { View } from "../charts/figures.js";
import type { Scenario } from "../public.js";
import type { Figure, Recalled } from "./types.js";

type Run = NonNullable<Scenario["run"]>;

/** A figure whose quick form differs only in these settings of `run`. Both keep their batches, for paired intervals. */
export function figure(id: string, scenario: Scenario, quick: Run = {}): Figure {
  const run = { ...scenario.run, batches: true };
  return { id, scenario: { ...scenario, run }, quick: { ...scenario, run: { ...run, ...quick } } };
}

function withNested(
  container: unknown,
  [step, ...rest]: readonly string[],
  change: (old: unknown) => unknown,
): unknown {
  if (step === undefined) return change(container);
  const mapping = (container ?? {}) as Record<string, unknown>;
  return { ...mapping, [step]: withNested(mapping[step], rest, change) };
}

/** A copy with the value at a path such as "machine.processors" changed. */
export function changed(scenario: Scenario, path: string, change: (old: unknown) => unknown): Scenario {
  return withNested(scenario, path.split("."), change) as Scenario;
}

/** A recalled constant at a path. `usual` is its value where a scenario leaves it out. */
export function recalledAt(name: string, path: string, usual: number, figures?: readonly string[]): Recalled {
  return {
    name,
    figures,
    scaled: (scenario, factor) => changed(scenario, path, (old) => Number(old ?? usual) * factor),
  };
}

/** A ratio if the scenario has a baseline, unless the figure says otherwise. */
export function viewsOf({ views }: Figure): readonly View[] {
  return views ?? [{ ratio: true }];
}
