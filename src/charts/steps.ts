// Quantities that jump at events and stay level between them, such as the length of the queue.
import { placeIn } from "../base/math/roots.js";
import { type Axis, type Drawing, type Frame, pixel, type Shape, type Span, valueAt } from "./drawing.js";
import type { Ink } from "./palette.js";
import { clockText, roundText, tickText } from "./ticks.js";

/** `value[i]` holds from `time[i]` until the next. Before the first it is 0. */
export interface Steps {
  time: Float64Array;
  value: Float64Array;
}

export interface StepSeries {
  label: string;
  ink: Ink;
  steps: Steps;
}

/** How many of these intervals cover each instant. */
export function coverOf(from: Float64Array, to: Float64Array): Steps {
  const [rises, falls] = [from, to].map((times) => times.filter((_, i) => to[i] > from[i]).sort());
  const [time, value] = [new Float64Array(2 * rises.length), new Float64Array(2 * rises.length)];
  let [up, down, length] = [0, 0, 0];
  while (down < falls.length) {
    const now = Math.min(rises[up] ?? Infinity, falls[down]);
    while (rises[up] === now) up++;
    while (falls[down] === now) down++;
    time[length] = now;
    value[length++] = up - down;
  }
  return { time: time.slice(0, length), value: value.slice(0, length) };
}

/** The highest level within a span, when it is first reached, and the mean level. */
export function summaryOf({ time, value }: Steps, [from, to]: Span): { peak: number; peakAt: number; mean: number } {
  let i = placeIn(time, from);
  let [level, since, area] = [value[i] ?? 0, from, 0];
  let [peak, peakAt] = [level, from];
  for (i++; i < time.length && time[i] < to; i++) {
    area += level * (time[i] - since);
    since = time[i];
    level = value[i];
    if (level > peak) [peak, peakAt] = [level, since];
  }
  return { peak, peakAt, mean: (area + level * (to - since)) / (to - from) };
}

export function timeText({ unit }: Pick<Axis, "unit">, time: number): string {
  return unit === "seconds" ? clockText(time, 3) : roundText(time, Math.max(4, `${Math.round(time)}`.length));
}

export interface StepPlot {
  title: string;
  time: Axis;
  y: Omit<Axis, "span">;
  series: readonly StepSeries[];
  /** What a pixel shows of the events within it. */
  show: "peak" | "mean";
  /** The top of the axis, where it is fixed. */
  ceiling?: number;
  height?: number;
  /** An instant to mark. */
  marked?: number;
  /** A stretch of time to set off, and what to call it. */
  shaded?: { span: Span; label: string };
}

export function markAt(time: number | undefined, frame: Frame): Shape[] {
  return time === undefined ? [] : [{ path: `M${pixel(frame.x(time))} 0v${frame.height}`, stroke: 1, width: 2 }];
}

function shade(shaded: StepPlot["shaded"], frame: Frame): Shape[] {
  if (!shaded) return [];
  const [from, to] = shaded.span.map((time) => pixel(frame.x(time)));
  return [
    { boxes: [from, 0, Math.max(1, to - from), frame.height], fill: "text", opacity: 0.12 },
    { text: shaded.label, x: (from + to) / 2, y: 10, align: "center" },
  ];
}

export function stepsDrawing(plot: StepPlot): Drawing {
  const { title, time, y, series, show, ceiling, height = 110, marked, shaded } = plot;
  const column = (x: number, frame: Frame): Span => [
    valueAt(x / frame.width, frame.xSpan),
    valueAt((x + 1) / frame.width, frame.xSpan),
  ];
  const fit = (span: Span): Span => [
    0,
    ceiling ?? 1.08 * Math.max(1, ...series.map(({ steps }) => summaryOf(steps, span).peak)),
  ];
  return {
    title,
    height,
    fit,
    zoom: "x",
    x: time,
    y: { ...y, span: fit(time.span) },
    legend:
      series.length > 1
        ? series.map(({ label, ink }) => ({ label, sample: [{ path: "M0 7h22", stroke: ink, width: 2 }] }))
        : [],
    shapes: (frame) => [
      ...shade(shaded, frame),
      ...series.flatMap(({ steps, ink }): Shape[] => {
        let path = "";
        for (let x = 0; x < frame.width; x++)
          path += `${x === 0 ? "M0 " : "V"}${frame.y(summaryOf(steps, column(x, frame))[show]).toFixed(1)}h1`;
        return [
          { path: `${path}V${frame.height}H0z`, fill: ink, opacity: 0.22 },
          { path, stroke: ink },
        ];
      }),
      ...markAt(marked, frame),
    ],
    read: (at, _, frame) => ({
      title: `At ${timeText(time, at)}`,
      rows: series.map(({ label, ink, steps }) => {
        const level = summaryOf(steps, column(Math.floor(frame.x(at)), frame))[show];
        return { label, ink, value: tickText(y, show === "peak" ? level : Number(level.toFixed(3))) };
      }),
    }),
  };
}
