import { expect } from "vitest";

/** Replays stay exact. A model's jobs run as they did, but their times may be added up in another order. */
export function upToRounding(value) {
  if (typeof value === "number" && !Number.isInteger(value))
    return expect.closeTo(value, 9 - Math.floor(Math.log10(Math.abs(value))));
  if (typeof value !== "object" || value === null || value.kind === "replay") return value;
  if (Array.isArray(value)) return value.map(upToRounding);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, upToRounding(each)]));
}
