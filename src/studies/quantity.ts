// Values with bounds, and arithmetic that keeps the bounds true.
import { intervalOfBatches } from "../public.js";

export interface Bounds {
  mean: number;
  /** The ends of the 95% interval. They equal the mean if it is exact, and are infinite if nothing can be trusted. */
  low: number;
  high: number;
}

export interface Quantity extends Bounds {
  /** What was measured, such as a policy's label. */
  name: string;
  /** The conditions, such as "load 0.7". */
  where: readonly string[];
  /** Why it has no bounds. */
  doubt?: string;
  /** Its error in each batch, to first order. Quantities of one `layout` were measured on the same stretches of jobs. */
  batches?: { layout: string; inSequence: boolean; errors: readonly number[] };
}

export function exactly(name: string, value: number, where: readonly string[] = []): Quantity {
  return { name, where, mean: value, low: value, high: value };
}

export function unknown(name: string, doubt: string, where: readonly string[] = [], mean = NaN): Quantity {
  return { name, where, mean, low: -Infinity, high: Infinity, doubt };
}

export function named(name: string, quantity: Quantity): Quantity {
  return { ...quantity, name };
}

/** Names the result of an operation. Conditions that the operands share are said once. */
function derived(parts: readonly Quantity[], join: (names: string[]) => string, bounds: Bounds): Quantity {
  const where = parts[0].where.filter((each) => parts.every((part) => part.where.includes(each)));
  const name = join(
    parts.map((part) => {
      const own = part.where.filter((each) => !where.includes(each));
      const name = part.name.includes(" / ") ? `[${part.name}]` : part.name;
      return own.length > 0 ? `${name} (${own.join(", ")})` : name;
    }),
  );
  const doubt = parts.find((part) => part.doubt)?.doubt;
  if (doubt) return unknown(name, doubt, where, bounds.mean);
  if (Number.isNaN(bounds.low) || Number.isNaN(bounds.high))
    return unknown(name, parts.every(({ low }) => low === Infinity) ? "both are saturated" : "it is undefined", where);
  return { name, where, ...bounds };
}

function divided(top: Bounds, bottom: Bounds): Bounds {
  const ends = [top.low, top.high].flatMap((end) => [end / bottom.low, end / bottom.high]);
  const crossesZero = bottom.low < 0 && bottom.high >= 0;
  return {
    mean: top.mean / bottom.mean,
    low: crossesZero ? -Infinity : Math.min(...ends),
    high: crossesZero ? Infinity : Math.max(...ends),
  };
}

/**
 * Where the operands' batches line up, the error that they share cancels: the interval comes from the
 * batches of the result. `slopes` are its derivatives by each operand.
 */
function paired(result: Quantity, parts: readonly Quantity[], slopes: readonly number[]): Quantity {
  const batches = parts.find((part) => part.batches)?.batches;
  const linesUp = (part: Quantity): boolean =>
    part.batches ? part.batches.layout === batches?.layout : part.low === part.high;
  if (!batches || result.doubt || !parts.every(linesUp) || ![result.mean, ...slopes].every(Number.isFinite))
    return result;
  const errors = batches.errors.map((_, i) =>
    parts.reduce((sum, part, j) => sum + slopes[j] * (part.batches?.errors[i] ?? 0), 0),
  );
  const [low, high] = intervalOfBatches(
    errors.map((error) => result.mean + error),
    batches.inSequence,
  );
  return { ...result, low: result.low < 0 ? low : Math.max(0, low), high, batches: { ...batches, errors } };
}

/** The result has a paired interval if it can, and otherwise one from the extremes of the two intervals, which errs wide. */
export function ratio(top: Quantity, bottom: Quantity): Quantity {
  const plain = derived([top, bottom], (names) => names.join(" / "), divided(top, bottom));
  // A first-order error says nothing of a division by what may be zero.
  return bottom.low > 0 ? paired(plain, [top, bottom], [1 / bottom.mean, -plain.mean / bottom.mean]) : plain;
}

export function difference(first: Quantity, second: Quantity): Quantity {
  const bounds = { mean: first.mean - second.mean, low: first.low - second.high, high: first.high - second.low };
  const plain = derived([first, second], (names) => `(${names.join(" - ")})`, bounds);
  return paired(plain, [first, second], [1, -1]);
}

export function least(name: string, parts: readonly Quantity[]): Quantity {
  const of = (end: keyof Bounds): number => Math.min(...parts.map((part) => part[end]));
  return derived(parts, () => name, { mean: of("mean"), low: of("low"), high: of("high") });
}

export function numberText(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "unknown";
  if (!Number.isFinite(value)) return "unbounded";
  return `${Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(digits))}`;
}

/** Such as "0.65 (0.61 to 0.69)", with digits enough to tell its ends from these limits. */
export function valueText({ mean, low, high, doubt }: Quantity, limits: readonly number[] = []): string {
  if (doubt) return `${Number.isFinite(mean) ? `about ${numberText(mean)}` : "unknown"} (${doubt})`;
  const hides = (digits: number): boolean =>
    [low, high].some((end) => limits.some((limit) => end !== limit && Number(end.toPrecision(digits)) === limit));
  const digits = [3, 4, 5].find((each) => !hides(each)) ?? 6;
  const [middle, from, to] = [mean, low, high].map((value) => numberText(value, digits));
  return from === to ? middle : `${middle} (${from} to ${to})`;
}
