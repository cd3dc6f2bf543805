import type { Engine } from "../engine.js";
import { checkJobConditions, type JobCell } from "./check.js";

/** Schedules whole jobs on one pool of processors. It takes whatever no other engine does. */
export const jobEngine: Engine<JobCell> = {
  name: "jobs",
  hasTimeline: false,
  runs: () => true,
  check: checkJobConditions,
  plan: async (cells, open) => (await import("./plan.js")).planJobCells(cells, open),
};
