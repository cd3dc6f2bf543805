// Shares of named classes, as rows of bars. A row may be made of several parts.
import { percent } from "../results/formatting.js";
import { type Drawing, type Key, type Readout, type Shape, swatch } from "./drawing.js";
import type { Ink } from "./palette.js";

export interface Part {
  label: string;
  ink: Ink;
}

export interface SharePlot {
  title: string;
  axis: string;
  parts: readonly Part[];
  /** The bars, each with a share for each part. */
  rows: readonly { label: string; shares: readonly number[] }[];
}

const [ROW, TALLEST] = [20, 420];

export function sharesDrawing({ title, axis, parts, rows }: SharePlot): Drawing {
  const totals = rows.map(({ shares }) => shares.reduce((sum, share) => sum + share, 0));
  const most = totals.reduce((a, b) => Math.max(a, b), 1e-9);
  const legend: Key[] = parts.length > 1 ? parts.map(({ label, ink }) => swatch(label, ink)) : [];
  const middleOf = (row: number): number => rows.length - row - 0.5;
  return {
    title,
    legend,
    height: Math.min(TALLEST, ROW * rows.length),
    x: { label: axis, unit: "fraction", span: [0, Math.min(1, 1.05 * most)] },
    y: { label: " ", span: [0, rows.length], names: rows.map(({ label }, i) => ({ value: middleOf(i), label })) },
    stops: rows.map((_, i) => [totals[i] / 2, middleOf(i)]),
    shapes(frame) {
      const pitch = frame.height / rows.length;
      const gap = pitch > 6 ? pitch / 4 : 0;
      return parts.map(({ ink }, part): Shape => {
        const boxes = rows.flatMap(({ shares }, i) => {
          const before = shares.slice(0, part).reduce((sum, share) => sum + share, 0);
          return [frame.x(before), i * pitch + gap / 2, frame.x(shares[part]), pitch - gap];
        });
        return { boxes, fill: ink };
      });
    },
    read(_, y): Readout | undefined {
      const row = rows[Math.floor(rows.length - y)];
      return row && { title: row.label, rows: parts.map((part, i) => ({ ...part, value: percent(row.shares[i]) })) };
    },
  };
}
