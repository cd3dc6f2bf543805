import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { translate } from "../../src/catalog/user-policies/translate.js";
import { definePolicy, run, schedule } from "../../src/index.js";
import { dataFile, parsched, ROOT, scratchFolders, withData } from "../support/environment.js";
import { launch, until } from "../support/processes.js";
import { upToRounding } from "../support/rounding.js";

const newFolder = scratchFolders();
const example = (name) => join(ROOT, "examples/policies", name);
const inline = (source, more = {}) => ({ name: "custom", source, ...more });
const workload = {
  model: "custom",
  load: 0.75,
  runtime: { distribution: "hyperexponential", mean: 100, cv: 2 },
  size: { distribution: "uniform", min: 1, max: 64 },
  estimates: { f: 2 },
};
const finite = (policy, more = {}) => ({ workload, policies: [policy], run: { jobs: 4000, replications: 1 }, ...more });
const startsOf = async (policy, more) => [...(await schedule(finite(policy, more))).start];
const FCFS = "({ waiting, fits, start }) => { while (waiting.first && fits(waiting.first)) start(waiting.first); }";

withData("on KTH", () => {
  test("the rewritten EASY matches the built-in one job for job", async () => {
    const trace = dataFile("traces/swf/KTH-SP2-1996-2.1-cln.swf.gz");
    const [mine, builtIn] = await Promise.all(
      [example("easy.mjs"), "easy"].map((policy) => schedule({ workload: { trace }, policies: [policy] })),
    );
    expect(mine.start).toHaveLength(28_467);
    expect(mine.start).toEqual(builtIn.start);
  });
});

describe("gives the schedule of the built-in policy that it describes", () => {
  const expansion = "(job, now) => (now - job.submit + job.estimate) / job.estimate";
  test.each([
    ["fcfs", FCFS],
    ["fpfs", "({ waiting, fits, start }) => { for (const job of waiting) if (fits(job)) start(job); }"],
    ["sjf", '{ base: "fcfs", priority: (job) => -job.estimate }'],
    ["fcfs", '{ base: "fcfs", priorityAt: (job, now) => now - job.submit }'],
    ["fpfs:order=largest", '{ base: "fpfs", priority: (job) => job.size }'],
    ["easy:backfill=shortest", '{ base: "easy", backfillPriority: (job) => -job.estimate }'],
    ["easy:order=expansion", `{ base: "easy", priorityAt: ${expansion} }`],
    [
      "easy:order=largest,backfill=expansion",
      `{ base: "easy", priority: (job) => job.size, backfillPriorityAt: ${expansion} }`,
    ],
    [
      "avg",
      "(view) => { for (const job of view.waiting) if (view.idle > 0) view.start(job, Math.min(job.size, view.idle)); }",
    ],
  ])("%s", async (builtIn, definition) => {
    const source = `import { definePolicy } from "parsched";\nexport default definePolicy(${definition});`;
    expect(await startsOf(inline(source))).toEqual(await startsOf(builtIn));
  });

  test("on a mesh, and as an object of the calling program", async () => {
    const mesh = { machine: { mesh: [12, 12], allocator: "first-fit" } };
    let calls = 0;
    const policy = definePolicy(({ waiting, fits, start }) => {
      calls++;
      for (const job of waiting) if (fits(job)) start(job);
    });
    expect(await startsOf(policy, mesh)).toEqual(await startsOf("fpfs", mesh));
    expect(calls).toBe(8000);
  });
});

test.each(["fcfs", "fpfs", "easy"])("a priority of the job alone is called once a job under %s", async (base) => {
  const seen = [];
  await run(finite(definePolicy({ base, priority: (job) => seen.push(job.id) % 7 })));
  expect(seen).toEqual(Array.from({ length: 4000 }, (_, i) => i + 1));
});

test("a policy can ask to be called later, and sees real runtimes if it asks", async () => {
  const onTheHour = definePolicy({
    clairvoyant: true,
    schedule({ now, waiting, fits, start, wakeAt }) {
      for (const job of waiting) if (now % 50 === 0 && fits(job) && job.runtime <= job.estimate) start(job);
      wakeAt(now - (now % 50) + 50);
    },
  });
  expect(new Set((await startsOf(onTheHour)).map((start) => start % 50))).toEqual(new Set([0]));
});

test("a policy that holds jobs back for a time is not taken for a saturated one", async () => {
  const byNight = definePolicy(({ now, waiting, fits, start, wakeAt }) => {
    if (now % 200 < 100) wakeAt(now - (now % 200) + 100);
    else while (waiting.first && fits(waiting.first)) start(waiting.first);
  });
  const brief = { model: "custom", load: 0.3, runtime: { distribution: "exponential", mean: 1 } };
  const { results } = await run({
    machine: { processors: 16 },
    workload: brief,
    policies: [byNight],
    run: { jobs: 1e5 },
  });
  expect(results[0].status).not.toBe("saturated");
  expect(results[0].metrics.wait.max).toBeLessThan(110);
});

test.each(["easy.mjs", "small-first.mjs", "fair-share.mjs"])("%s can be saved between slices", (name) => {
  expect(translate(readFileSync(example(name), "utf8"), { name }).savable).toBe(true);
});

test("parameters are checked and swept like any other", async () => {
  const source =
    'export default { name: "mine", parameters: { sign: 1 }, base: "fpfs", priority: (job, { sign }) => sign * job.size };';
  const { results } = await run({
    ...finite(inline(source)),
    policies: [inline(source), "fpfs:order=smallest"],
    sweep: { "policy.sign": [-1, 1] },
  });
  expect(results[0]).toMatchObject({ policy: "mine", parameters: { sign: -1 }, metrics: results[1].metrics });
  expect(results[2].metrics.wait.mean).not.toBe(results[0].metrics.wait.mean);
  await expect(run(finite(inline(source, { sing: 2 })))).rejects.toThrow(
    'policy "mine" has no setting "sing". Did you mean "sign"?',
  );
});

describe("a steady run, which pauses between rounds, is that of the built-in policy", () => {
  const steady = (policy) => ({ workload: { ...workload, load: 0.5 }, policies: [policy], run: { precision: 0.04 } });
  const body = "queue.push(...arrived); while (queue.length > 0 && fits(queue[0])) start(queue.shift());";
  test.each([
    [
      "with jobs in its state",
      `export default { state: () => ({ queue: [] }), schedule({ state: { queue }, arrived, fits, start }) { ${body} } };`,
    ],
    [
      "with jobs in a property of its own",
      `export default { schedule({ arrived, fits, start }) { const queue = (this.queue ??= []); ${body} } };`,
    ],
    [
      "with jobs in a closure",
      `const make = (queue) => ({ arrived, fits, start }) => { ${body} };\nexport default { schedule: make([]) };`,
    ],
    [
      "with jobs in a variable of its module",
      `const queue = [];\nexport default ({ arrived, fits, start }) => { ${body} };`,
    ],
  ])("%s", async (_, source) => {
    const [mine, builtIn] = await Promise.all(
      [inline(source), "fcfs"].map(async (policy) => (await run(steady(policy))).results[0]),
    );
    expect(mine.jobs).toBeGreaterThan(300_000);
    // Only of the built-in policy is it known that it never backfills.
    const backfilled = { mean: 0, rare: true };
    expect([mine.jobs, mine.metrics]).toEqual([builtIn.jobs, upToRounding({ ...builtIn.metrics, backfilled })]);
  });
});

describe("a fault names the policy, the job, the time and the rule", () => {
  const files = { log: new Blob(["submit,runtime,size\n5,10,3\n5,10,2\n"]) };
  const attempt = (source) =>
    run(
      { machine: { processors: 4 }, workload: { trace: "log" }, policies: [inline(source, { label: "P" })] },
      { files },
    );
  const job = (id, size) => `job ${id} (size ${size}, submitted at 5)`;

  test.each([
    ["const [job] = waiting; start(job); start(job);", `at time 5 started ${job(1, 3)} a second time`],
    ["for (const job of waiting) start(job);", `at time 5 started ${job(2, 2)} on 2 processors, when only 1 was idle`],
    [
      "start(waiting.first, 4);",
      `at time 5 started ${job(1, 3)} on 4 processors. A job takes a whole number from 1 to its size`,
    ],
    ["start(waiting.first, 1.5);", `at time 5 started ${job(1, 3)} on 1.5 processors`],
    ["start(undefined);", "at time 5 called start with undefined"],
    ["waiting.first.runtime;", `at time 5 read the runtime of ${job(1, 3)}`],
    ["wakeAt(now);", "at time 5 asked to be woken at 5"],
    ["null.x;", `at time 5, with ${job(1, 3)} waiting, threw TypeError`],
  ])("%s", async (code, message) => {
    const failure = attempt(`export default ({ now, waiting, start, wakeAt }) => {\n\n  ${code}\n};`);
    await expect(failure).rejects.toMatchObject({
      name: "InputError",
      line: 3,
      message: expect.stringContaining(`source:3: policy "P" ${message}`),
    });
  });

  test.each([
    ["export default () => {};", `at time 5 left ${job(1, 3)} waiting on an idle machine, and no further event is due`],
    ["export default ({ now, wakeAt }) => wakeAt(now + 1);", "waiting on an idle machine, through 1,000,000 calls"],
    ['export default { base: "easy", priority: () => NaN };', `at time 5 gave ${job(1, 3)} the priority NaN`],
    ['export default { base: "easy", priority: (job, now) => now };', "call it priorityAt"],
    ["export default { state: () => ({ f() {} }), schedule() {} };", "has a state that cannot be cloned"],
    ["class Count {}\nexport default { state: () => [new Count()], schedule() {} };", "it holds a Count"],
    ["export default () => process.exit(1);", "must not call process.exit"],
    ["export default async () => {};", "neither async nor a generator"],
    ["export default { shedule() {} };", 'Did you mean "schedule"?'],
    ["export const x = 1;", "has no definition"],
    ["\nexport default {{", 'source:2: policy "P" is not valid JavaScript'],
    ['\nimport fs from "node:fs";', 'source:2: policy "P" imports "node:fs"'],
  ])("%s", (source, message) => expect(attempt(source)).rejects.toThrow(message));

  test("a policy that starts nothing is not taken for a saturated one", async () => {
    await expect(run({ workload, policies: [inline("export default () => {};")] })).rejects.toThrow(
      "waiting on an idle machine",
    );
  });
});

describe("on the command line", () => {
  test("a file is found beside its scenario, and a changed file is a different policy", () => {
    const folder = newFolder();
    const args = ["run", join(folder, "study.yaml"), "--out", join(folder, "out")];
    writeFileSync(
      join(folder, "study.yaml"),
      'workload: { model: custom }\npolicies: ["./mine.mjs:halfLife=2d"]\nrun: { jobs: 1000 }\n',
    );
    writeFileSync(join(folder, "mine.mjs"), readFileSync(example("fair-share.mjs")));
    expect(parsched(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("mine:halfLife=2d") });
    writeFileSync(
      join(folder, "mine.mjs"),
      readFileSync(example("fair-share.mjs"), "utf8").replace("0.5 **", "0.4 **"),
    );
    expect(parsched(args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("different scenario, log or policy file"),
    });
  });

  test("all that a policy prints goes to standard error, and its file can be the baseline", () => {
    const cwd = newFolder();
    writeFileSync(
      join(cwd, "loud.mjs"),
      'console.log("loaded");\nexport default { base: "fcfs", priority(job) { console.log("job", job.id); return 0; } };',
    );
    const args = ["run", "--model", "custom", "--jobs", "3000", "--set", "run.replications=1", "--format", "json"];
    const { stdout, stderr } = parsched([...args, "--policy", "fcfs", "./loud.mjs", "--baseline", "./loud.mjs"], {
      cwd,
    });
    expect(JSON.parse(stdout).scenario.baseline).toBe("loud");
    expect(stderr.match(/^job \d+$/gm)).toHaveLength(3000);
  });

  test("Ctrl-C ends an endless loop, even on one worker", async () => {
    const folder = newFolder();
    writeFileSync(join(folder, "loop.mjs"), 'export default () => { console.error("looping"); for (;;); };');
    const { child, output, ended } = launch(["run", "--model", "custom", "--policy", "loop.mjs", "--workers", "1"], {
      cwd: folder,
    });
    await until("the loop", () => output.stderr.includes("looping"));
    child.kill("SIGINT");
    expect((await ended).status).toBe(130);
  });
});
