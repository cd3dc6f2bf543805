import { catalog } from "../../../public.js";
import { above, alike, type Check, CLEARLY, higher, lower, rising } from "../../checks.js";
import { changed, recalledAt } from "../../figures.js";
import { difference, least, named, type Quantity, ratio } from "../../quantity.js";
import type { Readings } from "../../readings.js";
import type { Claim, Paper, Results } from "../../types.js";
import { figures, NETWORK, PARTITION, SHARED, STATIC } from "./figures.js";

const POLICIES = [STATIC, SHARED];
const MATRIX = ["figure-4", "figure-5"];
const SORT = ["figure-6", "figure-7"];
/** How close two results must be to count as the same. */
const SAME = 0.01;
const UNKNOWN_SIZES =
  "The paper does not say how much larger its large trees are, and the best size depends on it. Here they are 8 times larger. With equal jobs, static on a mesh is best at the size that the paper names.";
const FREE_SHARING =
  "The paper blames memory and its schedulers' overheads, and gives figures for neither. Here a switch costs 1 µs and memory is seldom short.";

/** The points of some figures, at partition sizes in a range. */
function sizes(results: Results, ids: readonly string[], from: number, to = 16): Readings[] {
  return ids.flatMap((id) => results(id).within(PARTITION, from, to));
}

const staticWins = (at: Readings): Check => lower(at.of(STATIC), at.of(SHARED));
const sharingWins = (at: Readings): Check => lower(at.of(SHARED), at.of(STATIC));
const penalty = (at: Readings): Quantity => ratio(at.of(SHARED), at.of(STATIC));

/** Each point of a figure of the fixed architecture, with the same point of the adaptive one. */
function architectures(
  results: Results,
  [fixed, adaptive]: readonly string[],
  from: number,
  to: number,
): [Readings, Readings][] {
  return sizes(results, [fixed], from, to).map((at) => [at, results(adaptive).at(at.point)]);
}

/** At the sizes where the networks differ most: the linear array, and the mesh. */
function networks(results: Results): [Readings, Readings][] {
  return MATRIX.flatMap((id) =>
    [8, 16].map((size): [Readings, Readings] => [
      results(id).at({ [PARTITION]: size, [NETWORK]: "linear" }),
      results(id).at({ [PARTITION]: size, [NETWORK]: "mesh" }),
    ]),
  );
}

function bestPartition(id: string, figure: string, size: number, jobs: string, note?: string): Claim {
  return {
    id,
    place: "section 5.4",
    text: `For jobs that ${jobs}, the best partition size is ${size} under both policies.`,
    note,
    test: (results) =>
      results(figure)
        .each(NETWORK)
        .flatMap((network) =>
          POLICIES.map((policy) => {
            const others = [1, 2, 4, 8, 16]
              .filter((other) => other !== size)
              .map((other) => network.at({ [PARTITION]: other }).of(policy));
            return lower(network.at({ [PARTITION]: size }).of(policy), least("its best at another size", others));
          }),
        ),
  };
}

const claims: readonly Claim[] = [
  {
    id: "one-node-partitions-agree",
    place: "section 5.2",
    text: "With 16 partitions of one node, the two policies give the same mean response.",
    test: (results) =>
      sizes(results, [...MATRIX, ...SORT], 1, 1).map((at) => alike(at.of(SHARED), at.of(STATIC), SAME)),
  },
  {
    id: "static-wins-matrix-fixed",
    place: "section 5.2, figure 4",
    text: "For matrix multiplication in the fixed architecture, static beats time-sharing at every partition size above 1.",
    test: (results) => sizes(results, ["figure-4"], 2).map(staticWins),
  },
  {
    id: "static-wins-matrix-adaptive",
    place: "section 5.2, figure 5",
    text: "The same holds in the adaptive architecture.",
    note: `${FREE_SHARING} With a switch of 500 µs, static wins at every size on a mesh.`,
    test: (results) => sizes(results, ["figure-5"], 2).map(staticWins),
  },
  {
    id: "hybrid-beats-pure-time-sharing",
    place: "section 5.2, figures 4 and 5",
    text: "For matrix multiplication, the hybrid policy is clearly better than pure time-sharing at every partition size.",
    test: (results) =>
      sizes(results, MATRIX, 2, 8).map((at) => lower(at.of(SHARED), at.at({ [PARTITION]: 16 }).of(SHARED), CLEARLY)),
  },
  {
    id: "gap-grows-with-partitions",
    place: "section 5.2, figure 5",
    text: "In the adaptive architecture, what time-sharing loses to static grows from partitions of 4 to 8 to 16.",
    test: (results) =>
      results("figure-5")
        .each(NETWORK)
        .flatMap((network) => rising([4, 8, 16].map((size) => penalty(network.at({ [PARTITION]: size }))))),
  },
  {
    id: "adaptive-wins-matrix",
    place: "section 5.2, figures 4 and 5",
    text: "For matrix multiplication the adaptive architecture beats the fixed one, and with one partition they are the same.",
    test: (results) =>
      POLICIES.flatMap((policy) => [
        ...architectures(results, MATRIX, 1, 8).map(([fixed, adaptive]) =>
          lower(adaptive.of(policy), fixed.of(policy)),
        ),
        ...architectures(results, MATRIX, 16, 16).map(([fixed, adaptive]) =>
          alike(adaptive.of(policy), fixed.of(policy), SAME),
        ),
      ]),
  },
  {
    id: "time-sharing-feels-architecture",
    place: "section 5.2, figures 4 and 5",
    text: "The fixed architecture costs time-sharing more than it costs static, at partition sizes from 2 to 8.",
    test: (results) =>
      architectures(results, MATRIX, 2, 8).map(([fixed, adaptive]) => higher(penalty(fixed), penalty(adaptive))),
  },
  {
    id: "linear-array-hurts",
    place: "section 5.2, figures 4 and 5",
    text: "With partitions of 8 and 16, time-sharing is clearly slower on a linear array than on a mesh.",
    test: (results) => networks(results).map(([linear, mesh]) => higher(linear.of(SHARED), mesh.of(SHARED), CLEARLY)),
  },
  {
    id: "time-sharing-feels-network",
    place: "section 5.2, figures 4 and 5",
    text: "There the linear array adds more to the response of time-sharing than to that of static.",
    note: "Here time-sharing hides the longer routes behind the work of other jobs, and memory is seldom short.",
    test: (results) =>
      networks(results).map(([linear, mesh]) => {
        const added = (policy: string): Quantity =>
          named(`what it adds to ${policy}`, difference(linear.of(policy), mesh.of(policy)));
        return higher(added(SHARED), added(STATIC));
      }),
  },
  {
    id: "memory-contention",
    place: "sections 5.2 and 6",
    text: "Under pure time-sharing, matrix multiplication's messages wait for memory.",
    note: "The paper does not say what its code and system software took of each node's 4 MB. Here they take nothing.",
    test: (results) => sizes(results, ["figure-4"], 16).map((at) => above(at.of(SHARED, "bufferWait"), 0)),
  },
  {
    id: "static-wins-sort",
    place: "section 5.3, figures 6 and 7",
    text: "For sorting too, static beats time-sharing at every partition size above 1.",
    note: `${FREE_SHARING} With a switch of 500 µs, static wins on a mesh at every size but 4.`,
    test: (results) => sizes(results, SORT, 2).map(staticWins),
  },
  {
    id: "fixed-wins-sort",
    place: "section 5.3, figures 6 and 7",
    text: "For sorting the fixed architecture is clearly better than the adaptive one, at partition sizes up to 8.",
    test: (results) =>
      POLICIES.flatMap((policy) =>
        architectures(results, SORT, 1, 8).map(([fixed, adaptive]) =>
          lower(fixed.of(policy), adaptive.of(policy), CLEARLY),
        ),
      ),
  },
  {
    id: "time-sharing-wins-small-partitions",
    place: "section 5.4, figure 8a",
    text: "Without communication, time-sharing beats static at partition sizes 2 and 4.",
    note: "The paper gives no times for its trees. This one keeps 2 nodes 96% busy, which leaves time-sharing little to fill.",
    test: (results) => sizes(results, ["figure-8a"], 2, 4).map(sharingWins),
  },
  {
    id: "static-wins-large-partitions",
    place: "section 5.4, figure 8a",
    text: "Without communication, static beats time-sharing at partition sizes 8 and 16.",
    note: `${FREE_SHARING} With a switch of 500 µs, static wins at both sizes on a mesh.`,
    test: (results) => sizes(results, ["figure-8a"], 8).map(staticWins),
  },
  {
    id: "communication-favours-time-sharing",
    place: "section 5.4, figure 8",
    text: "With partitions of 8 and 16, time-sharing does better against static when jobs only communicate than when they only compute.",
    test: (results) =>
      sizes(results, ["figure-8b"], 8).map((at) => lower(penalty(at), penalty(results("figure-8a").at(at.point)))),
  },
  {
    id: "messages-pipeline",
    place: "section 5.4, figure 8b",
    text: "With communication only, time-sharing beats static on linear arrays of 4 nodes or more.",
    note: "With 2 nodes no message is forwarded, and all the networks are the same.",
    test: (results) =>
      results("figure-8b")
        .at({ [NETWORK]: "linear" })
        .within(PARTITION, 4)
        .map(sharingWins),
  },
  bestPartition("best-partition-computing", "figure-8a", 4, "only compute", UNKNOWN_SIZES),
  bestPartition("best-partition-balanced", "balanced", 2, "compute and communicate equally", UNKNOWN_SIZES),
  bestPartition("best-partition-communicating", "figure-8b", 1, "only communicate"),
  {
    id: "static-wins-balanced",
    place: "section 5.4",
    text: "For balanced jobs whose process times do not vary, static beats time-sharing at partition sizes above 4.",
    note: "Here static leaves its nodes idle while messages travel, and time-sharing fills that time. A switch of 500 µs does not make up for it.",
    test: (results) => sizes(results, ["balanced"], 8).map(staticWins),
  },
  {
    id: "variance-favours-time-sharing",
    place: "section 5.4, figure 9",
    text: "With a C_v of 15 in process times, time-sharing beats static at every partition size above 1, on every network.",
    note: "With partitions of 2, static runs eight jobs at once, so one long process holds up few others.",
    test: (results) => sizes(results, ["figure-9"], 2).map(sharingWins),
  },
];

const usual = catalog.processes.presets.transputer.values;

export const chan97: Paper = {
  id: "chan97",
  citation: "Chan, Dandamudi and Majumdar 1997",
  title: "Performance Comparison of Processor Scheduling Strategies in a Distributed-Memory Multicomputer System",
  summary:
    "Static partitions against time-sharing, measured on a 16-node Transputer and simulated here process by process. The paper gives no speeds, no cost for its mailbox layer or its schedulers, and no times for its generic tree. Here a switch costs the hardware's 1 µs, a hop costs 100 µs, and each step of a small tree takes 10 ms and of a large one 80 ms. No constant was fitted to a claim.",
  figures,
  claims,
  recalled: [
    recalledAt("hop cost", "machine.hopCost", usual.hopCost),
    // A tree's messages are given as times, and its computations too.
    recalledAt("link speed", "machine.bandwidth", usual.bandwidth, [...MATRIX, ...SORT]),
    {
      name: "processor speed",
      figures: [...MATRIX, ...SORT],
      scaled: (scenario, factor) =>
        changed(scenario, "machine", (old) => ({
          ...(old as object),
          mips: factor * usual.mips,
          mflops: factor * usual.mflops,
        })),
    },
  ],
};
