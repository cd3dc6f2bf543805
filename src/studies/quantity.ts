// Values with bounds, and arithmetic that keeps the bounds true.

export interface Bounds {
  mean: number;
  /** The ends of the 95% interval. They equal the mean if it is exact, and are infinite if nothing can be trusted. */
  low: number;
  high: number;
}

export interface Quantity extends Bounds {
  /** Such as a policy's label. */
  name: string;
  /** The conditions, such as "load 0.7". */
  where: readonly string[];
  /** Why it has no bounds. */
  doubt?: string;
  /** Its ratio to the baseline on the same jobs. Two with the same `baseline` can be divided with less error. */
  paired?: Bounds & { baseline: string };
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
      return own.length > 0 ? `${part.name} (${own.join(", ")})` : part.name;
    }),
  );
  const doubt = parts.find((part) => part.doubt)?.doubt;
  if (doubt) return unknown(name, doubt, where, bounds.mean);
  if (Number.isNaN(bounds.low) || Number.isNaN(bounds.high))
    return unknown(name, parts.every(isInfinite) ? "both are saturated" : "it is undefined", where);
  return { name, where, ...bounds };
}

function isInfinite({ low }: Bounds): boolean {
  return low === Infinity;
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

function width({ low, high }: Bounds): number {
  return high - low;
}

/** The paired interval if `bottom` is the baseline. Otherwise the extremes of the two intervals, which errs wide. */
export function ratio(top: Quantity, bottom: Quantity): Quantity {
  const plain = divided(top, bottom);
  const paired =
    top.paired && top.paired.baseline === bottom.paired?.baseline ? divided(top.paired, bottom.paired) : plain;
  return derived([top, bottom], (names) => names.join(" / "), width(paired) < width(plain) ? paired : plain);
}

export function difference(first: Quantity, second: Quantity): Quantity {
  const bounds = { mean: first.mean - second.mean, low: first.low - second.high, high: first.high - second.low };
  return derived([first, second], (names) => `(${names.join(" - ")})`, bounds);
}

function combined(parts: readonly Quantity[], name: string, combine: (values: number[]) => number): Quantity {
  const of = (all: readonly Bounds[]): Bounds => ({
    mean: combine(all.map((each) => each.mean)),
    low: combine(all.map((each) => each.low)),
    high: combine(all.map((each) => each.high)),
  });
  const result = derived(parts, () => name, of(parts));
  const baseline = parts[0].paired?.baseline;
  const paired = parts.flatMap((part) => (part.paired && part.paired.baseline === baseline ? [part.paired] : []));
  return baseline && paired.length === parts.length ? { ...result, paired: { ...of(paired), baseline } } : result;
}

export function least(name: string, parts: readonly Quantity[]): Quantity {
  return combined(parts, name, (values) => Math.min(...values));
}

export function greatest(name: string, parts: readonly Quantity[]): Quantity {
  return combined(parts, name, (values) => Math.max(...values));
}

export function average(name: string, parts: readonly Quantity[]): Quantity {
  return combined(parts, name, (values) => values.reduce((sum, value) => sum + value, 0) / values.length);
}

export function numberText(value: number): string {
  if (Number.isNaN(value)) return "unknown";
  if (!Number.isFinite(value)) return "unbounded";
  return `${Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3))}`;
}

/** Such as "0.65 (0.61 to 0.69)". */
export function valueText({ mean, low, high, doubt }: Quantity): string {
  if (doubt) return `${Number.isFinite(mean) ? `about ${numberText(mean)}` : "unknown"} (${doubt})`;
  const [from, to] = [numberText(low), numberText(high)];
  return from === to ? numberText(mean) : `${numberText(mean)} (${from} to ${to})`;
}
