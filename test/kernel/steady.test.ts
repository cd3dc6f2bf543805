// Long-run means, against queueing theory and against an independent simulation in C++.
import { describe, expect, test } from "vitest";
import { resultsOf } from "./harness.js";

/** PARSCHED_EFFORT makes the runs longer, and so the checks tighter. */
const effort = Number(process.env.PARSCHED_EFFORT ?? 1);

/** Two half-widths are four standard errors. `doubt` is the half-width of the expected figure, as a share of it. */
async function expectResponse(scenario, jobs, expected, doubt = 0) {
  const [{ status, metrics, resolved }] = await resultsOf({ ...scenario, run: { jobs: jobs * effort } });
  expect(status).toBe("ok");
  const { mean, ci } = metrics.response;
  const halfWidth = (ci[1] - ci[0]) / 2;
  if (effort > 1)
    console.log(`${scenario.policies}: ${mean.toFixed(3)} ± ${halfWidth.toFixed(3)}, expected ${expected}`);
  expect(halfWidth / mean).toBeLessThan(0.08);
  expect(Math.abs(mean - expected)).toBeLessThan(2 * Math.hypot(halfWidth, doubt * expected));
  // Little's law.
  expect((metrics.jobsInSystem.mean * resolved.meanInterarrival) / mean).toBeCloseTo(1, 2);
}

const queue = (policy, load, runtime, processors = 1) => ({
  machine: { processors },
  workload: { model: "custom", load, runtime: { mean: 1, ...runtime } },
  policies: [policy],
});

describe("exact answers", () => {
  const cases = [
    ["hyperexponential", 1, 0.9],
    ["hyperexponential", 5, 0.7],
    ["gamma", 0.5, 0.8],
    ["gamma", 3, 0.5],
    ["weibull", 2, 0.6],
    ["lognormal", 1.5, 0.5],
  ];

  test.each(cases)("Pollaczek-Khinchine: %s at cv %d and load %d", (distribution, cv, load) =>
    expectResponse(queue("fcfs", load, { distribution, cv }), 4e6, 1 + (load * (1 + cv * cv)) / (2 * (1 - load))),
  );

  test.each(cases)("processor sharing: %s at cv %d and load %d", (distribution, cv, load) =>
    expectResponse(queue("eq", load, { distribution, cv }), 4e6, 1 / (1 - load)),
  );

  test.each([
    ["fcfs", 2, 0.8],
    ["easy", 10, 0.9],
    ["conservative", 4, 0.7],
    ["asp", 100, 0.95],
    ["eq", 8, 0.85],
  ])("Erlang C: %s on %d processors at load %d", (policy, processors, load) => {
    let blocking = 1;
    for (let k = 1; k <= processors; k++)
      blocking = (load * processors * blocking) / (k + load * processors * blocking);
    const waits = blocking / (1 - load * (1 - blocking));
    return expectResponse(
      queue(policy, load, { distribution: "exponential" }, processors),
      3e6,
      1 + waits / (processors * (1 - load)),
    );
  });

  test.each(["sjf", "sdf", "fpfs:order=shortest", "easy:order=shortest"])(
    "shortest first on one processor: %s",
    (policy) => {
      // Phipps 1956: a job of length x waits load / (1 - load(x))^2, where load(x) is that of the shorter jobs.
      const [load, step] = [0.8, 1e-3];
      let wait = 0;
      for (let x = step / 2; x < 40; x += step)
        wait += (step * Math.exp(-x) * load) / (1 - load * (1 - (1 + x) * Math.exp(-x))) ** 2;
      return expectResponse(queue(policy, load, { distribution: "exponential" }), 2e6, 1 + wait);
    },
  );
});

describe("chiang94 at its defaults", () => {
  const expected = {
    asp: 29.9,
    "asp:max=20": 19.7,
    "asp+:max=20": 18.5,
    avg: 23.0,
    savg: 22.4,
    pws: 24.4,
    "adaptive-avg": 30.4,
    "adaptive-savg": 30.1,
    "a+mm": 19.1,
    sdf: 16.8,
    "sdf:max=20": 13.2,
    "sdf-avg": 16.2,
    eq: 6.32,
    "eq-avg": 6.35,
    "two-level:quantum=175,reserved=20,max=16": 14.7,
  };
  test.each(Object.entries(expected))("%s gives %d", (policy, response) =>
    expectResponse({ workload: { model: "chiang94" }, policies: [policy] }, 4e6, response, 0.01),
  );

  const atHighVariance = [
    ["asp:max=10", 25.9],
    ...(effort > 1
      ? [
          ["asp", 301],
          ["asp:max=20", 49.9],
          ["eq", 6.32],
        ]
      : []),
  ];
  test.each(atHighVariance)("%s gives %d at cv 30", (policy, response) =>
    expectResponse({ workload: { model: "chiang94", cv: 30 }, policies: [policy] }, 6e7, response, 0.03),
  );

  test.each([
    [undefined, 319.3],
    [25 / 26, 169.8],
  ])("two-level's quantum with p = %s is %d", async (p, quantum) => {
    const [{ resolved }] = await resultsOf({
      workload: { model: "chiang94", p },
      policies: ["two-level"],
      run: { jobs: 100 },
    });
    expect(resolved).toMatchObject({ quantum: expect.closeTo(quantum, 1), reserved: 20, max: 16 });
  });
});
