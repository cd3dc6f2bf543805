import type { Scenario } from "../../../public.js";
import type { Figure } from "../../types.js";

export const NETWORK = "machine.network";
export const PARTITION = "policy.partition";
export const STATIC = "Static";
/** The paper's name for hybrid too. With partitions of 16 it is pure time-sharing. */
export const SHARED = "Time-sharing";

function batch(
  title: string,
  workload: Record<string, unknown>,
  networks = ["linear", "ring", "mesh", "hypercube"],
): Scenario {
  return {
    title,
    machine: { preset: "transputer" },
    workload: { model: "chan97", ...workload },
    policies: [
      { name: "space-sharing", label: STATIC },
      { name: "hybrid", label: SHARED },
    ],
    sweep: { [NETWORK]: networks, [PARTITION]: [1, 2, 4, 8, 16] },
  };
}

/** Nothing in it is random, so there is no shorter form. */
function exact(id: string, title: string, workload: Record<string, unknown>): Figure {
  const scenario = batch(title, workload);
  return { id, scenario, quick: scenario, views: [{ logX: true }] };
}

function varied(replications: number, networks?: string[]): Scenario {
  const workload = { program: "tree", comp: 0.01, comm: 0.01, cv: 15 };
  return {
    ...batch("Figure 9: balanced trees whose process times have a C_v of 15", workload, networks),
    baseline: STATIC,
    run: { replications, batches: true },
  };
}

const variedForms = {
  scenario: varied(600),
  quick: varied(40),
  probe: varied(300, ["mesh"]),
  quickProbe: varied(40, ["mesh"]),
};

export const figures: readonly Figure[] = [
  exact("figure-4", "Figure 4: matrix multiplication, fixed architecture", { program: "matrix" }),
  exact("figure-5", "Figure 5: matrix multiplication, adaptive architecture", {
    program: "matrix",
    architecture: "adaptive",
  }),
  exact("figure-6", "Figure 6: sorting, fixed architecture", { program: "sort" }),
  exact("figure-7", "Figure 7: sorting, adaptive architecture", { program: "sort", architecture: "adaptive" }),
  exact("figure-8a", "Figure 8a: trees that only compute", { program: "tree", comp: 0.01, comm: 0 }),
  exact("figure-8b", "Figure 8b: trees that only communicate", { program: "tree", comp: 0, comm: 0.01 }),
  exact("balanced", "Section 5.4: trees that compute and communicate equally", {
    program: "tree",
    comp: 0.01,
    comm: 0.01,
  }),
  { id: "figure-9", views: [{ logX: true }, { logX: true, ratio: true }], ...variedForms },
];
