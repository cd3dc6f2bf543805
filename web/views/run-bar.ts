import { html, nothing, type TemplateResult } from "lit";
import { count, duration } from "../../src/results/formatting.js";
import type { Run } from "../state/runner.js";
import { session } from "../state/session.js";

function gauge(label: string, value: string): TemplateResult {
  return html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
}

function gauges({ pace, status }: Run): TemplateResult {
  const left = pace?.secondsLeft === undefined ? "–" : duration(pace.secondsLeft);
  return html`<dl class="gauges">
    ${gauge("Cells", pace ? `${count(pace.cellsDone)} of ${count(pace.cells)}` : "–")}
    ${gauge("Jobs", pace?.jobs ? count(pace.jobs) : "–")}
    ${gauge("Jobs/s", pace?.jobsPerSecond ? count(Number(pace.jobsPerSecond.toPrecision(3))) : "–")}
    ${status === "running" ? gauge("Time left", left) : gauge("Took", pace ? duration(pace.seconds) : "–")}
  </dl>`;
}

/** The class that colours the dot of each status. */
const TONES = { ready: "", running: "", done: "good", failed: "bad", stopped: "unsure", edited: "unsure" } as const;

export function runBar(share: () => void): TemplateResult {
  const { draft, runner } = session;
  const run = runner.current;
  const isEdited = run !== undefined && run.text !== draft.text;
  const status = !run ? "ready" : isEdited && !runner.isRunning ? "edited" : run.status;
  const done = run?.pace && run.status !== "done" ? run.pace.jobs / Math.max(1, run.pace.expectedJobs) : 0;
  const start = run?.status === "stopped" && !isEdited ? "Resume" : "Run";
  return html`<div class="run-bar">
    <button class="primary go" title="Ctrl+Enter runs, Esc stops" @click=${() => (runner.isRunning ? runner.stop() : session.run())}>
      <svg viewBox="0 0 10 10" aria-hidden="true"><path d=${runner.isRunning ? "M1 1h8v8h-8z" : "M1.5 .5l8 4.5l-8 4.5z"} /></svg>${runner.isRunning ? "Stop" : start}
    </button>
    <span class="status ${status} ${TONES[status]}" role="status">${status[0].toUpperCase() + status.slice(1)}</span>
    ${run ? gauges(run) : nothing}
    <button class="share" @click=${share}>Share and export</button>
    <progress aria-label="Progress of the run" .value=${done} ?hidden=${!runner.isRunning}></progress>
  </div>`;
}
