// npm run coverage [-- CV...]: how often a 95% interval that says ok holds the true mean response.
import { count } from "../src/results/formatting.js";
import { type CoverageCell, chanceOfAtMost, coverageOf, systems } from "./coverage-cells.js";

const LOADS = [0.5, 0.7, 0.9];
const { fcfs, eq, asp, easy, strict } = systems;

function cells(
  system: CoverageCell["system"],
  cv: number,
  loads: readonly number[],
  seeds: number,
  ...lengths: CoverageCell["length"][]
): CoverageCell[] {
  return loads.flatMap((load) => lengths.map((length) => ({ system, cv, load, length, seeds })));
}

const STUDY: readonly CoverageCell[] = [
  // Policies that waste processors, near their limits and at lengths where only some runs get an interval.
  ...cells(easy, 1, [0.9], 200, { jobs: 4e5 }, { jobs: 1e6 }),
  ...cells(strict, 1, [0.85], 200, { jobs: 2e5 }, { jobs: 6e5 }),
  ...cells(easy, 1, [0.7], 400, "shortest"),
  ...cells(fcfs, 1, LOADS, 400, "shortest"),
  ...cells(fcfs, 1, LOADS, 200, { precision: 0.05 }, { jobs: 2e5, method: "regenerative" }),
  ...cells(eq, 1, [0.9], 400, "shortest"),
  ...cells(fcfs, 5, LOADS, 200, "shortest"),
  ...cells(fcfs, 5, [0.5, 0.7], 200, { precision: 0.1 }),
  ...cells(fcfs, 5, [0.7], 200, { jobs: 5e5, method: "regenerative" }),
  ...cells(fcfs, 5, [0.9], 100, { precision: 0.1 }),
  ...cells(eq, 5, [0.5, 0.9], 200, "shortest"),
  ...cells(asp, 5, [0.7], 200, "shortest", { precision: 0.1 }),
  ...cells(easy, 5, [0.7], 200, "shortest"),
  ...cells(fcfs, 30, [0.5, 0.7], 100, "shortest"),
  ...cells(fcfs, 30, [0.5, 0.7], 50, { precision: 0.1 }),
  ...cells(eq, 30, [0.7], 50, "shortest"),
  ...cells(asp, 30, [0.7], 50, "shortest"),
  ...cells(fcfs, 30, [0.9], 50, "shortest", { precision: 0.2 }),
  ...cells(fcfs, 70, [0.5, 0.7], 50, "shortest"),
  ...cells(fcfs, 70, [0.5], 50, { precision: 0.15 }),
  ...cells(fcfs, 70, [0.9], 50, "shortest"),
];

function lengthText(length: CoverageCell["length"]): string {
  if (length === "shortest") return "shortest";
  return length?.precision ? `to ${100 * length.precision}%` : `fixed${length?.method ? `, ${length.method}` : ""}`;
}

const percent = (part: number, whole: number): string => (whole > 0 ? `${((100 * part) / whole).toFixed(1)}%` : "none");
const wanted = process.argv.slice(2).map(Number);
const total = { ok: 0, held: 0, saturated: 0, low: 0 };

console.log(
  "| System | C_v | Load | Length | Jobs | Seeds | Say ok | Of those, hold |\n| --- | --- | --- | --- | --- | --- | --- | --- |",
);
for (const cell of STUDY.filter(({ cv }) => wanted.length === 0 || wanted.includes(cv))) {
  const { jobs, ok, held, saturated } = await coverageOf(cell, Number(process.env.PARSCHED_WORKERS) || undefined);
  const isLow = chanceOfAtMost(held, ok, 0.92) < 0.05;
  const row = [
    cell.system.name,
    cell.cv,
    cell.load,
    lengthText(cell.length),
    count(jobs),
    cell.seeds,
    percent(ok, cell.seeds),
    percent(held, ok) + (isLow ? " (low)" : ""),
  ];
  console.log(`| ${row.join(" | ")} |`);
  Object.assign(total, {
    ok: total.ok + ok,
    held: total.held + held,
    saturated: total.saturated + saturated,
    low: total.low + Number(isLow),
  });
}
const { user, system } = process.cpuUsage();
console.log(`\n${percent(total.held, total.ok)} of the ${count(total.ok)} runs that said ok hold the truth.`);
console.log(`${total.low} cells are significantly below 92%, and ${total.saturated} runs said saturated.`);
console.log(`It took ${((user + system) / 6e7).toFixed(1)} minutes of CPU time.`);
