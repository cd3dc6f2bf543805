// Only models run over columns, and their events seldom coincide. These tests feed that loop logs that are full of ties.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { JobStream } from "../../src/engines/jobs/job-stream.js";
import { recordTimes } from "../../src/engines/jobs/recorder.js";
import { JOB_INTEGERS, Pause, Recording } from "../../src/kernel/abi.js";
import { Kernel } from "../../src/kernel/kernel.js";
import { planRun } from "../../src/run/plan.js";
import { simulate } from "../twin/index.js";
import { anySize, forAll, logs, maybe, moldablePolicies, mostlySmall } from "./arbitraries.js";
import { builds, isNear, logFile, replayOf } from "./harness.js";

const IN_ARRIVAL_ORDER = ["fcfs", "static", "asp", "asp+", "avg", "pws", "adaptive-avg", "adaptive-pws", "a+mm"];
const kernels = {
  release: new Kernel(await builds.release.kernel()),
  debug: new Kernel(await builds.debug.kernel()),
};
const batchPlan = { boundaries: [0, 3, 20, 256, 600], histogramPeriods: [0, 0, 1, 1, 2] };
const BATCHES = batchPlan.boundaries.length;
// Every number up to 16 divides it, so that with linear speedup all times are whole.
const TICK = 720_720;

const policyNamed = (name, processors) => moldablePolicies(processors)[name] ?? fc.constant({ name });

async function cellOf(example) {
  return (await planRun(replayOf(example), builds.release, { files: logFile(example.jobs) })).cells[0];
}

function outcome(kernel, spec, log, { overColumns, jobs = log.submit.length, recording, instants = 1e9 }) {
  const stream = JobStream.start(kernel, spec, { index: 0, batchPlan, jobs, recording, overColumns }, log);
  const times = recordTimes(kernel, jobs);
  while (stream.advance(Infinity, instants) !== Pause.finished);
  return { times, rows: stream.rows(BATCHES), histograms: stream.histograms(0, BATCHES), gauges: stream.gauges() };
}

/** Every job's times must be the same to the bit, and the sums of each batch up to rounding. */
function expectLoopsAgree(spec, log, jobs) {
  const expected = outcome(kernels.release, spec, log, { overColumns: false, jobs, recording: Recording.jobs });
  const recorded = outcome(kernels.debug, spec, log, {
    overColumns: true,
    jobs,
    recording: Recording.jobs,
    instants: 1,
  });
  const tallied = outcome(kernels.release, spec, log, { overColumns: true, jobs });
  expect(recorded.times).toEqual(expected.times);
  for (const { rows, histograms, gauges } of [recorded, tallied]) {
    expect(histograms).toEqual(expected.histograms);
    expect(gauges).toMatchObject({ now: expected.gauges.now, population: 0 });
    expect([...rows].filter((sum, i) => !isNear(sum, expected.rows[i], 1e-9))).toEqual([]);
  }
  return recorded.times;
}

function onSmallMachine(name, draw) {
  return fc.integer({ min: 2, max: 16 }).chain((processors) =>
    fc.record({
      machine: fc.constant({ processors }),
      policy: policyNamed(name, processors),
      ...draw(anySize(processors)),
    }),
  );
}

describe.each(IN_ARRIVAL_ORDER)("over columns, %s", (name) => {
  test("agrees with the twin, ties included", () =>
    forAll(
      onSmallMachine(name, (sizes) => ({ jobs: logs({ sizes, tick: TICK, gaps: [0, 0, 0, 1, 2, 5, 20] }) })),
      25,
      async (example) => {
        const { spec, workload, resolved } = await cellOf(example);
        const { wait, response } = expectLoopsAgree(spec, workload.jobs);
        const twin = simulate(example.jobs, example.policy, example.machine, resolved.load ?? Infinity);
        const timesOf = (key) => twin.map((job, i) => job[key] - example.jobs[i].submit);
        expect({ wait: [...wait], response: [...response] }).toEqual({
          wait: timesOf("start"),
          response: timesOf("end"),
        });
      },
    ));

  test("agrees with the event loop on jobs too short for the clock", () =>
    forAll(
      onSmallMachine(name, (sizes) => ({ jobs: logs({ sizes }), beta: maybe(fc.constant(3)) })),
      15,
      async (example) => {
        const { spec, workload } = await cellOf(example);
        const { submit, runtime } = workload.jobs;
        const log = {
          ...workload.jobs,
          submit: submit.map((time) => time + 1),
          runtime: runtime.map((time) => (time % 2 ? time : 1e-30)),
        };
        expectLoopsAgree(spec, log);
      },
    ));

  test("agrees with the event loop when the queue spans blocks and many jobs run", () => {
    const gaps = [...new Array(200).fill(0), 1, 1, 2, 400];
    const jobs = logs({ sizes: mostlySmall(260, 4), gaps, longest: 40, minLength: 700, maxLength: 800 });
    const examples = fc.record({
      machine: fc.constant({ processors: 260 }),
      policy: policyNamed(name, 8),
      beta: fc.constant(70),
      jobs: fc.noBias(jobs),
    });
    return forAll(examples, 2, async (example) => {
      const { spec, workload } = await cellOf(example);
      for (const count of [512, example.jobs.length]) expectLoopsAgree(spec, workload.jobs, count);
    });
  });

  test.each([
    { model: "chiang94", cv: 5, load: 0.9 },
    { model: "downey97", load: 0.8 },
  ])("agrees with the event loop on $model", async (workload) => {
    const scenario = { workload, policies: [name === "static" ? "static:size=7" : name], run: { jobs: 3000 } };
    const [{ spec }] = (await planRun(scenario, builds.release, {})).cells;
    expectLoopsAgree(spec, undefined, 3000);
  });
});

test.each([...IN_ARRIVAL_ORDER.map((name) => [name, true]), ["sdf", false], ["easy", false]])(
  "a model under %s is counted in order of arrival, as only the loop over columns does: %s",
  async (name, expected) => {
    const scenario = {
      workload: { model: "chiang94", meanParallelism: 5 },
      policies: [name === "static" ? "static:size=7" : name],
    };
    const [{ spec }] = (await planRun(scenario, builds.release, {})).cells;
    const kernel = kernels.release;
    const stream = JobStream.start(kernel, spec, { index: 0, batchPlan, jobs: 300, recording: Recording.jobs });
    const serials = [];
    kernel.host.jobLeft = (address) => serials.push(kernel.integers[address / 4 + JOB_INTEGERS.serial]);
    stream.advance(Infinity, 1e9);
    expect([serials.length, serials.every((serial, i) => serial === i)]).toEqual([300, expected]);
  },
);
