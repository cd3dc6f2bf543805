// The jobs of a scenario as SWF, which another simulator can replay just as we do.

import { InputError } from "../base/errors.js";
import { givesSize } from "../catalog/machine.js";
import { checkDrawnCount, drawJobs } from "../engines/jobs/draw.js";
import type { JobCellPlan } from "../engines/jobs/plan.js";
import { engineOf } from "../engines/registry.js";
import { Kernel } from "../kernel/kernel.js";
import type { Platform } from "../platform/platform.js";
import { planRun, type RunPlan } from "../run/plan.js";
import type { PolicySpec, Scenario } from "../scenario/types.js";
import { swfJobs, swfLines } from "../traces/writers/swf.js";
import { VERSION } from "../version.js";

export interface SameWork {
  plan: RunPlan;
  /** Where the jobs come from, such as the name of a log. */
  origin: string;
  jobs: number;
  processors: number;
  /** What the scenario says of its jobs and SWF cannot, so that neither side has it. */
  lost: string[];
  swf: Iterable<string>;
  /** For each policy, the scenario that replays the file at this path. */
  replays(trace: string): { policy: string; scenario: Scenario }[];
}

/** The length of a model that is given none. Simulators in Python take up to minutes for it. */
const DEFAULT_JOBS = 100_000;
const DEFAULT_WORKLOAD = { model: "lublin99", load: 0.7 };

/** With no workload it takes a standard one, in whole seconds, which is all that some readers of SWF accept. */
export async function sameWork(given: Partial<Scenario>, platform: Platform): Promise<SameWork> {
  const isStandard = given.workload?.model === undefined && given.workload?.trace === undefined;
  const workload = isStandard ? { ...DEFAULT_WORKLOAD, ...given.workload } : given.workload;
  const policies: PolicySpec[] = [given.policies ?? "easy"].flat();
  const plan = await planRun({ ...given, workload, policies }, platform, {});
  if (plan.cells.length > policies.length || Object.keys(plan.cells[0].cell.point).length > 0)
    throw new InputError("a race is on one workload. Leave out the scenario's sweep and variants.");
  const { beyondSwf } = engineOf(plan.cells[0].cell);
  if (beyondSwf) throw new InputError(`SWF cannot hold ${beyondSwf}. Name a job-level model or a log.`);
  const { cell, workload: drawn } = plan.cells[0] as JobCellPlan;
  const { seed, metric, slowdownBound, maxMemory, sustainable } = cell.run;
  if (sustainable) throw new InputError("a race is at one load. Leave out run.sustainable.", ["run", "sustainable"]);
  const jobs = drawn.model ? (cell.run.jobs ?? DEFAULT_JOBS) : drawn.jobs.submit.length;
  checkDrawnCount(jobs);

  const { processors, mesh } = drawn.machine;
  const origin = drawn.context.workload;
  const blocks = drawn.model ? drawJobs(new Kernel(await platform.kernel()), drawn.recipe, seed, jobs) : [drawn.jobs];
  const notes = [`Written by parsched ${VERSION} from ${origin}, for a race.`];
  // One beta for all jobs is a setting of a replay too. Speedups that differ from job to job are not.
  const { beta } = cell.workload.values;
  const losesSpeedups = Array.isArray(beta) || cell.workload.model?.name === "downey97";
  return {
    plan,
    origin,
    jobs,
    processors,
    lost: [...(losesSpeedups ? ["speedup"] : []), ...(mesh && drawn.model ? ["shape"] : [])],
    swf: swfLines({ jobs, processors, notes }, swfJobs(blocks, isStandard ? Math.ceil : undefined)),
    replays: (trace) =>
      plan.cells.map(({ cell: { policy } }, i) => ({
        policy: policy.label,
        scenario: {
          machine: givesSize(given.machine)
            ? given.machine
            : { ...given.machine, ...(mesh ? { mesh } : { processors }) },
          workload: { trace, ...(typeof beta === "number" && { beta }) },
          policies: [policies[i]],
          run: { seed, metric, slowdownBound, maxMemory },
        },
      })),
  };
}
