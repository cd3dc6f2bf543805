import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { View } from "../../src/charts/figures.js";
import "../../src/charts/results.js";

import type { Result } from "../../src/results/result.js";
import { examples } from "../examples.js";
import { cellTitle } from "../state/cells.js";
import { session } from "../state/session.js";
import { exampleCards } from "./examples.js";
import { obstacle, problemNotice } from "./obstacles.js";

function lookInside({ policy, point }: Result): void {
  const here = session.draft.cells.filter((cell) => cellTitle("", cell.point) === cellTitle("", point));
  // A user's policy without a label has one name in the draft and another once its code has run.
  const peers = session.runner.current?.report?.results.filter(
    (result) => cellTitle("", result.point) === cellTitle("", point),
  );
  const cell =
    here.find((each) => each.policy.label === policy) ??
    here[peers?.findIndex((result) => result.policy === policy) ?? 0];
  session.set({ page: "inside", cell: cellTitle(cell.policy.label, point) });
}

export function runResults(isBlocked: boolean): TemplateResult | typeof nothing {
  const { draft, runner, view } = session;
  const run = runner.current;
  if (!run?.report) {
    if (isBlocked || run?.problem) return nothing;
    return html`<div class="card empty">${runner.isRunning ? "Starting…" : "Run the scenario to see its results."}</div>`;
  }
  const isStale = run.text !== draft.text;
  // Someone who is looking at an example may want another, and someone at work wants the table.
  const isBrowsing = !session.isEdited && examples.some(({ scenario }) => scenario.title === draft.title);
  const more = html`<section class="stack" aria-label="More examples"><h2>More to try</h2>${exampleCards(3)}</section>`;
  return html`${isStale && !isBlocked ? html`<p class="notice">These results are from before your edit. <button class="link" @click=${() => session.run()}>Run again</button></p>` : nothing}
    ${run.status === "stopped" && !isStale ? html`<p class="notice unsure">The run was stopped. Cells that had not finished show their estimates so far; resuming starts those again and keeps the rest.</p>` : nothing}
    <ps-results .report=${run.report} .view=${view} .open=${isStale ? undefined : lookInside} .between=${guard([isBrowsing, draft], () => (isBrowsing ? more : nothing))} ?running=${runner.isRunning}
      @view=${({ detail }: CustomEvent<View>) => session.set({ view: detail })}></ps-results>`;
}

export function resultsPage(): TemplateResult {
  const { draft, problem } = session;
  const description = draft.at("description");
  const blocker = obstacle();
  return html`<header class="title"><h1>${draft.title}</h1>${typeof description === "string" ? html`<p class="lead">${description}</p>` : nothing}</header>
    ${blocker ?? (problem ? problemNotice(problem) : nothing)}
    ${runResults(blocker !== undefined)}`;
}
