// Checks the settings of a workload, and says where one belongs that it lacks.

import { listOf } from "../base/errors.js";
import { checkSettings, type Mapping } from "../settings/check.js";
import { text } from "../settings/settings.js";
import type { CatalogEntry } from "./entries.js";
import { catalog } from "./index.js";
import { traceSettings } from "./workload.js";

/** Says where else a setting belongs, if anywhere. */
export function homeOf(key: string): string {
  const homes = [...catalog.models, ...catalog.processes.models]
    .filter((entry) => Object.hasOwn(entry.settings, key))
    .map((entry) => `model "${entry.name}"`);
  if (Object.hasOwn(traceSettings, key)) homes.push("a trace");
  return homes.length > 0 ? ` It belongs to ${listOf(homes)}.` : "";
}

export function checkModel(given: Mapping, model: CatalogEntry): Mapping {
  const settings = { model: text("The model.", {}), ...model.settings };
  return checkSettings({ ...given, trace: undefined }, settings, ["workload"], `model "${model.name}"`, homeOf);
}
