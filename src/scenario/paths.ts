import { didYouMean, InputError, type Path, quote } from "../base/errors.js";
import { isMapping, type Mapping } from "../settings/check.js";

const SECTIONS = ["machine", "workload", "run", "policy"];

/** Settings of which a section takes only one, so that setting one clears the others. */
const RIVALS: Readonly<Record<string, readonly string[]>> = {
  machine: ["mesh", "hypercube", "processors"],
  workload: ["model", "trace"],
  run: ["jobs", "precision"],
};

/** Whether setting one path leaves no room for the other. */
export function displaces(path: string, other: string): boolean {
  const [section] = path.split(".");
  const rivals = RIVALS[section]?.map((key) => `${section}.${key}`) ?? [];
  return path === other || (rivals.includes(path) && rivals.includes(other));
}

/** Splits a path such as `workload.runtime.cv`, which a sweep, a variant or `--set` may change. */
export function splitPath(path: string, at: Path): string[] {
  const steps = path.split(".");
  if (
    SECTIONS.includes(steps[0]) &&
    steps.every((step) => step !== "") &&
    (steps[0] !== "policy" || steps.length === 2)
  )
    return steps;
  const hint = SECTIONS.includes(steps[0]) ? "" : didYouMean(steps[0], SECTIONS);
  throw new InputError(
    `${quote(path)} is no path to a setting.${hint} Paths look like workload.load, machine.processors, run.seed or policy.max.`,
    at,
  );
}

function withNested(container: unknown, [step, ...rest]: readonly string[], value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(container) && /^\d+$/.test(step) && Number(step) < container.length) {
    return container.map((item, i) => (i === Number(step) ? withNested(item, rest, value) : item));
  }
  const mapping = isMapping(container) ? container : {};
  return { ...mapping, [step]: withNested(Object.hasOwn(mapping, step) ? mapping[step] : undefined, rest, value) };
}

/** A copy with one value changed. The original is left as it was. */
export function withValue(scenario: Mapping, steps: readonly string[], value: unknown): Mapping {
  const changed = withNested(scenario, steps, value) as Mapping;
  const [section, key] = steps;
  if (value == null || steps.length !== 2 || !RIVALS[section]?.includes(key)) return changed;
  const kept = Object.entries(changed[section] as Mapping).filter(
    ([name]) => name === key || !RIVALS[section].includes(name),
  );
  return { ...changed, [section]: Object.fromEntries(kept) };
}
