// What the page and its engine say to each other.
import type { Progress } from "../../src/runner/conduct.js";
import type { Outcome } from "../../src/runner/outcome.js";
import type { Report } from "../../src/runner/result.js";
import { InputError, type Path } from "../../src/scenario/errors.js";
import type { Scenario } from "../../src/scenario/types.js";

export interface Input {
  scenario: Scenario;
  files: Readonly<Record<string, Blob>>;
}

export type Pace = Omit<Progress, "report">;

export interface Update {
  pace: Pace;
  report: Report;
  /** The cells that have finished since the last update, by their keys. */
  finished: [string, Outcome][];
}

/** An error as plain data. */
export interface Problem {
  message: string;
  path?: Path;
  /** In the scenario's text. */
  line?: number;
  /** In the code of a policy. */
  codeLine?: number;
}

export function problemOf(error: unknown): Problem {
  if (!(error instanceof Error)) return { message: String(error) };
  const codeLine = "line" in error && typeof error.line === "number" ? error.line : undefined;
  return { message: error.message, path: error instanceof InputError ? error.path : undefined, codeLine };
}

export type Reply<T> = { update: Update } | { answer: T } | { problem: Problem };
