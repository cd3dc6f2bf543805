// Code runs only after the user has typed it, or has seen it and said yes.

import { recall, remember } from "./storage.js";

const MOST_REMEMBERED = 40;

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
