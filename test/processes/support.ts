import { catalog } from "../../src/catalog/index.js";
import { systemOf } from "../../src/engines/processes/system.js";
import { checkScenario } from "../../src/engines/registry.js";
import { ACTIVITIES } from "../../src/results/timeline.js";
import { planRun } from "../../src/run/plan.js";
import { runOn, timelineOf } from "../../src/run/run.js";
import { builds } from "../kernel/harness.js";

export const POLICIES = catalog.processes.policies.map(({ name }) => name);
export const FREE = { contextSwitch: 0, gangSwitch: 0, interrupt: 0, queueMove: 0, endpointCheck: 0 };

export const custom = (processes, steps, more = {}) => ({ program: "custom", processes, steps, ...more });
export const working = (seconds, more = {}) => custom(1, [{ compute: seconds }], more);
/** One message, as a step of its sender and a step of its receiver. */
export const message = (from, to, bytes = 0) => [
  { send: to, bytes, ranks: from },
  { receive: from, ranks: to },
];

export function scenarioOf(machine, jobs, policy, workload = {}, run = {}) {
  return { machine, workload: { model: "programs", jobs: [jobs].flat(), ...workload }, policies: [policy], run };
}

/** On the debug build, which checks its assertions. */
export async function timeline(scenario, request = {}) {
  return timelineOf(await planRun(scenario, builds.debug, {}), builds.debug, request);
}

export async function results(scenario) {
  return (await runOn(builds.release, scenario, { workers: 1 })).results;
}

export const system = (scenario) => systemOf(checkScenario(scenario).cells[0], new Map());

export function rowsOf({ spans }, node) {
  const rows = spans.node.map((_, i) => ({
    ...Object.fromEntries(Object.entries(spans).map(([name, column]) => [name, column[i]])),
    activity: ACTIVITIES[spans.activity[i]],
  }));
  return node === undefined ? rows : rows.filter((row) => row.node === node);
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
