// What a simulation leaves out or has to assume.

import { counted } from "../../../base/counted.js";
import { didYouMean } from "../../../base/errors.js";
import type { Warning } from "../../../base/warnings.js";
import { type Field, type Fields, type Place, placeText } from "./fields.js";

/** A value that turns its feature off leaves nothing to model. */
const IS_OFF = /^(0|no|off|none|-1|infinite|unlimited|\w+\/(none|default|flat))$/i;

export class Notes {
  private readonly omitted = new Map<string, { place: Place; more: Set<string>; hint: string }>();
  private readonly assumed: { cause?: string; text: string }[] = [];

  /** `what` is a key, or a key with its value. */
  notModelled(what: string, place: Place, hint = ""): void {
    const first = this.omitted.get(what);
    if (!first) this.omitted.set(what, { place, more: new Set(), hint });
    else if (placeText(place) !== placeText(first.place)) first.more.add(placeText(place));
  }

  /** Notes the fields that nothing has read. `irrelevant` matches the keys that cannot change a schedule. */
  unread(fields: Fields, irrelevant: RegExp): void {
    const isHarmless = ({ key, value }: Field): boolean => irrelevant.test(key) || IS_OFF.test(value);
    for (const field of fields.unread()) {
      const hint = irrelevant.test(field.key) ? "" : didYouMean(field.key, [...fields.known]);
      if (!("file" in field.place) || !isHarmless(field)) this.notModelled(field.key, field.place, hint);
    }
  }

  /** `cause` is a few words for it, if it could set the simulated waits apart from the recorded ones. */
  add(text: string, cause?: string): void {
    this.assumed.push({ text, cause });
  }

  get warnings(): Warning[] {
    const omissions = [...this.omitted].map(([what, { place, more, hint }]): Warning => {
      const others = more.size > 0 ? `, here or on ${counted(more.size, "more lines")}` : "";
      return { code: "not-modelled", text: `${placeText(place)}: ${what} is not modelled${others}.${hint}` };
    });
    return [...omissions, ...this.assumed.map(({ text }): Warning => ({ code: "centre-assumption", text }))];
  }

  /** What could set the simulated waits apart from the recorded ones. */
  get causes(): string[] {
    const keys = [...this.omitted.keys()];
    const omissions =
      keys.length > 0
        ? [`what is not modelled (${keys.slice(0, 6).join(", ")}${keys.length > 6 ? " and more" : ""})`]
        : [];
    return [...omissions, ...new Set(this.assumed.flatMap(({ cause }) => cause ?? []))];
  }
}
