import type { Engine } from "../engine.js";
import { checkProcessConditions, type ProcessCell, processModelOf } from "./check.js";

/** Runs the programs of jobs process by process, on nodes and a network. */
export const processEngine: Engine<ProcessCell> = {
  name: "processes",
  hasTimeline: true,
  beyondSwf: "the programs of a process-level model",
  runs: (settings) => processModelOf(settings) !== undefined,
  check: checkProcessConditions,
  plan: async (cells) => (await import("./plan.js")).planProcessCells(cells),
};
