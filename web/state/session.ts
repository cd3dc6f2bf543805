// All that the page knows, in one place. Views read it, call its methods, and are told when it changes.
import { baseName } from "../../src/base/bytes.js";
import { PageElement } from "../../src/charts/element.js";
import type { View } from "../../src/charts/figures.js";
import { pagePalette } from "../../src/charts/palette.js";
import type { Scenario } from "../../src/scenario/types.js";
import { isMapping } from "../../src/settings/check.js";
import { examples } from "../examples.js";
import { type Input, type Problem, problemOf } from "../worker/protocol.js";
import { logOf } from "./cells.js";
import { Consent } from "./consent.js";
import { Draft, type Edit, textOf } from "./draft.js";
import { sharedIn, viewOf } from "./link.js";
import { Runner } from "./runner.js";
import { inStore, recall, remember } from "./storage.js";

export const PAGES = ["scenario", "results", "inside", "log", "policy", "gallery", "variance"] as const;
export type Page = (typeof PAGES)[number];

export interface Notice {
  text: string;
  isBad?: boolean;
  undo?(): void;
}

class Session extends EventTarget {
  draft = new Draft("");
  view: View = {};
  page: Page = "results";
  /** The name of the cell that is looked into. */
  cell?: string;
  notice?: Notice;
  isReady = false;
  readonly logs = new Map<string, File>();
  readonly consent = new Consent();
  readonly runner = new Runner(() => this.changed());
  /** The text as it was opened, to tell whether the user has put work into it. */
  private opened = "";

  async begin(): Promise<void> {
    const kept = recall("session");
    for (const file of (await inStore<File[]>("logs", (logs) => logs.getAll())) ?? []) this.logs.set(file.name, file);
    if (isMapping(kept) && typeof kept.text === "string") {
      this.draft = new Draft(kept.text);
      this.view = viewOf(kept.view);
      this.page = PAGES.find((page) => page === kept.page) ?? "results";
      this.cell = typeof kept.cell === "string" ? kept.cell : undefined;
      this.opened = kept.isEdited ? "" : kept.text;
      if (typeof kept.run === "number") await this.runner.restore(kept.run);
    }
    const isLinked = await this.followLink();
    if (!isLinked && this.draft.text === "") this.open(textOf(examples[0].scenario), examples[0].view);
    addEventListener("hashchange", () => this.followLink());
    this.isReady = true;
    this.changed();
  }

  changed(): void {
    const { draft, view, page, cell, runner } = this;
    if (this.isReady)
      remember("session", { text: draft.text, view, page, cell, run: runner.current?.id, isEdited: this.isEdited });
    this.dispatchEvent(new Event("change"));
  }

  set(change: Partial<Pick<Session, "view" | "page" | "cell" | "notice">>): void {
    Object.assign(this, change);
    this.changed();
  }

  write(text: string): void {
    this.draft = new Draft(text);
    this.changed();
  }

  edit(...edits: Edit[]): void {
    this.write(this.draft.edited(edits));
  }

  /** Puts another scenario in place of this one, and on the page of results runs it. */
  open(text: string, view: View = {}, page: Page = "results"): void {
    const before = { draft: this.draft, view: this.view, opened: this.opened };
    const run = this.runner.current;
    if (this.isEdited && before.draft.text !== text) {
      const undo = (): void => {
        Object.assign(this, before);
        this.runner.replace(run);
        this.set({ notice: undefined });
      };
      this.notice = { text: `This replaced your scenario “${before.draft.title}”.`, undo };
    }
    this.runner.replace(undefined);
    this.draft = new Draft(text);
    this.opened = text;
    this.set({ view, page, cell: undefined });
    if (page === "results") this.run();
  }

  /** What is wrong with the draft, as found by checking it or by running it. */
  get problem(): Problem | undefined {
    const run = this.runner.current;
    return (
      this.draft.problem ?? (run?.problem && run.text === this.draft.text ? this.draft.located(run.problem) : undefined)
    );
  }

  get unseenCode(): string[] {
    return [
      ...new Set(
        this.draft.userPolicies.flatMap(({ source }) =>
          source === undefined || this.consent.has(source) ? [] : [source],
        ),
      ),
    ];
  }

  /** The logs that the draft names, by their paths in it. */
  get namedLogs(): string[] {
    return [...new Set(this.draft.cells.flatMap((cell) => logOf(cell) ?? []))];
  }

  /** A policy's file is always missing, since its code goes into the draft as soon as it is given. */
  get missingFiles(): string[] {
    const policies = this.draft.userPolicies.flatMap(({ spec }) => (spec.name === "custom" ? [] : [`${spec.name}`]));
    return [...this.namedLogs.filter((path) => !this.logs.has(baseName(path))), ...policies];
  }

  get isEdited(): boolean {
    return this.draft.text !== this.opened;
  }

  /** What the worker needs for the draft or for a part of it. This is the only way there, and it is shut while the draft may not run. */
  input(scenario: Scenario = this.draft.scenario): Input | undefined {
    if (this.draft.problem || this.unseenCode.length > 0 || this.missingFiles.length > 0) return undefined;
    return {
      scenario,
      files: Object.fromEntries(this.namedLogs.map((path) => [path, this.logs.get(baseName(path)) as File])),
    };
  }

  run(): void {
    const input = this.input();
    // Colours then follow the order of the policies, and not the order in which their cells end.
    pagePalette.assign([...new Set(this.draft.cells.map(({ policy }) => policy.label))]);
    if (input) this.runner.start(this.draft.text, input);
    const stays =
      this.page === "policy" ? this.draft.userPolicies.length > 0 : this.page === "scenario" && this.draft.problem;
    this.set(stays ? {} : { page: "results" });
  }

  async keepLog(file: File): Promise<void> {
    this.logs.set(file.name, file);
    if ((await inStore("logs", (logs) => logs.put(file, file.name))) === undefined)
      this.set({ notice: { text: `The browser would not keep ${file.name}. After a reload, open it again.` } });
  }

  forgetLog(name: string): void {
    this.logs.delete(name);
    inStore("logs", (logs) => logs.delete(name));
    this.changed();
  }

  private async followLink(): Promise<boolean> {
    try {
      const shared = await sharedIn(location.hash);
      if (!shared) return false;
      // With the link still in the address, a reload would undo every later edit.
      history.replaceState(null, "", location.pathname + location.search);
      this.open(shared.text, shared.view);
      return true;
    } catch (error) {
      this.set({ notice: { text: problemOf(error).message, isBad: true } });
      return false;
    }
  }
}

export const session = new Session();

/** An element that follows the session. */
export class SessionElement extends PageElement {
  private readonly follow = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    session.addEventListener("change", this.follow);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    session.removeEventListener("change", this.follow);
  }
}
