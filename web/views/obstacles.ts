import { html, type TemplateResult } from "lit";
import { baseName } from "../../src/base/bytes.js";
import { listOf } from "../../src/base/errors.js";
import { chooseFiles } from "../state/files.js";
import { session } from "../state/session.js";
import type { Problem } from "../worker/protocol.js";

/** A message of the library as a sentence. One that starts with a setting or a file keeps its spelling. */
export function sentence(message: string): string {
  return /^[a-z]+ /.test(message) ? message[0].toUpperCase() + message.slice(1) : message;
}

/** Makes control characters and those that reorder text visible, so that the code that is read is the code that runs. */
function legible(source: string): string {
  return source
    .replaceAll("\r\n", "\n")
    .replace(/[^\P{C}\n\t]|[\u2028\u2029]/gu, (sign) => `⟨U+${sign.codePointAt(0)?.toString(16)}⟩\n`);
}

function consentCard(sources: readonly string[]): TemplateResult {
  const allow = (): void => {
    session.consent.give(sources);
    session.run();
  };
  return html`<section class="card consent unsure" aria-label="Code in this scenario">
    <h2>This scenario holds code</h2>
    <p>None of it has run. It is JavaScript, which could read the logs that you have opened here and reach the network. Run it only if you trust it.</p>
    ${sources.map((source) => html`<pre>${legible(source)}</pre>`)}
    <p class="row"><button class="primary" @click=${allow}>I have read it. Run this code</button></p>
  </section>`;
}

/** What stands between the draft and a run, if anything. */
export function obstacle(): TemplateResult | undefined {
  const { draft, unseenCode, missingFiles } = session;
  if (draft.problem) return problemNotice(draft.problem);
  if (unseenCode.length > 0) return consentCard(unseenCode);
  if (missingFiles.length === 0) return undefined;
  return html`<div class="drop">
    <h2>This scenario needs ${listOf(missingFiles.map(baseName), "and")}</h2>
    <p class="quiet">Drop a file of that name anywhere on the page. It never leaves this machine.</p>
    <button class="primary" @click=${chooseFiles}>Choose the file…</button>
  </div>`;
}

export function problemNotice({ message, line, policy }: Problem): TemplateResult {
  const mend = html` <button class="link" @click=${() => session.set({ page: "policy" })}>Show the code</button>`;
  if (policy !== undefined) return html`<p class="notice bad" role="alert">${message}${mend}</p>`;
  return html`<p class="notice bad" role="alert">${line ? html`<b>Scenario, line ${line}:</b> ${message}` : sentence(message)}</p>`;
}
