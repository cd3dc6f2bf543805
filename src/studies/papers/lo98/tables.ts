import { numberText, type Quantity } from "../../quantity.js";
import type { Results, Table } from "../../types.js";
import { MODELS, POWERS, QUARTERS, SHARES } from "./figures.js";
import { metricOf, RANKING, slowdownOf, utilizationOf } from "./strategies.js";

/** For each share: the least and the greatest utilization, and the sustainable loads of the worst and the best. */
export const TABLE_4 = [
  [0.41, 0.78, 0.36, 0.74],
  [0.45, 0.84, 0.39, 0.82],
  [0.63, 0.9, 0.48, 0.93],
];

export function table4Row(results: Results, share: number): Quantity[] {
  return ["table-4-utilization", "table-4-sustainable"].flatMap((figure) =>
    ["FS/FCFS", "Paging/ScanUp"].map((strategy) => metricOf(results(figure).at({ [POWERS]: share }), strategy)),
  );
}

export function besidePaper({ mean }: Quantity, published: number | string): string[] {
  return [numberText(mean), `${published}`];
}

export function headingsOf(heading: string): string[] {
  return [heading, `${heading}, published`];
}

const WORKLOADS = [
  ...Object.entries(MODELS).map(([id, { title }]) => [title, `figure-1-${id}`]),
  ...QUARTERS.map(({ id, title }) => [`SDSC ${title}`, `figure-2-${id}`]),
  ["SDSC 1996", "figure-3-sdsc"],
  ["CTC", "figure-3-ctc"],
];

function ranks(costs: readonly number[]): string[] {
  return costs.map((cost) => (Number.isNaN(cost) ? "-" : `${1 + costs.filter((other) => other < cost).length}`));
}

export const tables: readonly Table[] = [
  {
    id: "table-1",
    title: "Table 1: rank by slowdown ratio at load 0.9, and by utilization at load 1",
    rows: (results) => [
      ["Workload", ...RANKING],
      ...WORKLOADS.map(([title, figure]) => {
        const bySlowdown = ranks(RANKING.map((strategy) => slowdownOf(results(figure), strategy).mean));
        const byUtilization = ranks(RANKING.map((strategy) => -utilizationOf(results(figure), strategy).mean));
        return [title, ...bySlowdown.map((rank, i) => `${rank}, ${byUtilization[i]}`)];
      }),
    ],
  },
  {
    id: "table-4",
    title: "Table 4: the effect of powers of two",
    rows: (results) => [
      [
        "Powers of two",
        ...[
          "Least utilization",
          "Greatest utilization",
          "Sustainable by FS/FCFS",
          "Sustainable by Paging/ScanUp",
        ].flatMap(headingsOf),
      ],
      ...SHARES.map((share, row) => [
        `${numberText(100 * share)}%`,
        ...table4Row(results, share).flatMap((value, column) => besidePaper(value, TABLE_4[row][column])),
      ]),
    ],
  },
];
