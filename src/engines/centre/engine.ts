import type { Engine } from "../engine.js";
import { type CentreCell, checkCentreConditions, namesCentre } from "./check.js";

/** Replays a centre's log under its own configuration of Slurm. */
export const centreEngine: Engine<CentreCell> = {
  name: "centre",
  hasTimeline: false,
  beyondSwf: "the nodes, accounts and limits of a centre",
  runs: namesCentre,
  check: checkCentreConditions,
  plan: async (cells, open) => (await import("./plan.js")).planCentreCells(cells, open),
};
