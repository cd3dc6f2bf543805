// ECMAScript lets each engine round Math.exp, Math.log and ** its own way. These use only
// + - * / and sqrt, which are exact to the bit everywhere, and are good to a few units in the last place.

const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const bits = new DataView(new ArrayBuffer(8));

/** 2^n, for whole n from -1022 to 1023. */
export function twoTo(n: number): number {
  bits.setUint32(0, (n + 1023) * 0x100000);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** The greatest whole n with 2^n <= x, for x above zero. */
export function floorLog2(x: number): number {
  bits.setFloat64(0, x);
  const field = bits.getUint32(0) >>> 20;
  return field === 0 ? floorLog2(x * twoTo(64)) - 64 : field - 1023;
}

/** The least power of two that is at least x. */
export function ceilPowerOfTwo(x: number): number {
  const below = twoTo(floorLog2(x));
  return below < x ? 2 * below : below;
}

export function isPowerOfTwo(n: number): boolean {
  return n >= 1 && twoTo(floorLog2(n)) === n;
}

function expm1Near0(x: number): number {
  let sum = 1;
  for (let k = 17; k > 1; k--) sum = 1 + (sum * x) / k;
  return x * sum;
}

export function exp(x: number): number {
  if (x > 709.78) return Infinity;
  if (x < -745) return 0;
  const n = Math.round(x * Math.LOG2E);
  const half = n >> 1;
  return (1 + expm1Near0(x - n * LN2_HIGH - n * LN2_LOW)) * twoTo(half) * twoTo(n - half);
}

/** e^x - 1 without cancellation. */
export function expm1(x: number): number {
  return Math.abs(x) < 0.5 ? expm1Near0(x) : exp(x) - 1;
}

function log1pNear0(x: number): number {
  const s = x / (2 + x);
  let sum = 0;
  for (let k = 25; k > 0; k -= 2) sum = sum * s * s + 1 / k;
  return 2 * s * sum;
}

export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  let n = floorLog2(x);
  let mantissa = x / twoTo(n >> 1) / twoTo(n - (n >> 1));
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    n++;
  }
  return n * LN2_HIGH + (log1pNear0(mantissa - 1) + n * LN2_LOW);
}

/** log(1 + x) without cancellation. */
export function log1p(x: number): number {
  return Math.abs(x) < 0.25 ? log1pNear0(x) : log(1 + x);
}

/** The power of a base of at least zero. Small whole exponents are plain products. */
export function pow(base: number, exponent: number): number {
  if (!Number.isInteger(exponent) || exponent < 0 || exponent > 32) return exp(exponent * log(base));
  let product = 1;
  for (let k = 0; k < exponent; k++) product *= base;
  return product;
}

export function cbrt(x: number): number {
  return Math.sign(x) * pow(Math.abs(x), 1 / 3);
}
