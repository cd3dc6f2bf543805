import { expect, test } from "vitest";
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
