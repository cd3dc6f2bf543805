// The files that a scenario names: its logs, its policies' modules and the files of a centre.
import { SLURM_FILES } from "../catalog/centre.js";
import { isMapping } from "../settings/check.js";

export type PathChange = (path: string) => string;

/** The places that can lead to a file. "" is a whole scenario, a variant, or a result's point. */
const HOLDERS = ["", "sweep", "variants", "workload", "policies", "machine", "machine.slurm"];

/** The settings whose value is the path of a file. */
export const FILE_SETTINGS = ["workload.trace", ...SLURM_FILES.map((key) => `machine.slurm.${key}`)];

function mapped<T>(value: T, change: PathChange, at: string): T {
  if (Array.isArray(value)) return value.map((item) => mapped(item, change, at)) as T;
  if (isMapping(value) && HOLDERS.includes(at)) {
    const placeOf = (key: string): string =>
      at === "variants" ? "" : at === "" || at === "sweep" ? key : `${at}.${key}`;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, mapped(item, change, placeOf(key))]),
    ) as T;
  }
  if (typeof value !== "string") return value;
  if (FILE_SETTINGS.includes(at)) return value === "" ? value : (change(value) as T);
  // A policy's file may have parameters after it.
  const isPolicy = at === "policies" || at === "policies.name";
  return isPolicy ? (value.replace(/^.*?\.m?js(?=:|$)/s, (module) => change(module)) as T) : value;
}

/** A copy of a scenario with the path of each file changed. Given `at`, the value is only that setting of a scenario. */
export function withFiles<T>(value: T, change: PathChange, at = ""): T {
  return mapped(value, (path) => (path === "-" ? path : change(path)), at);
}

/** The paths of a scenario's files, with "-" for standard input. */
export function filesOf(scenario: unknown): string[] {
  const paths = new Set<string>();
  const add = (path: string): string => {
    paths.add(path);
    return path;
  };
  mapped(scenario, add, "");
  return [...paths];
}
