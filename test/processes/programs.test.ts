import { describe, expect, test } from "vitest";
import { custom, FREE, results, scenarioOf, sum, system, timeline } from "./support.js";

const programOf = (job, machine = {}, policy = "time-sharing", workload = {}) =>
  system(scenarioOf(machine, job, policy, workload)).programs[0];

describe("the NAS skeletons send what was measured on the benchmarks", () => {
  // Program, processes, the least and most sends of a process and their mean, mean MB, the least and most partners, and the bytes of each all-reduce.
  test.each([
    ["ep", 8, [0, 0, 0], 0, [0, 0], [8, 8, 80]],
    ["ep", 16, [0, 0, 0], 0, [0, 0], [8, 8, 80]],
    ["lu", 8, [31_500, 47_250, 39_375], 120.4, [2, 3], [40, 40]],
    ["lu", 16, [31_500, 63_000, 47_250], 90.3, [2, 4], [40, 40]],
    ["mg", 8, [558, 558, 558], 13.7, [3, 3], [8, 8, 8, 8]],
    ["mg", 16, [510, 566, 538], 9.2, [4, 5], [8, 8, 8, 8]],
    ["cg", 8, [2370, 2760, 2565], 27.3, [2, 3], []],
    ["cg", 16, [2370, 2760, 2662.5], 30.0, [2, 3], []],
  ])("%s on %i", (program, processes, sends, megabytes, partners, allReduces) => {
    const own = programOf({ program, processes }).channels.map((channel) => {
      const bit = channel.from ^ channel.to;
      const rounds = bit & (bit - 1) ? [] : allReduces;
      return { from: channel.from, sent: channel.sent - rounds.length, bytes: channel.bytes - sum(rounds) };
    });
    const ofRanks = Array.from({ length: processes }, (_, rank) =>
      own.filter(({ from, sent }) => from === rank && sent !== 0),
    );
    const counts = ofRanks.map((channels) => sum(channels.map(({ sent }) => sent)));
    const degrees = ofRanks.map((channels) => channels.length);
    expect([Math.min(...counts), Math.max(...counts), sum(counts) / processes]).toEqual(sends);
    expect(sum(own.map(({ bytes }) => bytes)) / processes / 1e6).toBeCloseTo(megabytes, 1);
    expect([Math.min(...degrees), Math.max(...degrees)]).toEqual(partners);
  });

  test.each(Object.entries({ ep: 61, lu: 320, mg: 9.7, cg: 11 }))(
    "%s computes for %f s in all, on any number of processes",
    async (program, work) => {
      for (const processes of [1, 2, 4, 32, 128]) {
        expect(programOf({ program, processes }, { processors: 128 }).work).toBeCloseTo(work, 8);
        const short = { program, processes, ...(program !== "ep" && { iterations: 1 }) };
        const { links } = await timeline(scenarioOf({ processors: 128 }, short, "local"), { until: 0 });
        const { channels } = programOf(short, { processors: 128 });
        expect(sum(links.map((link) => link.bytes))).toBe(sum(channels.map((channel) => channel.bytes)));
      }
    },
  );
});

describe("the Transputer's programs", () => {
  const TRANSPUTER = { preset: "transputer" };

  test("a product of 50 rows takes 0.25 s and one of 100 takes 2 s, and each worker gets all of B", () => {
    expect([50, 100].map((size) => programOf({ program: "matrix", size }, TRANSPUTER).work)).toEqual(
      [0.25, 2].map((time) => expect.closeTo(time, 12)),
    );
    const { channels, memory } = programOf({ program: "matrix", size: 100, processes: 4 }, TRANSPUTER);
    expect(channels.map(({ from, to, bytes }) => [from, to, bytes]).sort()).toEqual([
      [0, 1, 50_000],
      [0, 2, 50_000],
      [0, 3, 50_000],
      [1, 0, 10_000],
      [2, 0, 10_000],
      [3, 0, 10_000],
    ]);
    expect(memory).toEqual([120_000, 60_000, 60_000, 60_000]);
  });

  test("a sort on 4 processes selects in quarters and merges twice", async () => {
    const run = await timeline(
      scenarioOf(
        { ...TRANSPUTER, network: "hypercube", hopCost: 0 },
        { program: "sort", size: 4000, processes: 4 },
        "time-sharing",
      ),
    );
    expect(run.end).toBeCloseTo(1e-6 * ((1000 * 999) / 2 + 2000 + 4000) + (2 * (8000 + 4000)) / 1.74e6, 12);
  });

  test.each([
    [16, 2, 4],
    [16, 4, 2],
    [9, 3, 2],
    [16, 16, 1],
  ])(
    "a tree of %i with branching %i divides and merges %i times on its longest path",
    async (processes, branching, levels) => {
      const job = { program: "tree", processes, branching, comp: 5, coordinator: 1 };
      expect((await timeline(scenarioOf({ ...TRANSPUTER, hopCost: 0 }, job, "time-sharing"))).end).toBe(5 + 2 * levels);
    },
  );

  test("the adaptive architecture has a process for each node, and the same work to share", () => {
    const adaptive = (job) => programOf(job, TRANSPUTER, "hybrid:partition=4", { architecture: "adaptive" });
    expect(adaptive({ program: "matrix" })).toMatchObject({ entries: { length: 4 }, work: expect.closeTo(0.25, 12) });
    expect(adaptive({ program: "tree", comp: 1, coordinator: 0 }).work).toBe(16);
  });
});

describe("a program of one's own", () => {
  test.each([
    ["barrier", 8, 24, 3],
    ["all-reduce", 6, 10, 4],
    ["broadcast", 8, 7, 3],
    ["reduce", 7, 6, 2],
    ["scatter", 5, 4, 1],
    ["gather", 5, 4, 1],
    ["all-to-all", 5, 20, 1],
  ])("%s among %i takes %i messages and %i latencies", async (collective, processes, messages, latencies) => {
    const { links, end } = await timeline(scenarioOf({ latency: 1 }, custom(processes, [{ collective }]), "local"));
    expect([sum(links.map((link) => link.messages)), end]).toEqual([messages, latencies]);
  });

  test("peers wrap round, loops nest, and ranks chooses who acts", () => {
    const inner = [
      { send: "rank+2", bytes: 5, ranks: "even" },
      { receive: "rank-6", ranks: "even" },
      { compute: 1, ranks: "workers" },
    ];
    const { channels, work } = programOf(custom(4, [{ repeat: 2, steps: [{ repeat: 3, steps: inner }] }]));
    expect(channels.map(({ from, to, sent, bytes }) => [from, to, sent, bytes])).toEqual([
      [0, 2, 6, 30],
      [2, 0, 6, 30],
    ]);
    expect(work).toBe(18);
  });

  test("a receive takes the named peer's messages in the order sent", async () => {
    const steps = [
      { compute: 1, ranks: 1 },
      { send: 0, ranks: "workers" },
      { receive: 1, ranks: 0 },
      { compute: 5, ranks: 0 },
      { receive: 2, ranks: 0 },
    ];
    expect((await timeline(scenarioOf({ latency: 0 }, custom(3, steps), "local"))).end).toBe(6);
  });

  test("a loop of nothing ends at once", async () => {
    const idle = [{ repeat: 1e9, steps: [{ repeat: 1e9, steps: [{ compute: 0 }] }] }];
    const [{ metrics }] = await results(scenarioOf({}, custom(2, idle), "local"));
    expect([metrics.response.mean, metrics.slowdown.mean]).toEqual([0, 1]);
  });

  test.each([
    [{ cv: 0.5 }, 0.5],
    [{ cv: 1 }, 1],
    [{ cv: 3 }, 3],
    [{ skew: 0.6 }, 0.6 / Math.sqrt(12)],
  ])("computations with %o keep their mean", async (spread, cv) => {
    const job = custom(1, [{ compute: 2 }], { count: 40_000, ...spread });
    const times = (
      await timeline(scenarioOf({ ...FREE, processors: 1 }, job, "time-sharing:level=1"), { until: 0 })
    ).jobs.map((each) => each.alone);
    const mean = sum(times) / times.length;
    expect(Math.abs(mean / 2 - 1)).toBeLessThan((4 * cv) / Math.sqrt(times.length));
    expect(Math.sqrt(sum(times.map((time) => (time - mean) ** 2)) / times.length) / mean / cv).toBeCloseTo(1, 1);
  });
});
