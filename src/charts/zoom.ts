import type { Span } from "./drawing.js";

/** The smallest share of the whole that a view may show. Beyond it, the digits of a time run out. */
const DEEPEST = 1e-10;

/** The span moved by a share of its width, and kept inside the whole. */
export function panned([from, to]: Span, share: number, whole: Span): Span {
  const width = Math.min(to - from, whole[1] - whole[0]);
  const start = Math.max(whole[0], Math.min(whole[1] - width, from + share * width));
  return [start, start + width];
}

/** The span narrowed by a factor around a point, which is given as a share of it. */
export function zoomed([from, to]: Span, factor: number, share: number, whole: Span): Span {
  const width = Math.max((to - from) / factor, DEEPEST * Math.max(Math.abs(whole[1]), whole[1] - whole[0]));
  const start = from + share * (to - from - width);
  return panned([start, start + width], 0, whole);
}
