// A mesh at one instant. Node n lies in column n mod width, and rows count from the bottom.
import { type Drawing, type Key, pixel, type Readout, type Shape } from "./drawing.js";
import type { Blocks } from "./gantt.js";
import type { Ink } from "./palette.js";

const FREE = -1;

/** The block that holds each node at an instant. */
export function holdersAt({ start, end, count, first }: Blocks, nodes: number, time: number): Int32Array {
  const holders = new Int32Array(nodes).fill(FREE);
  for (let i = 0; first && i < start.length; i++)
    if (start[i] <= time && time < end[i]) holders.fill(i, first[i], first[i] + count[i]);
  return holders;
}

export interface MeshPlot {
  title: string;
  mesh: readonly [width: number, height: number];
  blocks: Blocks;
  holders: Int32Array;
  legend: Key[];
  inkOf(block: number): Ink;
  read(block: number): Readout;
}

export function meshDrawing({ title, mesh: [width, height], blocks, holders, legend, inkOf, read }: MeshPlot): Drawing {
  const holderAt = (x: number, y: number): number =>
    x < width && y < height ? (holders[y * width + x] ?? FREE) : FREE;
  const ownerAt = (x: number, y: number): number => blocks.owner[holderAt(x, y)] ?? FREE;
  return {
    title,
    legend,
    height: 320,
    aspect: Math.max(1 / 4, Math.min(8, width / height)),
    x: { label: "Column", span: [0, width], unit: "whole" },
    y: { label: "Row", span: [0, height], unit: "whole" },
    shapes(frame) {
      const [across, up] = [frame.width / width, frame.height / height];
      const fills = new Map<Ink, number[]>();
      let borders = "";
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; ) {
          const [since, owner, holder] = [x, ownerAt(x, y), holderAt(x, y)];
          for (; x < width && ownerAt(x, y) === owner; x++)
            if (ownerAt(x, y + 1) !== owner)
              borders += `M${pixel(x * across)} ${pixel(frame.y(y + 1))}h${pixel(across)}`;
          borders += `M${pixel(x * across)} ${pixel(frame.y(y + 1))}v${pixel(up)}`;
          const ink = owner === FREE ? "grid" : inkOf(holder);
          if (!fills.has(ink)) fills.set(ink, []);
          const [top, bottom] = [Math.round(frame.y(y + 1)), Math.round(frame.y(y))];
          fills.get(ink)?.push(since * across, top, (x - since) * across, bottom - top);
        }
      }
      const lattice = [
        ...Array.from({ length: width }, (_, x) => `M${pixel(x * across)} 0v${frame.height}`),
        ...Array.from({ length: height }, (_, y) => `M0 ${pixel(y * up)}h${frame.width}`),
      ];
      return [
        ...[...fills].map(([fill, boxes]): Shape => ({ boxes, fill })),
        { path: across >= 6 ? lattice.join("") : "", stroke: "paper", opacity: 0.25 },
        { path: borders, stroke: "paper", width: Math.min(3, across / 3) },
      ];
    },
    read(x, y) {
      const holder = holderAt(Math.floor(x), Math.floor(y));
      return holder === FREE ? { title: `Node (${Math.floor(x)}, ${Math.floor(y)}) is free`, rows: [] } : read(holder);
    },
  };
}
