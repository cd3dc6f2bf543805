import { catalog, type Scenario } from "../src/index.js";
import { fastest, measureRun, type Section, seconds } from "./measure.js";
import { counting, rigid } from "./workloads.js";

const JOBS = 1e7;
const SPECS: Readonly<Record<string, string>> = { static: "static:size=32" };

function timed(policy: string, more: Partial<Scenario> = {}): ReturnType<typeof measureRun> {
  const scenario = { workload: rigid(5, 0.5), policies: [policy], run: counting(JOBS), ...more };
  return fastest(2, [() => measureRun(scenario)])[0];
}

function detailOf({ cpu, report }: ReturnType<typeof measureRun>): string {
  const [{ metrics, status }] = report.results;
  return `${seconds(cpu)}; ${metrics.response ? `mean response ${metrics.response.mean.toPrecision(4)}` : status}`;
}

export const policies: Section = {
  name: "policies",
  title: "Speed of each policy over that of asp, on the yardstick's easy workload at C_v 5 and load 0.5",
  *run() {
    const asp = timed("asp");
    // A model has no users for easy++ to predict from.
    for (const { name } of catalog.policies.filter(
      (entry) => "family" in entry && !["asp", "easy++", "custom"].includes(entry.name),
    )) {
      const usage = timed(SPECS[name] ?? name);
      yield {
        what: name,
        ratio: asp.cpu / usage.cpu,
        detail: detailOf(usage),
        ...(name !== "conservative" && { target: { atLeast: 1 / 3 } }),
      };
    }
    // At load 0.5 first-fit saturates under fcfs, which would end its run early.
    const [paging, firstFit] = ["paging", "first-fit"].map((allocator) =>
      timed("fcfs", { machine: { mesh: [16, 22], allocator }, workload: rigid(5, 0.4) }),
    );
    const detail = `${detailOf(firstFit)}, against ${detailOf(paging)}`;
    yield {
      what: "first-fit over paging on 16x22, load 0.4",
      ratio: paging.cpu / firstFit.cpu,
      target: { atLeast: 0.25 },
      detail,
    };
  },
};
