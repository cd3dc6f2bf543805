import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { typedIn } from "./element.js";

export type Option<T> = readonly [value: T, label: string];

export function options(choices: readonly Option<string>[], chosen: string): TemplateResult[] {
  return choices.map(
    ([value, label]) => html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );
}

export function menu<T extends string>(
  label: string,
  choices: readonly Option<T>[],
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  return html`<label class="control"><span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => choose(typedIn(event) as T)}>${options(choices, chosen)}</select>
  </label>`;
}

/** A few buttons of which one is pressed. `choices` gives the value of each by its text. */
export function switcher<T>(
  label: string,
  choices: Readonly<Record<string, T>>,
  chosen: T,
  choose: (value: T) => void,
): TemplateResult {
  return html`<div class="control"><span>${label}</span>
    <div class="switcher" role="group" aria-label=${label}>${Object.entries(choices).map(
      ([text, value]) => html`<button aria-pressed=${value === chosen} @click=${() => choose(value)}>${text}</button>`,
    )}</div>
  </div>`;
}
