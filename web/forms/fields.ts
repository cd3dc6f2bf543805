// A form field for any setting of the catalog.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { counted } from "../../src/base/counted.js";
import type { Path } from "../../src/base/errors.js";
import { type Option, options } from "../../src/charts/controls.js";
import { typedIn } from "../../src/charts/element.js";
import { plain } from "../../src/results/formatting.js";
import { expectation, isMapping, type Mapping, parseNumber } from "../../src/settings/check.js";
import type { Setting, Settings } from "../../src/settings/settings.js";
import type { Problem } from "../worker/protocol.js";

type Of<T extends Setting["type"]> = Extract<Setting, { type: T }>;

/** Where a value lies and how it is changed. Undefined removes it. */
export interface Slot {
  path: Path;
  value: unknown;
  set(value: unknown): void;
}

/** The slot of one key of a mapping. */
export function inside({ path, value, set }: Slot, key: string): Slot {
  const mapping = isMapping(value) ? value : {};
  return {
    path: [...path, key],
    value: mapping[key] ?? undefined,
    set(inner) {
      const entries = Object.entries({ ...mapping, [key]: inner }).filter(([, each]) => each !== undefined);
      set(entries.length > 0 ? Object.fromEntries(entries) : undefined);
    },
  };
}

/** `meanParallelism` as "Mean parallelism". */
function titleOf(key: string): string {
  if (key.length <= 2) return key;
  return key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (typeof value === "number" && value >= 1e6 && value % 1e5 === 0) return value.toExponential().replace("+", "");
  return value == null ? "" : plain(value);
}

function parsed(typed: string, { type }: Setting): unknown {
  const text = typed.trim();
  if (text === "") return undefined;
  return type === "number" && Number.isFinite(parseNumber(text)) ? parseNumber(text) : text;
}

function isSimple({ type }: Setting): boolean {
  return type === "number" || type === "text" || type === "choice";
}

/** A value to begin with, once the user asks for this form. */
export function starterOf(setting: Setting): unknown {
  if (setting.type === "boolean") return true;
  if (setting.default !== undefined) return setting.default;
  switch (setting.type) {
    case "number":
      return Math.min(
        Math.max(1, setting.min ?? 1, 2 * (setting.above ?? 0)),
        setting.max ?? Infinity,
        (setting.below ?? Infinity) / 2,
      );
    case "text":
      return "name";
    case "choice":
      return setting.options[0];
    case "list":
      return Array.from({ length: setting.length ?? 1 }, () => starterOf(setting.of));
    case "mapping":
      return {};
    case "group":
      return requiredOf(setting.settings);
    case "tagged": {
      const [[name, kind]] = Object.entries(setting.kinds);
      return { [setting.tag]: name, ...requiredOf(kind.settings) };
    }
    case "either":
      return starterOf(setting.of[0]);
  }
}

export function requiredOf(settings: Settings): Mapping {
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, setting]) => (setting.required ? [[key, starterOf(setting)]] : [])),
  );
}

/** One way to give a setting that has several. */
interface Alternative {
  name: string;
  fits(value: unknown): boolean;
  start: unknown;
  /** What is left to fill in. */
  rest?: Setting;
}

function alternativesOf(setting: Setting): Alternative[] {
  const fixed = (start: unknown, name: string): Alternative => ({ name, start, fits: (value) => value === start });
  switch (setting.type) {
    case "either":
      return setting.of.flatMap(alternativesOf);
    case "choice":
      return setting.options.map((option) => fixed(option, option));
    case "boolean":
      return [fixed(true, "yes"), fixed(false, "no")];
    case "tagged":
      return Object.entries(setting.kinds).map(([name, { description, settings }]) => ({
        name,
        fits: (value) => isMapping(value) && value[setting.tag] === name,
        start: { [setting.tag]: name, ...requiredOf(settings) },
        rest: { type: "group", description, settings },
      }));
    default: {
      const fits = { list: Array.isArray, group: isMapping, mapping: isMapping, number: isNumeric, text: isText }[
        setting.type
      ];
      const name = setting.type === "group" ? Object.keys(setting.settings).join(", ") : `a ${setting.type}`;
      return [{ name: setting.type === "text" ? "text" : name, fits, start: starterOf(setting), rest: setting }];
    }
  }
}

/** A duration such as `24h` counts. */
function isNumeric(value: unknown): boolean {
  return typeof value === "number" || (isText(value) && /^[\d.+-]/.test(value));
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

/** Draws the fields of one rendering of a form, and puts its problem at the innermost field that holds the cause. */
export class Fields {
  constructor(
    private problem: Problem | undefined,
    private readonly swept: readonly string[] = [],
  ) {}

  /** Whether the problem lies at or below this path, and has not been shown yet. */
  holds(path: Path): boolean {
    const at = this.problem?.path;
    return at !== undefined && path.every((step, i) => `${step}` === `${at[i]}`);
  }

  claim(path: Path): Problem | undefined {
    const { problem } = this;
    if (!this.holds(path)) return undefined;
    this.problem = undefined;
    return problem;
  }

  /** Call it after the fields inside the path. */
  error(path: Path): TemplateResult | typeof nothing {
    const problem = this.claim(path);
    return problem ? html`<p class="error" id="form-error">${problem.message}</p>` : nothing;
  }

  /** A label, a control and a sentence on it. `below` is what the control opens. */
  row(label: string, path: Path, control: TemplateResult, help: string, below: unknown = nothing): TemplateResult {
    return html`<div class="field" data-path=${path.join(".")}>
      <label><span>${label}</span>${control}</label>
      ${help ? html`<p class="help">${help}</p>` : nothing}${below}${this.error(path)}
    </div>`;
  }

  /** A text box that keeps what is being typed through the renderings that a run causes. */
  input(path: Path, text: string, placeholder: string, commit: (typed: string) => void, hint?: string): TemplateResult {
    const isBad = this.holds(path);
    const onChange = (event: Event): void => commit(typedIn(event));
    return html`<input type="text" spellcheck="false" autocomplete="off" autocapitalize="off" .value=${text} data-saved=${text} placeholder=${placeholder}
      title=${hint ?? nothing} aria-invalid=${isBad} aria-describedby=${isBad ? "form-error" : nothing} @change=${onChange}>`;
  }

  select(choices: readonly Option<string>[], chosen: string, choose: (value: string) => void): TemplateResult {
    const all = choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen] as const];
    return html`<select @change=${(event: Event) => choose(typedIn(event))} >${options(all, chosen)}</select>`;
  }

  all(settings: Settings, slotOf: (key: string) => Slot): unknown[] {
    return Object.entries(settings).map(([key, setting]) => keyed(key, this.field(titleOf(key), setting, slotOf(key))));
  }

  /** The settings in `first` stand open. The rest are folded away unless one of them is set. */
  folded(settings: Settings, first: readonly string[], slotOf: (key: string) => Slot): TemplateResult {
    const part = (isFirst: boolean): Settings =>
      Object.fromEntries(Object.entries(settings).filter(([key]) => first.includes(key) === isFirst));
    const rest = Object.keys(part(false));
    const isOpen = rest.some((key) => slotOf(key).value !== undefined || this.holds(slotOf(key).path));
    return html`${this.all(part(true), slotOf)}${
      rest.length > 0
        ? html`<details ?open=${isOpen}><summary>${counted(rest.length, "more settings")}</summary>${this.all(part(false), slotOf)}</details>`
        : nothing
    }`;
  }

  field(label: string, setting: Setting, slot: Slot): TemplateResult {
    const { path, value, set } = slot;
    const help = setting.description + (setting.otherwise ? ` If left out: ${setting.otherwise}.` : "");
    const row = (control: TemplateResult): TemplateResult => this.row(label, path, control, help);
    if (this.swept.includes(path.join(".")))
      return this.row(label, path, html`<input type="text" disabled value="swept">`, setting.description);
    if (setting.type === "number" || setting.type === "text") {
      const commit = (typed: string): void => set(parsed(typed, setting));
      return row(this.input(path, shown(value), shown(setting.default), commit, expectation(setting)));
    }
    // Without a default it has three states, which a checkbox cannot show.
    if (setting.type === "boolean" && setting.default !== undefined) {
      const toggle = (event: Event): void => set((event.target as HTMLInputElement).checked);
      return row(html`<input type="checkbox" .checked=${(value ?? setting.default) === true} @change=${toggle}>`);
    }
    if (setting.type === "list") return this.list(label, setting, slot, help);
    if (setting.type !== "group") return this.alternatives(label, setting, slot, help);
    return html`<details class="group" ?open=${value !== undefined}><summary>${label}</summary>
      <p class="help">${help}</p>${this.nested(setting, slot)}${this.error(path)}</details>`;
  }

  private nested({ settings }: Of<"group">, slot: Slot): TemplateResult {
    const whole = { ...slot, value: slot.value ?? {} };
    return html`<div class="nested">${this.all(settings, (key) => inside(whole, key))}</div>`;
  }

  private list(label: string, setting: Of<"list">, { path, value, set }: Slot, help: string): TemplateResult {
    if (isSimple(setting.of)) {
      const commit = (typed: string): void => {
        const items = typed.split(",").flatMap((item) => parsed(item, setting.of) ?? []);
        set(items.length > 0 ? items : undefined);
      };
      const input = this.input(path, shown(value), shown(setting.default) || "a, b, …", commit, expectation(setting));
      return this.row(label, path, input, help);
    }
    const items: unknown[] = [value ?? setting.default ?? []].flat();
    const put = (all: unknown[]): void => set(all.length > 0 ? all : undefined);
    const rows = items.map((item, i) => {
      const slot: Slot = {
        path: [...path, i],
        value: item,
        set: (inner) => put(items.toSpliced(i, 1, ...(inner === undefined ? [] : [inner]))),
      };
      return html`<div class="item">${this.field(`No. ${i + 1}`, { ...setting.of, required: true }, slot)}${removal(`${label} ${i + 1}`, () => slot.set(undefined))}</div>`;
    });
    return html`<div class="field"><div class="heading"><span>${label}</span>
      <button aria-label="Add to ${label}" @click=${() => put([...items, starterOf(setting.of)])}>Add</button></div>
      <p class="help">${help}</p>${rows}${this.error(path)}</div>`;
  }

  private alternatives(label: string, setting: Setting, slot: Slot, help: string): TemplateResult {
    const { path, value = setting.default, set } = slot;
    const all = alternativesOf(setting);
    const chosen = all.find((each) => each.fits(value));
    const choices = all.map(({ name }): Option<string> => [name, name]);
    if (setting.default === undefined && (!setting.required || value === undefined)) choices.unshift(["", "–"]);
    const choose = (name: string): void => {
      const { start, rest } = all.find((each) => each.name === name) ?? {};
      // Settings that the old and the new kind share, such as a mean, carry over.
      const shared =
        rest?.type === "group" && isMapping(value) ? Object.entries(value).filter(([key]) => key in rest.settings) : [];
      set(isMapping(start) ? { ...start, ...Object.fromEntries(shared) } : start);
    };
    const rest = chosen?.rest;
    const below =
      rest?.type === "group"
        ? this.nested(rest, { ...slot, value })
        : rest &&
          html`<div class="nested">${this.field("Value", { ...rest, description: "", otherwise: undefined }, { ...slot, value })}</div>`;
    return this.row(label, path, this.select(choices, chosen?.name ?? shown(value), choose), help, below);
  }
}

export function removal(what: string, remove: () => void): TemplateResult {
  return html`<button class="remove" aria-label="Remove ${what}" title="Remove" @click=${remove}>×</button>`;
}
