import { didYouMean, InputError, quote } from "../base/errors.js";
import type { CatalogEntry } from "../catalog/entries.js";
import { catalog } from "../catalog/index.js";
import { sections } from "../catalog/sections.js";
import { wrapped } from "../results/formatting.js";
import { expectation } from "../settings/check.js";
import { fallbackOf, type Settings } from "../settings/settings.js";

const WIDTH = Math.min(110, process.stdout.columns || 100);

function term(name: string, text: string, indent: number, column: number): string {
  return `${" ".repeat(indent)}${name}`.padEnd(column) + wrapped(text, column, WIDTH).slice(column);
}

function settingsText(settings: Settings): string[] {
  return Object.entries(settings).map(([name, setting]) =>
    term(name, `${setting.description} Takes ${expectation(setting)}. ${fallbackOf(setting)}`, 2, 20),
  );
}

function inFull({ name, summary, citation, caveat, settings }: CatalogEntry): string {
  const prose = [summary, citation && `From ${citation}.`, caveat].filter(Boolean).join(" ");
  return [
    name,
    wrapped(prose, 2, WIDTH),
    ...(Object.keys(settings).length > 0 ? ["", ...settingsText(settings)] : []),
  ].join("\n");
}

function inBrief({ name, summary, settings }: CatalogEntry): string {
  const names = Object.keys(settings);
  return term(name, names.length > 0 ? `${summary} [${names.join(", ")}]` : summary, 2, 25);
}

function listing(name: string | undefined): string {
  if (name === undefined) {
    const parts = sections.map(({ title, entries }) => `${title}\n${entries.map(inBrief).join("\n")}`);
    return `${parts.join("\n\n")}\n\nSettings are in brackets. "parsched list NAME" explains those of one entry.`;
  }
  const entries = sections.flatMap((section) =>
    section.entries.filter((entry) => entry.name === name || section.name === name),
  );
  if (entries.length > 0) return entries.map(inFull).join("\n\n");
  const names = sections.flatMap((section) => [section.name, ...section.entries.map((entry) => entry.name)]);
  throw new InputError(`nothing is called ${quote(name)}.${didYouMean(name, names)} "parsched list" shows everything.`);
}

export function listCommand(name: string | undefined, { format }: { format: "table" | "json" }): void {
  if (format === "json" && name !== undefined)
    throw new InputError("--format json prints the whole catalog. Leave the name out.");
  process.stdout.write(`${format === "json" ? JSON.stringify(catalog, null, 2) : listing(name)}\n`);
}
