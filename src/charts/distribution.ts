// Cumulative distributions, which need no choice of bins.

import { placeIn } from "../base/math/roots.js";
import { percent } from "../results/formatting.js";
import { type Axis, type Drawing, polyline, valueAt } from "./drawing.js";
import type { Ink } from "./palette.js";
import { clockText, roundText, spanAround } from "./ticks.js";

export interface PlottedValues {
  label: string;
  ink: Ink;
  /** The values, in rising order. */
  values: Float64Array;
}

/** The share of a sample that is at most this value. */
function shareUpTo({ values }: Pick<PlottedValues, "values">, value: number): number {
  return (placeIn(values, value) + 1) / values.length;
}

/** The horizontal axis is logarithmic, so the jobs with a value of 0 show as the height at which a curve starts. */
export function distributionDrawing(
  title: string,
  axis: Pick<Axis, "label" | "unit">,
  all: readonly PlottedValues[],
): Drawing {
  const samples = all.filter(({ values }) => values.length > 0);
  const ends = samples.flatMap(({ values }) => {
    const positive = values.subarray(placeIn(values, 0) + 1);
    return [positive[Math.floor(positive.length / 200)], positive[positive.length - 1]];
  });
  const span = spanAround(ends, true, false, 0.02);
  return {
    title,
    height: 210,
    x: { ...axis, log: true, span },
    y: { label: "Share of jobs", unit: "fraction", span: [0, 1.02] },
    legend:
      samples.length > 1
        ? samples.map(({ label, ink }) => ({ label, sample: [{ path: "M0 7h22", stroke: ink, width: 2.5 }] }))
        : [],
    stops: Array.from({ length: 19 }, (_, i) => [valueAt((i + 1) / 20, span, true), NaN]),
    shapes: (frame) =>
      samples.map((sample) => {
        const points = Array.from(
          { length: Math.ceil(frame.width) + 1 },
          (_, x) => [x, frame.y(shareUpTo(sample, valueAt(x / frame.width, span, true)))] as const,
        );
        return { path: polyline(points), stroke: sample.ink, width: 2 };
      }),
    read: (at) => ({
      title: `At most ${axis.unit === "seconds" ? clockText(at, 2) : roundText(at, 3)}`,
      rows: samples.map((sample) => ({
        label: sample.label,
        ink: sample.ink,
        value: percent(shareUpTo(sample, at)),
      })),
    }),
  };
}
