import type { Entry } from "./entries.js";
import { catalog } from "./index.js";

export interface Section {
  name: string;
  title: string;
  entries: readonly Entry[];
}

function policies(family: string, title: string): Section {
  return { name: "policies", title, entries: catalog.policies.filter((entry) => entry.family === family) };
}

/** The catalog as `parsched list` and the reference page present it. */
export const sections: readonly Section[] = [
  policies("rigid", "Rigid policies"),
  policies("moldable", "Moldable policies"),
  policies("malleable", "Malleable policies"),
  { name: "models", title: "Workload models", entries: catalog.models },
  {
    name: "distributions",
    title: "Distributions of the custom model",
    entries: Object.entries(catalog.distributions).map(([name, { description, settings }]) => ({
      name,
      summary: description,
      settings,
    })),
  },
  { name: "allocators", title: "Allocators", entries: catalog.allocators },
  {
    name: "metrics",
    title: "Metrics",
    entries: Object.entries(catalog.metrics).map(([name, { description }]) => ({
      name,
      summary: description,
      settings: {},
    })),
  },
  {
    name: "settings",
    title: "Other settings",
    entries: [
      { name: "machine", summary: "The machine.", settings: catalog.machine },
      { name: "trace", summary: "A workload that is a log.", settings: catalog.trace },
      { name: "run", summary: "The length of a run and what it reports.", settings: catalog.run },
    ],
  },
];
