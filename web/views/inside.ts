// <ps-inside>: chooses one cell, runs it again with a record of everything, and shows that.

import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { menu, type Option } from "../../src/charts/controls.js";
import { save, stemOf } from "../../src/charts/save.js";
import { engineOf } from "../../src/engines/registry.js";
import { count } from "../../src/results/formatting.js";
import type { Cell } from "../../src/scenario/cell.js";
import "./inside/timeline.js";
import { cellTitle, logOf, MOST_JOBS_DRAWN, scenarioAround } from "../state/cells.js";
import { SessionElement, session } from "../state/session.js";
import { ask } from "../worker/client.js";
import type { CellInput } from "../worker/protocol.js";
import "./inside/schedule.js";
import { obstacle, problemNotice } from "./obstacles.js";
import { Request } from "./request.js";

const LENGTHS = [1000, 10_000, 100_000].map((jobs): Option<string> => [`${jobs}`, count(jobs)]);
const MOST_LISTED = 500;
const LEADS = {
  model: "The first jobs of one cell, from an empty machine. This is one sample, and its figures have no error bars.",
  log: "The replay of one cell, job by job.",
  timeline: "The first replication of one cell, process by process.",
};

function nameOf({ policy, point }: Cell): string {
  return cellTitle(policy.label, point);
}

@customElement("ps-inside")
export class Inside extends SessionElement {
  @state() jobs = "10000";
  /** Where the timeline's window starts, in the cell for which that was chosen. */
  @state() private window?: { cell: Cell; from: number };
  private readonly detail = new Request(this, "detail");
  private readonly timeline = new Request(this, "timeline");

  /** The cell that is shown: until the user chooses, one from the middle of the sweep. */
  private get cell(): Cell | undefined {
    const { cells } = session.draft;
    const middle = cells[cells.length >> 1];
    return cells.find((cell) => nameOf(cell) === session.cell) ?? cells.find((cell) => cell.point === middle.point);
  }

  private async download(input: CellInput, name: string): Promise<void> {
    const { answer, problem } = await ask("scheduleCsv", input);
    if (answer) save(`${stemOf(name)}-schedule.csv`, answer);
    else session.set({ notice: { text: `${problem?.message}`, isBad: true } });
  }

  private body(cell: Cell, request: Request<"detail"> | Request<"timeline">): TemplateResult {
    const { detail, timeline } = this;
    if (request.problem) return problemNotice(request.problem);
    if (request === timeline && timeline.answer) {
      const move = ({ detail: from }: CustomEvent<number>): void => {
        this.window = { cell, from };
      };
      return html`<ps-timeline aria-busy=${timeline.isPending} .timeline=${timeline.answer} @from=${move}></ps-timeline>`;
    }
    if (request === detail && detail.answer) {
      const isCut = detail.answer.isLog && detail.answer.jobs.submit.length === MOST_JOBS_DRAWN;
      return html`${isCut ? html`<p class="notice">These are the log's first ${count(MOST_JOBS_DRAWN)} jobs. Set “From” in the workload to see later ones.</p>` : nothing}
        <ps-schedule aria-busy=${detail.isPending} .detail=${detail.answer} .slowdownBound=${cell.run.slowdownBound}></ps-schedule>`;
    }
    const stopped = html`The recording was stopped. <button @click=${() => request.retry()}>Start again</button>`;
    return html`<div class="card empty">${request.isPending ? "Recording the run…" : stopped}</div>`;
  }

  protected override render(): TemplateResult {
    const { cell, detail, timeline, window } = this;
    const around = cell && session.input(scenarioAround(cell, session.draft.scenario, Number(this.jobs)));
    const input = around && { ...around, cell: Number(cell.policy.path[1]) };
    const kind = cell && engineOf(cell).hasTimeline ? "timeline" : cell && logOf(cell) ? "log" : "model";
    detail.want(kind === "timeline" ? undefined : input);
    timeline.want(
      input && kind === "timeline" ? { ...input, from: window?.cell === cell ? window?.from : 0 } : undefined,
    );
    const request = kind === "timeline" ? timeline : detail;
    const head = html`<header class="title"><h1>Inside a run</h1><p class="lead">${LEADS[kind]}</p></header>`;
    if (!cell || !input) return html`${head}${obstacle()}`;
    const names = [...new Set([...session.draft.cells.slice(0, MOST_LISTED), cell].map(nameOf))];
    return html`${head}
      <div class="controls">
        ${menu(
          "Cell",
          names.map((name) => [name, name] as const),
          nameOf(cell),
          (name) => session.set({ cell: name }),
        )}
        ${kind === "model" ? menu("Jobs", LENGTHS, this.jobs, this.setter("jobs")) : nothing}
        <button ?disabled=${!request.answer} @click=${() => this.download(input, nameOf(cell))}>Schedule (CSV)</button>
        ${request.isPending ? html`<button @click=${() => request.stop()}>Stop recording</button>` : nothing}
      </div>
      ${this.body(cell, request)}`;
  }
}

export function page(): TemplateResult {
  return html`<ps-inside></ps-inside>`;
}
