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

/** One cell of a scenario, by its place. */
export interface CellInput extends Input {
  cell?: number;
}

export type Pace = Omit<Progress, "report">;

export interface Update {
  pace: Pace;
  /** Only if it has changed. */
  report?: Report;
  /** The cells that have finished since the last update, by their keys. */
  finished: [string, Outcome][];
}

/** An error as plain data. */
export interface Problem {
  message: string;
  path?: Path;
  /** In the scenario's text. */
  line?: number;
  /** If the fault is in a user's code: the policy's name, and the line there. */
  policy?: string;
  codeLine?: number;
}

export function problemOf(error: unknown): Problem {
  if (error instanceof InputError)
    return { message: error.message, path: error.path, policy: error.policy, codeLine: error.line };
  return { message: error instanceof Error ? error.message : String(error) };
}

export type Reply<T> = { update: Update } | { answer: T } | { problem: Problem };
