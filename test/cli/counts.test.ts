import { expect, test } from "vitest";
import { counted } from "../../src/base/counted.js";
import { inspect, run } from "../../src/index.js";
import { inspectionText } from "../../src/report/inspection.js";
import { tableOf } from "../../src/report/table.js";

test.each([
  [0, "jobs", "0 jobs"],
  [1, "jobs", "1 job"],
  [1, "processes", "1 process"],
  [1, "batches", "1 batch"],
  [1, "more cells", "1 more cell"],
  [1001, "nodes", "1,001 nodes"],
])("%d %s is written %s", (count, plural, text) => expect(counted(count, plural)).toBe(text));

test("one job on one processor is in the singular", async () => {
  const scenario = { machine: { processors: 1 }, workload: { trace: "one.csv" }, policies: ["fcfs"] };
  const files = { "one.csv": "submit,runtime,size\n0,10,1\n" };
  expect(tableOf(await run(scenario, { files }))).toContain("one.csv, 1 job, 1 processor,");
  const profile = inspectionText(await inspect(scenario, { files }));
  expect(profile).toContain("1 of 1 row can");
  expect(profile).not.toMatch(/\b1 (job|row|processor|node)s/);
});
