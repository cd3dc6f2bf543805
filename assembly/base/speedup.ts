// The speedup model of Downey (1997), for average parallelism A and variance parameter sigma.

export function downeySpeedup(a: f64, sigma: f64, n: f64): f64 {
  if (n >= downeyLimit(a, sigma)) return a;
  if (sigma > 1.0) return (n * a * (sigma + 1.0)) / (sigma * (n + a - 1.0) + a);
  if (n <= a) return (a * n) / (a + (sigma * (n - 1.0)) / 2.0);
  return (a * n) / (sigma * (a - 0.5) + n * (1.0 - sigma / 2.0));
}

/** The number of processors beyond which the job gains nothing. */
export function downeyLimit(a: f64, sigma: f64): f64 {
  return sigma > 1.0 ? a + a * sigma - sigma : 2.0 * a - 1.0;
}

/** The number of processors n at which S(n)^2 / n is greatest. */
export function downeyKnee(a: f64, sigma: f64): f64 {
  if (sigma > 1.0) return (sigma * (a - 1.0) + a) / sigma;
  return max(a, (sigma * (a - 0.5)) / (1.0 - sigma / 2.0));
}
