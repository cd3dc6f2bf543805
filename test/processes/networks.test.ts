import { describe, expect, test } from "vitest";
import { custom, message, results, scenarioOf, sum, timeline, working } from "./support.js";

const TRANSPUTER = { preset: "transputer", contextSwitch: 0 };
const [HOP, RATE] = [1e-4, 1.74e6];
const endOf = async (...args) => (await timeline(scenarioOf(...args))).end;

describe("a switch", () => {
  test.each(["local", "gang", "dcs", "periodic-boost", "spin-block", "coordinated"])(
    "a ping-pong between dedicated nodes takes twice latency + bytes / bandwidth under %s",
    async (policy) => {
      const job = custom(2, [{ repeat: 100, steps: [...message(0, 1, 4096), ...message(1, 0, 4096)] }]);
      expect(await endOf({}, job, policy)).toBeCloseTo(200 * (15e-6 + 4096 / 150e6), 12);
    },
  );

  test("a node sends one message at a time, and two nodes send at once", async () => {
    const machine = { latency: 0.25, bandwidth: 1000, interrupt: 0 };
    const pair = (nodes) => custom(2, message(0, 1, 1000), { nodes });
    const ends = async (jobs) =>
      (await timeline(scenarioOf({ ...machine, contextSwitch: 0 }, jobs, "time-sharing"))).jobs.map((job) => job.end);
    expect(await ends([pair([0, 1]), pair([0, 2])])).toEqual([1.25, 2.25]);
    expect(await ends([pair([0, 1]), pair([3, 2])])).toEqual([1.25, 1.25]);
  });
});

describe("store and forward", () => {
  test.each([
    ["linear", 0, 15, 15],
    ["linear", 9, 4, 5],
    ["ring", 0, 15, 1],
    ["ring", 2, 10, 8],
    ["ring", 14, 3, 5],
    ["mesh", 0, 15, 6],
    ["mesh", 7, 8, 4],
    ["hypercube", 0, 15, 4],
    ["hypercube", 5, 6, 2],
  ])("on a %s, a message from %i to %i takes %i hops", async (network, from, to, hops) => {
    const job = custom(2, message(0, 1, 40_000), { nodes: [from, to] });
    const { end, links, nodes } = await timeline(scenarioOf({ ...TRANSPUTER, network }, job, "time-sharing"));
    expect(end).toBeCloseTo(hops * (HOP + 40_000 / RATE), 12);
    expect(links).toHaveLength(hops);
    expect(sum(nodes.map((node) => node.forwarding))).toBeCloseTo(hops * HOP, 12);
  });

  test("a mesh routes along the row first, within the job's partition", async () => {
    const job = custom(2, message(0, 1, 8), { nodes: [0, 7], count: 2 });
    const { links } = await timeline(scenarioOf(TRANSPUTER, job, "space-sharing:partition=8"));
    expect(links.map(({ from, to }) => `${from}>${to}`).join(" ")).toBe("0>1 1>2 2>3 3>7 8>9 9>10 10>11 11>15");
  });

  test("two messages queue on one link, and not on different links or in opposite directions", async () => {
    const machine = { ...TRANSPUTER, network: "linear", hopCost: 0, bandwidth: 1000 };
    const pair = (nodes) => custom(2, message(0, 1, 1000), { nodes });
    expect(await endOf(machine, [pair([1, 2]), pair([1, 2])], "time-sharing")).toBe(2);
    expect(await endOf(machine, [pair([1, 2]), pair([1, 0])], "time-sharing")).toBe(1);
    expect(await endOf(machine, [pair([1, 2]), pair([2, 1])], "time-sharing")).toBe(1);
  });

  test("forwarding takes its time from the process on the node between", async () => {
    const jobs = [
      custom(2, [{ repeat: 50, steps: message(0, 1, 100) }], { nodes: [0, 2] }),
      working(1, { nodes: [1] }),
    ];
    expect(await endOf({ ...TRANSPUTER, network: "linear" }, jobs, "time-sharing")).toBeCloseTo(1 + 50 * HOP, 12);
  });

  test("link use is over all the links of the machine", async () => {
    const job = custom(2, message(0, 1, 1000), { nodes: [0, 1] });
    for (const [network, links] of Object.entries({ switch: 16, linear: 30, ring: 32, mesh: 48, hypercube: 64 })) {
      const [{ metrics }] = await results(scenarioOf({ ...TRANSPUTER, network, hopCost: 0 }, job, "time-sharing"));
      expect([metrics.linkUse.mean * links, metrics.busiestLink.mean]).toEqual([expect.closeTo(1, 12), 1]);
    }
  });
});

describe("buffers", () => {
  const slow = { ...TRANSPUTER, network: "linear", hopCost: 0, bandwidth: 1000 };

  test("a message to oneself takes a buffer", async () => {
    const steps = [
      { repeat: 2, steps: [{ send: 0, bytes: 600 }] },
      { compute: 3 },
      { repeat: 2, steps: [{ receive: 0 }] },
    ];
    const waitWith = async (memory) =>
      (await results(scenarioOf({ ...slow, processors: 1, memory }, custom(1, steps), "time-sharing")))[0].metrics
        .bufferWait.mean;
    expect([await waitWith(1200), await waitWith(1199)]).toEqual([0, 3 / 2]);
  });

  test("a full node between stalls messages, which then pass one at a time", async () => {
    const jobs = (memory) => [
      custom(2, [{ repeat: 4, steps: message(0, 1, 1000) }], { nodes: [0, 2] }),
      working(100, { nodes: [1], memory }),
    ];
    const firstEnd = async (memory) =>
      (await timeline(scenarioOf({ ...slow, memory: 10_000 }, jobs(memory), "time-sharing"))).jobs[0].end;
    expect([await firstEnd(0), await firstEnd(9000)]).toEqual([5, 8]);
  });

  test.each(["linear", "ring", "mesh", "hypercube"])(
    "with only the spare buffers, all-to-all on a %s still ends",
    async (network) => {
      const job = custom(16, [{ repeat: 2, steps: [{ collective: "all-to-all", bytes: 1000 }] }], { count: 3 });
      const [tight, ample] = await Promise.all(
        [1000, 1e9].map(
          async (memory) => (await results(scenarioOf({ ...slow, network, memory }, job, "time-sharing")))[0].metrics,
        ),
      );
      expect(tight.bufferWait.mean).toBeGreaterThan(0);
      expect(ample.bufferWait.mean).toBe(0);
      expect(tight.makespan.mean).toBeGreaterThan(ample.makespan.mean);
    },
  );
});
