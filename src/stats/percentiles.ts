// The p-th percentile is the least value that at least p% of the jobs do not exceed.

export interface Percentiles {
  p50: number;
  p95: number;
  p99: number;
}

type Bins = readonly (readonly [value: number, count: number])[];

function percentiles(count: number, atRank: (rank: number) => number): Percentiles {
  const at = (percent: number): number => atRank(Math.max(1, Math.ceil((percent * count) / 100)));
  return { p50: at(50), p95: at(95), p99: at(99) };
}

/** From histograms that are to be pooled. None exceeds `max`. */
export function binnedPercentiles(histograms: readonly Bins[], max: number): Percentiles {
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

/** Moves the values below a bound to the front of a range, and returns where they end. */
function moveBelow(values: Float64Array, low: number, high: number, bound: number, orEqual: boolean): number {
  let end = low;
  for (let i = low; i < high; i++) {
    const value = values[i];
    values[i] = values[end];
    values[end] = value;
    end += Number(value < bound) | (Number(value === bound) & Number(orEqual));
  }
  return end;
}

/** Quickselect (Hoare 1961). It leaves the greater values after `index`, so a later one can start from there. */
function select(values: Float64Array, from: number, index: number): number {
  for (let low = from, high = values.length, turn = 1; high - low > 1; turn++) {
    // Steps of the golden ratio pick pivots that no order of the values favours.
    const pivot = values[low + Math.floor(((turn * 0.618033988749895) % 1) * (high - low))];
    const below = moveBelow(values, low, high, pivot, false);
    if (index < below) high = below;
    else low = Math.max(below + 1, moveBelow(values, below, high, pivot, true));
    if (index < low) break;
  }
  return values[index];
}

/** It reorders the values. */
export function exactPercentiles(values: Float64Array): Percentiles {
  let from = 0;
  return percentiles(values.length, (rank) => {
    const value = values.length === 0 ? 0 : select(values, from, rank - 1);
    from = rank - 1;
    return value;
  });
}
