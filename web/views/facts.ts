import { html, type TemplateResult } from "lit";

/** Figures under their names. One without a value is left out. */
export function facts(all: readonly (readonly [name: string, value: string | false | undefined])[]): TemplateResult {
  return html`<dl class="facts">${all.flatMap(([name, value]) => (value ? [html`<div><dt>${name}</dt><dd>${value}</dd></div>`] : []))}</dl>`;
}
