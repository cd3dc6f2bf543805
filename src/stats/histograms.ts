// Sums of histograms, in a form that is cheap to keep, send and save by the thousand.
import type { TimeHistogram } from "./tallies.js";

/** The bins of a `TimeHistogram` in rising order, as a value and a count in turn. */
export type PackedHistogram = Float64Array;

function sum(a: PackedHistogram, b: PackedHistogram): PackedHistogram {
  const both = new Float64Array(a.length + b.length);
  let length = 0;
  for (let i = 0, j = 0; i < a.length || j < b.length; length += 2) {
    const value = Math.min(i < a.length ? a[i] : Infinity, j < b.length ? b[j] : Infinity);
    both[length] = value;
    for (; i < a.length && a[i] === value; i += 2) both[length + 1] += a[i + 1];
    for (; j < b.length && b[j] === value; j += 2) both[length + 1] += b[j + 1];
  }
  return both.slice(0, length);
}

function packed(bins: TimeHistogram): PackedHistogram {
  const numbers = new Float64Array(2 * bins.length);
  for (let i = 0; i < bins.length; i++) numbers.set(bins[i], 2 * i);
  return numbers;
}

/** Adds each histogram to the total in the same place. At first there are no totals. */
export function addHistograms(totals: readonly PackedHistogram[], more: readonly TimeHistogram[]): PackedHistogram[] {
  return more.map((bins, i) => (totals[i] ? sum(totals[i], packed(bins)) : packed(bins)));
}

/** Sums the histograms that have the same place in each part. */
export function summedHistograms(parts: readonly (readonly PackedHistogram[])[]): TimeHistogram[] {
  return parts
    .reduce((totals, part) => totals.map((total, i) => sum(total, part[i])))
    .map((total) => Array.from({ length: total.length / 2 }, (_, i) => [total[2 * i], total[2 * i + 1]] as const));
}
