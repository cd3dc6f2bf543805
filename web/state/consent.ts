// Code runs only after the user has typed it, or has seen it and said yes.
import { isMapping } from "../../src/scenario/check.js";
import type { Draft } from "./draft.js";
import { recall, remember } from "./storage.js";

const MOST_REMEMBERED = 40;

function sourcesIn(value: unknown, isCode: boolean): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => sourcesIn(item, isCode));
  if (isMapping(value))
    return Object.entries(value).flatMap(([key, item]) => sourcesIn(item, isCode || key === "source"));
  return isCode && value != null ? [`${value}`] : [];
}

/** All code that a draft would run. It is read from the cells, since a sweep, a variant or a shorthand can bring code too. */
export function codeOf({ cells }: Draft): string[] {
  return [...new Set(cells.flatMap(({ policy }) => sourcesIn(policy.parameters, false)))];
}

export class Consent {
  private allowed = [recall("allowed")].flat().filter((source) => typeof source === "string");

  has(source: string): boolean {
    return this.allowed.includes(source);
  }

  /** `replacing` is the earlier text of code that is being edited. */
  give(sources: readonly string[], replacing?: string): void {
    const others = this.allowed.filter((source) => source !== replacing && !sources.includes(source));
    this.allowed = [...others.slice(-MOST_REMEMBERED), ...sources];
    remember("allowed", this.allowed);
  }
}
