import { html, type TemplateResult } from "lit";
import { examples } from "../examples.js";
import { textOf } from "../state/draft.js";
import { session } from "../state/session.js";

export function card(topic: string, title: unknown, description: unknown, open: () => void): TemplateResult {
  return html`<li><button class="example" @click=${open}>
    <span class="eyebrow">${topic}</span><strong>${title}</strong><span class="quiet">${description}</span>
  </button></li>`;
}

/** The lesson and the examples. Of a few, the one that is open is left out. */
export function exampleCards(most = Infinity): TemplateResult {
  const lesson = card(
    "Lesson",
    "Why variance hurts",
    "Two policies, the same jobs, and a slider for how much their lengths vary. Then find the one job behind the worst backlog.",
    () => session.set({ page: "variance" }),
  );
  const others = examples
    .filter(({ scenario }) => most === Infinity || scenario.title !== session.draft.title)
    .map(({ topic, scenario, view }) =>
      card(topic, scenario.title, scenario.description, () => session.open(textOf(scenario), view)),
    );
  return html`<ul class="examples">${[lesson, ...others].slice(0, most)}</ul>`;
}
