import type { Open } from "../base/bytes.js";
import type { PolicyEntry } from "../catalog/entries.js";
import type { Cell, CheckConditions, Conditions } from "../scenario/cell.js";
import { type Expansion, expand } from "../scenario/expand.js";
import { centreEngine } from "./centre/engine.js";
import type { Engine, EnginePlan } from "./engine.js";
import { jobEngine } from "./jobs/engine.js";
import { processEngine } from "./processes/engine.js";

/** The first engine that takes some settings runs them. */
const ENGINES: readonly Engine[] = [centreEngine, processEngine, jobEngine];

export function engineOf({ engine }: Conditions): Engine {
  return ENGINES.find(({ name }) => name === engine) as Engine;
}

/** The cells of a scenario, each checked by its engine. `loaded` has the user's own policies, by their place in the list. */
export function checkScenario(scenario: unknown, loaded: ReadonlyMap<number, PolicyEntry> = new Map()): Expansion {
  const check: CheckConditions = (settings, point, policies) =>
    (ENGINES.find((engine) => engine.runs(settings)) as Engine).check(settings, point, policies);
  return expand(scenario, check, loaded);
}

/** The plan of each cell, in their order. */
export async function planCells(cells: readonly Cell[], open: Open): Promise<EnginePlan> {
  const parts: EnginePlan[] = [];
  for (const engine of new Set(cells.map(engineOf)))
    parts.push(
      await engine.plan(
        cells.filter((cell) => cell.engine === engine.name),
        open,
      ),
    );
  return {
    plans: parts.flatMap(({ plans }) => plans).sort((a, b) => a.cell.index - b.cell.index),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}
