export { bestFit } from "./allocators/best-fit";
export { buddy } from "./allocators/buddy";
export { firstFit } from "./allocators/first-fit";
export { frameSliding } from "./allocators/frame-sliding";
export { paging } from "./allocators/paging";
export { heapTop, newNumbers, numbersAddress, resetHeap } from "./base/memory";
export { advanceStream, newLedger, newStream, streamBatch, streamGauges } from "./engine/stream";
export { equipartition } from "./policies/malleable/equipartition";
export { sharedClock } from "./policies/malleable/shared-clock";
export { adaptive } from "./policies/moldable/adaptive";
export { cap, capFallingWithLoad } from "./policies/moldable/cap";
export { greedy } from "./policies/moldable/greedy";
export { staticPartitions } from "./policies/moldable/static";
export { twoLevel } from "./policies/moldable/two-level";
export { conservative } from "./policies/rigid/conservative";
export { easy } from "./policies/rigid/easy";
export { easyPlusPlus } from "./policies/rigid/easy-plus-plus";
export { fpfs } from "./policies/rigid/fpfs";
export { scan } from "./policies/rigid/scan";
export { strict } from "./policies/rigid/strict";
export { estimateOn, external, jobFits, startJob } from "./policies/user/external";
export * from "./processes/index";
export { chiang94 } from "./workloads/chiang94";
export { custom, pairing, rectangles } from "./workloads/custom";
export {
  boundedPareto,
  constant,
  exponential,
  gamma,
  hyperexponential,
  lognormal,
  logUniform,
  uniform,
  weibull,
} from "./workloads/distributions";
export { downey97 } from "./workloads/downey97";
export { beginDrawing, drawBlock } from "./workloads/draw";
export { feitelson96 } from "./workloads/feitelson96";
export { loggedJobs } from "./workloads/log";
export { logGamma, lublin99, lublinType } from "./workloads/lublin99";
export { syntheticJobs } from "./workloads/model";
export { weighted } from "./workloads/weighted";
