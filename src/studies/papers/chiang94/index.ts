import type { Paper } from "../../types.js";
import { executionRateClaims } from "./execution-rate.js";
import { figures } from "./figures.js";
import { limitClaims } from "./limits.js";

export const chiang94: Paper = {
  id: "chiang94",
  citation: "Chiang, Mansharamani and Vernon 1994",
  title:
    "Use of Application Characteristics and Limited Preemption for Run-To-Completion Parallel Processor Scheduling Policies",
  summary:
    "How many processors a moldable job should get when it cannot be preempted. The paper does not give the third parameter of its hyperexponential demand: section 4 is run with both stages bringing equal work. The points on each axis, and the limits tried in figure 4.5, are parsched's choice.",
  figures,
  claims: [...executionRateClaims, ...limitClaims],
};
