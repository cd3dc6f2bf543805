import { describe, expect, test } from "vitest";
import { run } from "../../src/index.js";
import { judge } from "../../src/studies/index.js";
import { chan97 } from "../../src/studies/papers/chan97/index.js";
import { choi03 } from "../../src/studies/papers/choi03/index.js";
import { system } from "./support.js";

async function ran(paper, ids) {
  const figures = paper.figures.filter(({ id }) => ids.includes(id));
  return Promise.all(
    figures.map(async ({ id, quick }) => ({ id, scenario: quick, report: await run(quick, { workers: 1 }) })),
  );
}

function swapped(figures, labels) {
  const other = (policy) => labels[1 - labels.indexOf(policy)] ?? policy;
  return figures.map(({ report, ...rest }) => ({
    ...rest,
    report: { ...report, results: report.results.map((result) => ({ ...result, policy: other(result.policy) })) },
  }));
}

test.each([
  [chan97, "static-wins-matrix-fixed", ["figure-4"], ["Static", "Time-sharing"]],
  [chan97, "messages-pipeline", ["figure-8b"], ["Static", "Time-sharing"]],
  [choi03, "blocking-beats-spinning", ["figure-5b", "figure-5c", "figure-5d"], ["SB", "Local"]],
])("claim %# holds on its results, and fails when two policies are swapped", async (paper, claim, ids, labels) => {
  const figures = await ran(paper, ids);
  const verdictOf = (some) => judge(paper, some).find(({ id }) => id === claim).verdict;
  expect([verdictOf(figures), verdictOf(swapped(figures, labels))]).toEqual(["reproduced", "not reproduced"]);
});

test.each([chan97, choi03])(
  "each recalled constant of $id changes what is simulated, and a factor of 1 does not",
  (paper) => {
    const built = (scenario) => scenario.policies.map((policy) => system({ ...scenario, policies: [policy] }));
    const { quick } = paper.figures[0];
    for (const constant of paper.recalled) {
      expect(built(constant.scaled(quick, 1)), constant.name).toEqual(built(quick));
      expect(built(constant.scaled(quick, 10)), constant.name).not.toEqual(built(quick));
    }
  },
);

describe("what the notes beside the verdicts say of other settings", () => {
  /** The mean responses of a figure of Chan et al. on a mesh, by policy, at partitions of 1, 2, 4, 8 and 16. */
  async function onMesh(id, machine, workload) {
    const { scenario } = chan97.figures.find((figure) => figure.id === id);
    const { results } = await run({
      ...scenario,
      machine: { ...scenario.machine, ...machine },
      workload: { ...scenario.workload, ...workload },
      sweep: { ...scenario.sweep, "machine.network": ["mesh"] },
    });
    const of = (label) => results.filter(({ policy }) => policy === label).map(({ metrics }) => metrics.response.mean);
    return [of("Static"), of("Time-sharing")];
  }

  test.each([
    ["figure-5", [2, 4, 8, 16], []],
    ["figure-7", [2, 8, 16], []],
    ["figure-6", [2, 8, 16], [4]],
    ["figure-8a", [8, 16], []],
    ["balanced", [], [8, 16]],
  ])("with a switch of 500 µs in %s, static wins at %j and loses at %j", async (id, wins, losses) => {
    const [fixed, shared] = await onMesh(id, { contextSwitch: "500us" });
    const winsAt = (size) => fixed[Math.log2(size)] < shared[Math.log2(size)];
    expect([...wins, ...losses].filter(winsAt)).toEqual(wins);
  });

  test.each([
    ["figure-8a", 4],
    ["balanced", 2],
  ])("with equal jobs in %s, static is best at %d", async (id, size) => {
    const [fixed] = await onMesh(id, {}, { largeFactor: 1 });
    expect(fixed.indexOf(Math.min(...fixed))).toBe(Math.log2(size));
  });

  test("at a tenth of the costs, six CG under SB stay within 1% of their time alone", async () => {
    const { quickProbe } = choi03.figures.find(({ id }) => id === "figure-5d");
    const scenario = choi03.recalled.find(({ name }) => name.includes("together")).scaled(quickProbe, 0.1);
    const { results } = await run({ ...scenario, policies: scenario.policies.filter(({ label }) => label === "SB") });
    const [alone, six] = results.map(({ metrics }) => metrics.timePerApplication.mean);
    expect(Math.abs(six / alone - 1)).toBeLessThan(0.01);
  });

  test("at the lengths of class A, mixing wins under CC and SB", async () => {
    for (const programs of [
      ["ep", "mg"],
      ["lu", "cg"],
    ]) {
      const { results } = await run({
        workload: { model: "choi03", programs, copies: 3, processes: 8, length: programs[0] === "lu" ? 0.2 : 1 },
        policies: ["spin-block", "coordinated"],
        sweep: { "workload.placement": ["alike", "mixed"] },
        run: { replications: 2 },
      });
      const [sbAlike, ccAlike, sbMixed, ccMixed] = results.map(({ metrics }) => metrics.response.mean);
      expect([sbMixed < sbAlike, ccMixed < ccAlike], `${programs}`).toEqual([true, true]);
    }
  });
});
