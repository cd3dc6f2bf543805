// The p-th percentile is the least value that at least p% of the jobs do not exceed.
import type { TimeHistogram } from "./tallies.js";

export interface Percentiles {
  p50: number;
  p95: number;
  p99: number;
}

function percentiles(count: number, atRank: (rank: number) => number): Percentiles {
  const at = (percent: number): number => atRank(Math.max(1, Math.ceil((percent * count) / 100)));
  return { p50: at(50), p95: at(95), p99: at(99) };
}

/** The percentiles of some histograms, pooled. None exceeds `max`. */
export function binnedPercentiles(histograms: readonly TimeHistogram[], max: number): Percentiles {
  const bins = histograms.length === 1 ? histograms[0] : histograms.flat().sort((a, b) => a[0] - b[0]);
  const count = bins.reduce((total, bin) => total + bin[1], 0);
  return percentiles(count, (rank) => {
    let seen = 0;
    for (const bin of bins) {
      seen += bin[1];
      if (seen >= rank) return Math.min(bin[0], max);
    }
    return 0;
  });
}

/** Up to this many values, sorting them all is quickest. */
const FEW = 4096;

/** The top 16 bits of a float that is not negative rise with it. Like the kernel's layout, this takes memory to be little-endian. */
function binOf(words: Uint16Array, index: number): number {
  return words[4 * index + 3] & 0x7fff;
}

function valuesInBin(values: Float64Array, words: Uint16Array, bin: number, count: number): Float64Array {
  const found = new Float64Array(count);
  for (let i = 0, at = 0; at < count; i++) if (binOf(words, i) === bin) found[at++] = values[i];
  return found;
}

/** The exact percentiles of times, which are never negative. Given many, it sorts only those whose top bits are a percentile's. */
export function exactPercentiles(values: Float64Array): Percentiles {
  if (values.length <= FEW) {
    const sorted = values.toSorted();
    return percentiles(values.length, (rank) => sorted[rank - 1] ?? 0);
  }
  const words = new Uint16Array(values.buffer, values.byteOffset, 4 * values.length);
  const counts = new Int32Array(0x8000);
  for (let i = 0; i < values.length; i++) counts[binOf(words, i)]++;
  return percentiles(values.length, (rank) => {
    let [bin, before] = [0, 0];
    while (before + counts[bin] < rank) before += counts[bin++];
    return valuesInBin(values, words, bin, counts[bin]).sort()[rank - before - 1];
  });
}
