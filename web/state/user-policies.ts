// The policies of a draft that are code. Nothing here runs any of it.

import { userPoliciesOf } from "../../src/scenario/policies.js";
import type { Mapping } from "../../src/settings/check.js";

export interface DraftPolicy {
  /** Its place among the policies. */
  index: number;
  spec: Mapping;
  /** Its code, which is absent if the policy names a file. */
  source?: string;
}

export function userPoliciesIn(scenario: unknown): DraftPolicy[] {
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
