import { betaSpeedup, simulate } from "../twin/index.js";
import { builds, checkSameSchedule, logFile, replayOf, resultsOf, rowsOf } from "./harness.js";
import { checkCapacity, checkLives, checkMetrics, checkNodes, jobMetricsOf, machineMetricsOf } from "./invariants.js";

/** Replays a log on both builds, and holds it against the twin and against what is true under every policy. */
export async function compareWithTwin(example, tolerance = 0) {
  const { policy, machine, beta } = example;
  const jobs = example.jobs.map((job) => (beta ? { ...job, speedup: betaSpeedup(beta), knee: beta } : job));
  const [scenario, files, nodes] = [replayOf(example), logFile(jobs), machine.allocator !== undefined];

  const checked = await rowsOf(scenario, { build: builds.debug, files, nodes });
  const { rows, load } = await rowsOf(scenario, { files, nodes });
  const twin = simulate(jobs, policy, machine, load);
  checkSameSchedule(rows, twin, tolerance);
  checkSameSchedule(checked.rows, rows);

  checkCapacity(rows, machine.processors);
  checkLives(rows, jobs);
  if (nodes && policy.name !== "two-level") checkNodes(rows, machine.processors);
  const [{ metrics }] = await resultsOf(scenario, { files });
  checkMetrics(metrics, { ...jobMetricsOf(rows), ...machineMetricsOf(rows, machine.processors) });
  return { rows, twin, metrics };
}
