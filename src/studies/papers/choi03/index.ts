import { catalog, type Scenario } from "../../../public.js";
import { alike, type Check, CLEARLY, higher, lower, noHigher, SIMILAR } from "../../checks.js";
import { changed, recalledAt } from "../../figures.js";
import type { Point, Readings } from "../../readings.js";
import type { Claim, Paper, Recalled, Results } from "../../types.js";
import { BLOCKING, figures, LEVEL, PLACEMENT, SHARED_NODES, SPINNING } from "./figures.js";

const ALL = [...SPINNING, ...BLOCKING];
const UNKNOWN_JOBS = "The paper gives neither the jobs nor the results of this experiment.";
const SLOW_SWITCH =
  "The recalled costs are those of older machines. A spin, a switch and an interrupt take 450 µs, which is about what CG computes between two messages.";
const EVEN_JOBS =
  "The paper does not give the lengths of its jobs. Here they compute about equally long. With the very unequal lengths of class A, mixing also balances the load, and then it wins under CC and SB too.";

/** Some panels of a figure, narrowed to a point: a for EP, and b, c and d for LU, MG and CG. */
function panels(results: Results, figure: number, letters: string, point: Point = {}): Readings[] {
  return [...letters].map((letter) => results(`figure-${figure}${letter}`).at(point));
}

/** Compares each policy with itself at another value of a swept setting. */
function against(
  points: readonly Readings[],
  other: Point,
  policies: readonly string[],
  compare: typeof lower,
  by?: number,
): Check[] {
  return points.flatMap((at) => policies.map((policy) => compare(at.of(policy), at.at(other).of(policy), by)));
}

function placed(results: Results, id: string, placement: string): Readings[] {
  return [results(id).at({ [PLACEMENT]: placement })];
}

const claims: readonly Claim[] = [
  {
    id: "blocking-ignores-shared-nodes",
    place: "section 3.2, figure 3",
    text: "Under CC and SB, the mean time of six jobs is about the same whether 1, 4 or 8 nodes are shared.",
    note: SLOW_SWITCH,
    test: (results) =>
      against(
        panels(results, 3, "abcd").flatMap((panel) => panel.within(SHARED_NODES, 4)),
        { [SHARED_NODES]: 1 },
        BLOCKING,
        alike,
      ),
  },
  {
    id: "spinning-suffers-from-shared-nodes",
    place: "sections 3.2 and 4, figure 3",
    text: "Under Local, DCS and PB, LU, MG and CG take longer when 8 nodes are shared than when 1 is.",
    test: (results) =>
      against(panels(results, 3, "bcd", { [SHARED_NODES]: 8 }), { [SHARED_NODES]: 1 }, SPINNING, higher),
  },
  {
    id: "newcomer-best-on-its-equal",
    place: "section 3.2, figure 4",
    text: "Under every policy, a new job is better placed on a job of its own size than on a larger one.",
    note: UNKNOWN_JOBS,
    test: (results) => against(placed(results, "figure-4", "on-equal"), { [PLACEMENT]: "on-larger" }, ALL, lower),
  },
  {
    id: "newcomer-worst-across-two",
    place: "section 3.2, figure 4",
    text: "Under every policy, it is worst placed across two jobs.",
    note: UNKNOWN_JOBS,
    test: (results) =>
      ["on-equal", "on-larger"].flatMap((other) =>
        against(placed(results, "figure-4", "across"), { [PLACEMENT]: other }, ALL, higher),
      ),
  },
  {
    id: "blocking-stays-flat",
    place: "section 3.3, figure 5",
    text: "Under CC and SB, the time per application stays near its time alone, up to a multiprogramming level of 6.",
    note: `${SLOW_SWITCH} With the switch, the interrupt and the spin at a tenth, CG under SB stays within 1% of its time alone.`,
    test: (results) =>
      against(
        panels(results, 5, "abcd").flatMap((panel) => panel.within(LEVEL, 2)),
        { [LEVEL]: 1 },
        BLOCKING,
        noHigher,
        SIMILAR,
      ),
  },
  {
    id: "spinning-degrades",
    place: "section 3.3, figure 5",
    text: "Under Local, DCS and PB, the time per application of LU, MG and CG is clearly higher at level 6 than alone.",
    test: (results) => against(panels(results, 5, "bcd", { [LEVEL]: 6 }), { [LEVEL]: 1 }, SPINNING, higher, CLEARLY),
  },
  {
    id: "blocking-beats-spinning",
    place: "section 3.3, figure 5",
    text: "At level 6, CC and SB beat Local, DCS and PB on LU, MG and CG.",
    test: (results) =>
      panels(results, 5, "bcd", { [LEVEL]: 6 }).flatMap((at) =>
        BLOCKING.flatMap((blocking) => SPINNING.map((spinning) => lower(at.of(blocking), at.of(spinning)))),
      ),
  },
  {
    id: "ep-is-indifferent",
    place: "sections 3.2 and 3.3, figures 3a and 5a",
    text: "On EP, which hardly communicates, all five policies are alike.",
    test: (results) =>
      [...results("figure-3a").each(), ...results("figure-5a").each()].flatMap((at) =>
        ALL.slice(0, -1).map((policy) => alike(at.of(policy), at.of("CC"))),
      ),
  },
  {
    id: "ep-and-mg-mix-well",
    place: "section 3.4, figure 6c",
    text: "Under Local, DCS and PB, EP and MG do better mixed than like with like.",
    note: EVEN_JOBS,
    test: (results) => against(placed(results, "figure-6c", "mixed"), { [PLACEMENT]: "alike" }, SPINNING, lower),
  },
  {
    id: "lu-and-cg-mix-badly",
    place: "section 3.4, figure 6d",
    text: "Under Local, DCS and PB, LU and CG do better like with like than mixed.",
    note: EVEN_JOBS,
    test: (results) => against(placed(results, "figure-6d", "alike"), { [PLACEMENT]: "mixed" }, SPINNING, lower),
  },
  {
    id: "blocking-ignores-mixing",
    place: "section 3.4, figure 6",
    text: "Under CC and SB, both mixtures do about as well mixed as like with like.",
    note: EVEN_JOBS,
    test: (results) =>
      against(panels(results, 6, "cd", { [PLACEMENT]: "mixed" }), { [PLACEMENT]: "alike" }, BLOCKING, alike),
  },
];

const usual = catalog.processes.presets["myrinet-cluster"].values;

/** Scales a parameter of each of some policies from its default. */
function recalledOfPolicies(name: string, parameters: Readonly<Record<string, string>>): Recalled {
  const scaled = (spec: Scenario["policies"][number], factor: number): typeof spec => {
    if (typeof spec === "string" || !parameters[spec.name]) return spec;
    const key = parameters[spec.name];
    const setting = catalog.processes.policies.find((entry) => entry.name === spec.name)?.settings[key];
    return { ...spec, [key]: factor * Number(setting?.default) };
  };
  return {
    name,
    scaled: (scenario, factor) => ({ ...scenario, policies: scenario.policies.map((spec) => scaled(spec, factor)) }),
  };
}

const contextSwitch = recalledAt("context switch", "machine.contextSwitch", usual.contextSwitch);
const spinTime = recalledOfPolicies("spin time", { "spin-block": "spin", coordinated: "spin" });
const interrupt: Recalled = {
  name: "interrupt and boost costs",
  scaled: (scenario, factor) =>
    (["interrupt", "queueMove", "endpointCheck"] as const).reduce(
      (sofar, key) => changed(sofar, `machine.${key}`, () => factor * usual[key]),
      scenario,
    ),
};

export const choi03: Paper = {
  id: "choi03",
  citation: "Choi, Agarwal, Kim, Yoo and Das 2003",
  title: "Impact of Job Allocation Strategies on Communication-Driven Coscheduling in Clusters",
  summary:
    "Four coscheduling schemes and local scheduling under three ways of allocating jobs, measured on a 16-node Linux cluster and simulated here process by process. The benchmarks are skeletons with measured messages and estimated times of computation; LU is shortened, and a quick run and the trials of other constants shorten MG and CG too. The paper gives no costs, so those of switching, interrupts and spinning are recalled from studies of older machines. No cost was fitted to a claim.",
  figures,
  claims,
  recalled: [
    contextSwitch,
    interrupt,
    spinTime,
    // They come from the same older machines, and a spin is chosen to match a switch.
    {
      name: "switch, interrupt and spin together",
      scaled: (scenario, factor) =>
        [contextSwitch, interrupt, spinTime].reduce((sofar, each) => each.scaled(sofar, factor), scenario),
    },
    recalledOfPolicies("periods of DCS and PB", { dcs: "refresh", "periodic-boost": "period" }),
    recalledAt("clock tick", "machine.tick", usual.tick),
  ],
};
