// What becomes of a file that is dropped or chosen. It is read here and sent nowhere.

import { baseName } from "../../src/base/bytes.js";
import { limits } from "../../src/base/limits.js";
import { decodeFile } from "../../src/base/text.js";
import { shorthandOf } from "../../src/scenario/policies.js";
import { isMapping } from "../../src/settings/check.js";
import { Draft, textOf } from "./draft.js";
import { session } from "./session.js";

async function contentOf(file: Blob): Promise<string> {
  return decodeFile(new Uint8Array(await file.arrayBuffer()));
}

/** The scenario in a file, or in the results that a file holds. JSON may also be a log. */
async function scenarioIn(file: File): Promise<string | undefined> {
  if (/\.ya?ml$/i.test(file.name)) return contentOf(file.slice(0, limits.scenarioBytes + 1));
  if (!/\.json$/i.test(file.name) || file.size > limits.scenarioBytes) return undefined;
  const { values, scenario } = new Draft(await contentOf(file));
  if (isMapping(values?.scenario) && "results" in values) return textOf(values.scenario as unknown as typeof scenario);
  return values && ("workload" in values || "policies" in values) ? textOf(scenario) : undefined;
}

/** The code goes into the scenario, in the place of a policy that names the file if there is one. */
async function addPolicy(file: File): Promise<void> {
  const source = await contentOf(file);
  const policies: unknown[] = [session.draft.at("policies") ?? []].flat();
  const named = session.draft.userPolicies.filter(({ spec }) => baseName(`${spec.name}`) === file.name);
  const stem = file.name.replace(/\.m?js$/i, "");
  for (const { index, spec } of named) {
    const { name: _name, label, ...parameters } = spec;
    policies[index] = { name: "custom", label: label ?? shorthandOf(stem, parameters), ...parameters, source };
  }
  if (named.length === 0) {
    const earlier = session.draft.userPolicies.find(({ spec }) => spec.label === stem);
    policies[earlier?.index ?? policies.length] = { name: "custom", label: stem, ...earlier?.spec, source };
  }
  session.edit([["policies"], policies]);
  session.set({ page: "policy" });
}

function addLog(file: File): void {
  const wasMissing = session.missingFiles.some((path) => baseName(path) === file.name);
  session.keepLog(file);
  if (wasMissing) session.run();
  else useLog(file.name);
}

/** Opens a first comparison on a log. */
export function useLog(name: string): void {
  const scenario = {
    title: name,
    workload: { trace: name },
    policies: ["fcfs", "easy", "conservative"],
    baseline: "easy",
  };
  session.open(textOf(scenario), { metric: "wait" }, "log");
}

export async function takeFiles(files: readonly File[]): Promise<void> {
  try {
    const texts = await Promise.all(files.map(scenarioIn));
    const text = texts.find((each) => each !== undefined);
    if (text !== undefined) session.open(text);
    for (const file of files.filter((_, i) => texts[i] === undefined)) {
      if (!/\.m?js$/i.test(file.name)) addLog(file);
      else if (file.size <= limits.scenarioBytes) await addPolicy(file);
      else session.set({ notice: { text: `${file.name} is above the 1 MB that a scenario may have.`, isBad: true } });
    }
  } catch {
    session.set({ notice: { text: "That could not be read. Choose a file, not a folder.", isBad: true } });
  }
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => takeFiles([...(input.files ?? [])]));
  input.click();
}
