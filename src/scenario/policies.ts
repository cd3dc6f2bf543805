import type { PolicyEntry } from "./catalog/entries.js";
import { catalog, findEntry } from "./catalog/index.js";
import type { ProcessPolicyEntry } from "./catalog/processes/policies.js";
import { checkSettings, isMapping, type Mapping, parseNumber } from "./check.js";
import { InputError, type Path, quote } from "./errors.js";

type AnyPolicyEntry = PolicyEntry | ProcessPolicyEntry;

/** A policy as the scenario gives it, before its parameters are checked. */
export interface PolicyChoice {
  entry: AnyPolicyEntry;
  given: Mapping;
  /** Only if the user gave one. */
  label?: string;
  path: Path;
}

export interface CheckedPolicy<E extends AnyPolicyEntry = PolicyEntry> {
  entry: E;
  label: string;
  parameters: Mapping;
  path: Path;
}

/** A number or a truth value if the text is one. */
export function parseScalar(typed: string): string | number | boolean {
  if (typed === "true" || typed === "false") return typed === "true";
  return Number.isNaN(parseNumber(typed)) ? typed : parseNumber(typed);
}

/** From `NAME:key=value,key=value` to the object form. */
function expandShorthand(spec: string, path: Path): Mapping {
  const colon = spec.indexOf(":");
  if (colon < 0) return { name: spec.trim() };
  const pairs = spec
    .slice(colon + 1)
    .split(",")
    .map((pair): [string, unknown] => {
      const [, key, value] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
      if (!key)
        throw new InputError(
          `cannot read ${quote(pair)} in policy ${quote(spec)}. Write key=value, as in "asp:max=20".`,
          path,
        );
      return [key.trim(), parseScalar(value.trim())];
    });
  const twice = pairs.find(([key], i) => pairs.findIndex(([other]) => other === key) < i);
  if (twice) throw new InputError(`policy ${quote(spec)} sets ${quote(twice[0])} twice. Keep one.`, path);
  return { ...Object.fromEntries(pairs), name: spec.slice(0, colon).trim() };
}

export function parsePolicy(spec: unknown, path: Path): PolicyChoice {
  const mapping = typeof spec === "string" ? expandShorthand(spec, path) : spec;
  if (!isMapping(mapping) || mapping.name === undefined) {
    throw new InputError(
      `a policy is a name like easy, "asp:max=20" or { name: asp, max: 20 }, not ${quote(spec)}.`,
      path,
    );
  }
  const { name, label, ...given } = mapping;
  if (label != null && (label === "" || typeof label === "object")) {
    throw new InputError(`a policy's label must be text, not ${quote(label)}.`, [...path, "label"]);
  }
  return {
    entry: findEntry([...catalog.policies, ...catalog.processes.policies], "policy", name, path),
    given,
    label: label == null ? undefined : `${label}`,
    path,
  };
}

/** The user's label, or the shorthand of the parameters that stay as given. */
export function labelOf({ entry, given, label }: PolicyChoice, varied: ReadonlySet<string> = new Set()): string {
  const pairs = Object.entries(given).filter(([key, value]) => !varied.has(key) && value != null);
  return (
    label ??
    (pairs.length === 0 ? entry.name : `${entry.name}:${pairs.map(([key, value]) => `${key}=${value}`).join(",")}`)
  );
}

/** `changes` apply to the parameters that this policy has. */
export function checkPolicy(choice: PolicyChoice, label: string, changes: Mapping): CheckedPolicy<AnyPolicyEntry> {
  const { entry, given, path } = choice;
  const own = Object.entries(changes).filter(([key]) => Object.hasOwn(entry.settings, key));
  try {
    const parameters = checkSettings(
      { ...given, ...Object.fromEntries(own) },
      entry.settings,
      [entry.name],
      `policy "${entry.name}"`,
    );
    return { entry, label, parameters, path };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const inside = error.path?.slice(1) ?? [];
    throw new InputError(
      error.message,
      own.some(([key]) => key === inside[0]) ? ["policy", ...inside] : [...path, ...inside],
    );
  }
}
