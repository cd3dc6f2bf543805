import { floorLog2 } from "../../math/elementary.js";
import type { Mapping } from "../check.js";
import type { Machine } from "../machine.js";
import { recipe } from "../recipe.js";
import { choice } from "../settings.js";
import type { AllocatorEntry } from "./entries.js";

const shape = choice(
  "The rectangle for a job that has only a size: the least area and then the squarest, or the other way round.",
  ["least-area", "near-square"],
  { default: "least-area" },
);

const onMesh = { topologies: ["mesh"], contiguous: true, settings: { shape } } as const;

function frame(values: Mapping, { mesh = [0, 0] }: Machine): [number, number, boolean] {
  return [mesh[0], mesh[1], values.shape === "near-square"];
}

export const allocators: readonly AllocatorEntry[] = [
  {
    name: "paging",
    summary: "The first free nodes in scan order, wherever they are.",
    citation: "Lo, Windisch, Liu and Nitzberg 1997",
    topologies: ["flat", "mesh", "hypercube"],
    contiguous: false,
    settings: {},
    build: (_, machine) => recipe("paging", machine.processors),
  },
  {
    name: "first-fit",
    summary: "The first free rectangle in scan order.",
    citation: "Zhu 1992",
    caveat: "The rule from a size to a rectangle is parsched's choice. Rectangles are never rotated.",
    ...onMesh,
    build: (values, machine) => recipe("firstFit", ...frame(values, machine)),
  },
  {
    name: "best-fit",
    summary: "The most enclosed free rectangle, in the smallest free region.",
    citation: "Zhu 1992",
    caveat: "The exact score is parsched's choice.",
    ...onMesh,
    build: (values, machine) => recipe("bestFit", ...frame(values, machine)),
  },
  {
    name: "frame-sliding",
    summary: "A rectangle that slides from the first free node in strides of its own sides. It can miss a free place.",
    citation: "Chuang and Tzeng 1991",
    caveat: "The details are recalled from the literature, not checked against the paper.",
    ...onMesh,
    settings: {
      shape,
      rows: choice(
        "Where each row of frames starts: in line with the first, or at its own first free node.",
        ["lattice", "restart"],
        {
          default: "lattice",
        },
      ),
    },
    build: (values, machine) => recipe("frameSliding", ...frame(values, machine), values.rows === "restart"),
  },
  {
    name: "buddy",
    summary: "The first free aligned subcube that holds the job.",
    caveat: "The rule is recalled from the literature.",
    topologies: ["hypercube"],
    contiguous: true,
    settings: {},
    build: (_, machine) => recipe("buddy", floorLog2(machine.processors)),
  },
];
