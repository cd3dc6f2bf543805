// The policies of a draft that are code. Nothing here runs any of it.
import type { Mapping } from "../../src/scenario/check.js";
import { userPoliciesOf } from "../../src/scenario/policies.js";

export interface UserPolicy {
  /** Its place among the policies. */
  index: number;
  spec: Mapping;
  /** Absent if the policy names a file. */
  source?: string;
}

export function userPoliciesIn(scenario: unknown): UserPolicy[] {
  try {
    return userPoliciesOf(scenario).map(([index, spec]) => ({
      index,
      spec,
      source: spec.name === "custom" && typeof spec.source === "string" ? spec.source : undefined,
    }));
  } catch {
    // A list that cannot be read is the draft's problem, and such a draft does not run.
    return [];
  }
}
