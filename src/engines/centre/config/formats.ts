// How Slurm writes spans of time, instants and lists of resources.

import { Resource } from "../../../kernel/abi.js";
import { parseDuration } from "../../../settings/check.js";
import { dateSeconds } from "../../../traces/tables/dates.js";
import { Doubt, Spelling } from "../../../traces/tables/spelling.js";

/** Amounts by Slurm's names for them in lower case, such as cpu, mem or gres/gpu:a100. Memory is in MB. */
export type Tres = ReadonlyMap<string, number>;

export const GPU = "gres/gpu";

/** m, m:s, h:m:s, d-h, d-h:m or d-h:m:s, and for what-ifs also the likes of 24h. */
export function slurmSeconds(text: string): number | undefined {
  const [, days, clock] = /^(?:(\d+)-)?(\d+(?::\d+){0,2})$/.exec(text) ?? [];
  if (clock === undefined) return /[a-z]$/i.test(text) ? Math.round(parseDuration(text)) || undefined : undefined;
  const [a, b = 0, c] = clock.split(":").map(Number);
  return days === undefined && c === undefined ? 60 * a + b : 86_400 * Number(days ?? 0) + 3600 * a + 60 * b + (c ?? 0);
}

/** A date or a Unix time. It is -1 where Slurm knows of none, and undefined if the text is neither. */
export function instantOf(text: string, spelling = new Spelling()): number | undefined {
  if (/^\d{1,10}(\.0)?$/.test(text)) return Number(text);
  if (/^(unknown|none|n\/a|nan|nat|)$/i.test(text)) return -1;
  try {
    const seconds = dateSeconds(text, spelling);
    return seconds === undefined ? undefined : Math.floor(seconds);
  } catch (error) {
    if (error instanceof Doubt) return undefined;
    throw error;
  }
}

export function dateText(seconds: number): string {
  return new Date(1000 * seconds).toISOString().slice(0, 16);
}

const KILO = 1024;
const MULTIPLES: Readonly<Record<string, number>> = {
  k: KILO,
  m: KILO * KILO,
  g: KILO * KILO * KILO,
  t: KILO * KILO * KILO * KILO,
  p: KILO * KILO * KILO * KILO * KILO,
};

/** In a list of weights, a suffix is what the weight is for: Mem=0.25G is 0.25 for each GB. An amount of -1 is left out. */
export function parseTres(text: string, isWeights = false): Tres | undefined {
  const amounts = new Map<string, number>();
  for (const item of text.toLowerCase().split(",")) {
    const [, name, amount, suffix] = /^\s*([^=\s]+)=(-1|\d+\.?\d*|\.\d+)([kmgtp]?)b?\s*$/.exec(item) ?? [];
    if (name === undefined && item.trim() !== "") return undefined;
    if (name === undefined || amount === "-1") continue;
    const unit = suffix ? MULTIPLES[suffix] / (name === "mem" ? MULTIPLES.m : 1) : 1;
    amounts.set(name, isWeights ? Number(amount) / unit : Math.round(Number(amount) * unit));
  }
  return amounts;
}

const RESOURCES: ReadonlyMap<string, number> = new Map([
  ["jobs", Resource.jobs],
  ["cpu", Resource.cpus],
  ["mem", Resource.memory],
  ["node", Resource.nodes],
  [GPU, Resource.gpus],
  ["billing", Resource.billing],
]);

/** The kernel counts this many resources, and after them each type of GPU. */
export const PLAIN_RESOURCES = RESOURCES.size;

export function isModelled(resource: string): boolean {
  return RESOURCES.has(resource) || resource.startsWith(`${GPU}:`);
}

/** The kernel's index of a resource, unless the centre has none of it. */
export function resourceIndex(name: string, gpuTypes: readonly string[]): number | undefined {
  const type = name.startsWith(`${GPU}:`) ? gpuTypes.indexOf(name.slice(GPU.length + 1)) : -1;
  return type > 0 ? PLAIN_RESOURCES + type : RESOURCES.get(name);
}
