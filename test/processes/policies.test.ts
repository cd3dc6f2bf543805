import { describe, expect, test } from "vitest";
import { custom, FREE, message, POLICIES, results, rowsOf, scenarioOf, sum, timeline, working } from "./support.js";

const ONE_NODE = { ...FREE, processors: 1 };
const endsOf = async (...args) => (await timeline(scenarioOf(...args))).jobs.map((job) => job.end);
const near = (values, digits = 8) => values.map((value) => expect.closeTo(value, digits));

describe("exact laws", () => {
  test.each(["matrix", "sort", "tree"])(
    "space-sharing and hybrid agree on %s with partitions of one node",
    async (program) => {
      const [one, other] = await results({
        workload: { model: "chan97", program },
        policies: ["space-sharing:partition=1", "hybrid:partition=1"],
      });
      expect(one.metrics).toEqual(other.metrics);
      expect(one.metrics.slowdown.mean).toBe(1);
    },
  );

  test.each(POLICIES)(
    "without messages or switching costs, the last of 5 equal jobs ends at 5 times one under %s",
    async (policy) => {
      const job = custom(4, [{ repeat: 3, steps: [{ compute: 0.37 }] }], { count: 5 });
      expect(Math.max(...(await endsOf({ ...FREE, processors: 4 }, job, policy)))).toBeCloseTo(5 * 3 * 0.37, 7);
    },
  );

  test.each(["lu", "mg", "cg"])(
    "with free switching, gang ends m jobs of %s within m quanta of m times one",
    async (program) => {
      const [one, five] = await results({
        machine: FREE,
        workload: { model: "choi03", programs: [program], length: program === "lu" ? 0.02 : 0.5 },
        policies: ["gang:slot=20ms"],
        sweep: { "workload.copies": [1, 5] },
      });
      expect(five.metrics.makespan.mean).toBeLessThanOrEqual(5 * one.metrics.makespan.mean + 5 * 0.02);
      expect(five.metrics.makespan.mean).toBeGreaterThan(4.9 * one.metrics.makespan.mean);
    },
  );
});

describe("partitions and round robin", () => {
  test("space-sharing runs a job to a partition, first come, first served", async () => {
    const jobs = [3, 1, 1, 5].map((seconds) => working(seconds));
    const run = await timeline(scenarioOf({ processors: 4 }, jobs, "space-sharing:partition=2"));
    expect(run.jobs.map(({ start, end, nodes }) => [start, end, nodes])).toEqual([
      [0, 3, [0]],
      [0, 1, [2]],
      [1, 2, [2]],
      [2, 7, [2]],
    ]);
  });

  test("quanta go round, each switch is paid for, and level holds jobs back", async () => {
    const machine = { processors: 1, quantum: 1, contextSwitch: 0.25 };
    expect(await endsOf(machine, [working(2), working(1.5)], "time-sharing")).toEqual([3.5, 4.25]);
    expect(await endsOf(machine, [working(2), working(1.5)], "time-sharing:level=1")).toEqual([2, 3.5]);
  });

  test("work that is a whole number of quanta needs no further turn", async () => {
    expect(await endsOf({ ...ONE_NODE, quantum: "2ms" }, [working(0.25), working(9)], "time-sharing")).toEqual(
      near([0.498, 9.25]),
    );
  });

  test("RR-process shares a node among processes, and RR-job among jobs", async () => {
    const jobs = [custom(3, [{ compute: 10 }]), working(1)];
    const machine = { ...ONE_NODE, quantum: "1ms" };
    expect((await endsOf(machine, jobs, "time-sharing"))[1]).toBeCloseTo(4, 7);
    expect((await endsOf(machine, jobs, "time-sharing:quanta=rr-job"))[1]).toBeCloseTo(2, 7);
  });

  test("a process that forwarding interrupts loses the rest of its quantum", async () => {
    const passing = custom(2, [{ compute: 0.5, ranks: 0 }, ...message(0, 1)], { nodes: [0, 2] });
    const machine = { ...FREE, preset: "transputer", network: "linear", quantum: 2, hopCost: 0.25 };
    const run = await timeline(scenarioOf(machine, [working(2, { nodes: [1], count: 2 }), passing], "time-sharing"));
    expect(rowsOf(run, 1).map(({ start, end, job }) => [start, end, job])).toEqual([
      [0, 0.75, 0],
      [0.75, 1, -1],
      [1, 3, 1],
      [3, 4.25, 0],
    ]);
  });
});

describe("gang", () => {
  test("jobs on other nodes share a slot, and a switch is paid on the nodes that change hands", async () => {
    const on = (nodes, seconds) => custom(nodes.length, [{ compute: seconds }], { nodes });
    const jobs = [on([0, 1], 2), on([0], 1), on([1], 1), on([2], 3)];
    expect(await endsOf({ processors: 3, gangSwitch: 0.25 }, jobs, "gang:slot=1")).toEqual(near([3.25, 2.25, 2.25, 3]));
  });
});

describe("Linux", () => {
  test("a process runs for 6 ticks, and for 12 when an epoch begins under it", async () => {
    const run = await timeline(scenarioOf(ONE_NODE, working(1, { count: 3 }), "local"));
    const ticks = rowsOf(run)
      .slice(0, 9)
      .map(({ start, end }) => (end - start) / 0.01);
    expect(ticks[0]).toSatisfy((first) => first > 5 && first <= 6);
    expect(ticks.slice(1)).toEqual(near([6, 12, 6, 12, 6, 12, 6, 12]));
  });

  /** How long after its message came a process got the processor from one that only computes. */
  async function delay(policy, sleep, machine = {}, seed = 1) {
    const waiter = custom(2, [{ compute: sleep, ranks: 1 }, ...message(1, 0), { compute: 1e-3, ranks: 0 }], {
      nodes: [0, 1],
    });
    const run = await timeline(
      scenarioOf({ ...FREE, latency: 0, ...machine }, [waiter, working(9, { nodes: [0] })], policy, {}, { seed }),
    );
    return rowsOf(run, 0).find((row) => row.job === 0 && row.activity === "computing").start - sleep;
  }
  const over = (count, each) => Promise.all(Array.from({ length: count }, (_, i) => each(i + 1)));

  test("a long sleeper has gathered ticks, so its message preempts", async () => {
    expect(await over(8, (seed) => delay("spin-block", 1 + seed / 77, {}, seed))).toEqual(near(Array(8).fill(0)));
  });

  test("a wake-up needs a counter two above the running one's, or three with a margin of 1", async () => {
    // The sleeper has 6 ticks, and the other has lost one for each 10 ms.
    const waits = async (sleep, wakeMargin) =>
      (await over(12, (seed) => delay("spin-block:spin=0", sleep, { wakeMargin }, seed))).filter((time) => time > 1e-9)
        .length;
    expect([await waits(0.01, 0), await waits(0.02, 1)]).toEqual([12, 12]);
    expect([await waits(0.03, 1)]).toSatisfy(([some]) => some > 0 && some < 12);
    expect(await waits(0.02, 0)).toBe(await waits(0.03, 1));
  });

  test("an unfair boost comes at once under dcs and within a period under periodic-boost, and local waits for its turn", async () => {
    const longest = async (policy) => Math.max(...(await over(16, (seed) => delay(policy, 1 + seed / 77, {}, seed))));
    expect(await longest("dcs:fair=false,refresh=1us")).toBeCloseTo(0, 8);
    expect(await longest("periodic-boost:fair=false")).toSatisfy((time) => time > 0.002 && time <= 0.01);
    expect(await longest("local")).toSatisfy((time) => time > 0.04 && time <= 0.12);
    expect(await longest("dcs")).toBeGreaterThan(0.01);
  });

  test("periodic-boost takes the processor from a spinner at the next look", async () => {
    const jobs = [
      custom(2, [{ compute: 3, ranks: 1 }, ...message(1, 0)], { nodes: [0, 1] }),
      working(9, { nodes: [0] }),
    ];
    const spun = async (policy) => (await timeline(scenarioOf(FREE, jobs, policy))).nodes[0].spinning;
    expect(await spun("local")).toBeCloseTo(1.5, 0.5);
    expect(await spun("periodic-boost:fair=false,period=1ms")).toBeLessThan(0.3);
  });

  test("a receiver spins for its time and pays an interrupt, and only coordinated blocks a sender", async () => {
    const job = custom(2, message(0, 1, 1000));
    const machine = { latency: 0, bandwidth: 1000, interrupt: 0.125 };
    const timesOf = async (policy) =>
      (await timeline(scenarioOf(machine, job, policy))).nodes
        .slice(0, 2)
        .map(({ spinning, switching }) => [spinning, switching]);
    expect(await timesOf("spin-block:spin=0.25")).toEqual([
      [1, 0],
      [0.25, 0.125],
    ]);
    expect(await timesOf("coordinated:spin=0.25,sendSpin=0.5")).toEqual([
      [0.5, 0.125],
      [0.25, 0.125],
    ]);
  });

  test("coordinated boosts the process with unread messages", async () => {
    const mail = [
      { repeat: 3, steps: [{ send: 0, ranks: 1 }] },
      { compute: 0.03, ranks: 0 },
      { repeat: 3, steps: [{ receive: 1, ranks: 0 }] },
    ];
    const jobs = [custom(2, mail, { nodes: [0, 1] }), working(1, { nodes: [0], count: 3 })];
    const latest = async (policy) =>
      Math.max(...(await over(12, async (seed) => (await endsOf(FREE, jobs, policy, {}, { seed }))[0])));
    expect(await latest("coordinated")).toBeLessThanOrEqual(0.04);
    expect(await latest("spin-block")).toBeGreaterThan(0.08);
  });
});

describe("placement", () => {
  const job = (processes, more) => custom(processes, [{ compute: 1 }], more);
  const placed = async (jobs, placement, processors = 16, policy = "gang") =>
    (await timeline(scenarioOf({ processors }, jobs, policy, { placement }))).jobs
      .map(({ nodes }) => `${nodes[0]}-${nodes.at(-1)}`)
      .join(" ");

  test("each strategy gives the nodes that it names", async () => {
    expect(await placed([job(4), job(8), job(8)], "least-loaded")).toBe("0-3 4-11 0-15");
    expect(await placed(job(8, { count: 4 }), { shared: 1 }, 15)).toBe("0-7 0-7 7-14 7-14");
    expect(await placed(job(8, { count: 4 }), "alike")).toBe("0-7 0-7 8-15 8-15");
    expect(await placed(job(8, { count: 4 }), "mixed")).toBe("0-7 8-15 0-7 8-15");
    expect(await placed([job(8), job(4), job(4)], "on-equal")).toBe("0-7 8-11 8-11");
    expect(await placed([job(8), job(4), job(4)], "on-larger")).toBe("0-7 8-11 0-3");
    expect(await placed([job(8), job(4), job(4)], "across")).toBe("0-7 8-11 6-9");
  });

  test("processes fill the named nodes in blocks, and level limits the jobs on a node", async () => {
    const run = await timeline(scenarioOf(FREE, job(6, { nodes: "3-4,9", count: 3 }), "local:level=2"));
    expect(new Set(rowsOf(run, 4).map((row) => row.rank))).toEqual(new Set([2, 3]));
    expect(run.jobs.map(({ start }) => start > 0)).toEqual([false, false, true]);
    expect(sum(run.nodes.map((node) => node.computing))).toBeCloseTo(18, 8);
  });
});
