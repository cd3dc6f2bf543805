// From the rows of any table to a log.

import { counted } from "../../base/counted.js";
import { InputError, quote } from "../../base/errors.js";
import type { WarningCode } from "../../base/warnings.js";
import { LogBuilder, type LogRow } from "../builder.js";
import type { Log, LogSource } from "../log.js";
import { type CellReader, readCount, readInstant, readSlurmSpan, readSpan } from "./cells.js";
import { unitNamed } from "./durations.js";
import { type Column, checkHeader, type Header, keyOf, type Role } from "./header.js";
import { resourceCount, slurmState, stepTest, unfinished, withoutRepeats } from "./slurm.js";
import { Doubt, Spelling } from "./spelling.js";
import { UnitCheck } from "./units.js";

type Cells = readonly string[];

/** The rows to hold back while waiting for a cell that settles a doubt. */
const MOST_HELD = 500_000;
/** A cell of an empty row, a rule or a fence of Markdown. */
const RULE = /^([-=_:+*\s]*|```)$/;

export class TableReader {
  private readonly builder: LogBuilder;
  private readonly unit: Log["unit"];
  private readonly sizes: readonly Column[];
  private readonly titles: Log["titles"];
  private readonly others: readonly number[];
  private readonly isStep: ReturnType<typeof stepTest>;
  private readonly readSpan: CellReader;
  private readonly nodeList: number;
  private readonly units: UnitCheck;
  private held?: { rows: [Cells, number][]; knowledge: string; error: InputError };
  /** The column that is being read, for a message. */
  private column?: Column;

  constructor(
    private readonly header: Header,
    private readonly source: LogSource,
    headerLine: number,
    private readonly spelling: Spelling = new Spelling(source.decimal, source.dateOrder, true),
  ) {
    checkHeader(header, source, headerLine);
    const { roles, isSacct, titles, keys } = header;
    const nodes = [...roles.nodes, ...roles.size.filter(({ key }) => key.endsWith("tres"))];
    this.unit = roles.size.length === 0 || (source.count === "nodes" && nodes.length > 0) ? "nodes" : "processors";
    this.sizes = (this.unit === "nodes" ? nodes : roles.size).slice(0, isSacct ? undefined : 1);
    const { size: _size, nodes: _nodes, ...rest } = roles;
    const chosen = Object.entries({ ...rest, size: this.sizes }).filter(([, columns]) => columns.length > 0);
    const used = chosen.map(([, [column]]) => column.index);
    this.titles = Object.fromEntries(chosen.map(([role, [column]]) => [role, column.title]));
    this.others = [...titles.keys()].filter((i) => titles[i] !== "" && !used.includes(i));
    this.builder = new LogBuilder(
      source.name,
      isSacct ? "sacct" : "table",
      this.others.map((i) => titles[i]),
    );
    this.isStep = isSacct ? stepTest(header) : () => false;
    this.readSpan = isSacct ? readSlurmSpan : readSpan;
    this.nodeList = keys.indexOf("nodelist");
    this.units = new UnitCheck(header, source);
    if (this.unit === "nodes" && !source.count)
      this.warn(
        "counted-in-nodes",
        `${source.name} records only nodes, so sizes and the machine are counted in nodes.`,
      );
  }

  /** Counts a line that is no row of the table. */
  drop(reason: string, line: number): void {
    this.builder.dropped.add(reason, line);
  }

  warn(code: WarningCode, text: string): void {
    this.builder.warnings.set(text, { code, text });
  }

  /** The cells must be trimmed. Empty rows and rules may be among them. */
  add(cells: Cells, line: number): void {
    if (!this.isData(cells, line)) return;
    if (!this.held) this.convert(cells, line);
    if (!this.held) return;
    const { rows, knowledge, error } = this.held;
    if (rows.push([cells, line]) > MOST_HELD) throw error;
    this.learnFrom(cells);
    if (this.spelling.knowledge === knowledge) return;
    this.held = undefined;
    for (const row of rows) this.add(...row);
  }

  finish(): Log {
    if (this.held) throw this.held.error;
    const log = { ...this.builder.finish({ unit: this.unit }), titles: this.titles };
    this.units.check(log);
    return this.header.isSacct ? withoutRepeats(log) : log;
  }

  private isData(cells: Cells, line: number): boolean {
    const { titles, roles } = this.header;
    const first = cells.find((cell) => cell !== "") ?? "";
    if (RULE.test(first) && cells.every((cell) => RULE.test(cell))) return false;
    const { index, title } = roles.submit[0] ?? roles.eligible[0];
    const time = cells[index] ?? "";
    const isTimed = /^[^a-z#]*\d/i.test(time);
    const isWhole = cells.length >= titles.length;
    let reason: string | undefined;
    if (first.startsWith("#") && !(isWhole && isTimed)) reason = "comment";
    else if (!isTimed && keyOf(time) === keyOf(title)) reason = this.repeatedHeader(cells, line);
    else if (/^(grand |sub)?(totals?|sum|average|mean):?$/i.test(first) && !this.isName(cells.indexOf(first), isTimed))
      reason = "row of totals";
    else if (this.builder.length === 0 && !this.held && this.takeUnits(cells)) return false;
    else if (/^\D.* /.test(first) && !time.includes(":") && cells.filter(Boolean).length === 1) reason = "remark";
    else if (!isWhole || cells.findLastIndex(Boolean) >= titles.length) {
      const cause = isWhole ? "Put quotes around a cell that holds the separator." : "Is the file cut off?";
      throw new InputError(
        `${this.source.name}:${line}: the row has ${counted(cells.length, "cells")}, and the header has ${titles.length}. ${cause}`,
      );
    }
    if (reason) this.drop(reason, line);
    return reason === undefined;
  }

  /** Whether a cell of a job's row is one where any word may stand. */
  private isName(index: number, isTimed: boolean): boolean {
    const { user, queue, partition } = this.header.roles;
    return isTimed && (this.others.includes(index) || [...user, ...queue, ...partition].some((c) => c.index === index));
  }

  private repeatedHeader(cells: Cells, line: number): string {
    if (this.header.keys.every((key, i) => key === keyOf(cells[i] ?? ""))) return "repeated header";
    throw new InputError(`${this.source.name}:${line}: a second table begins, with other columns. Keep one to a file.`);
  }

  /** Takes a row of units under the header. */
  private takeUnits(cells: Cells): boolean {
    const unitAt = (index: number): number | undefined => unitNamed((cells[index] ?? "").replace(/[()[\]]/g, ""));
    const { submit, eligible, start, end, wait, runtime, estimate } = this.header.roles;
    const timed = [submit, eligible, start, end, wait, runtime, estimate].flat();
    if (cells.some((cell) => /\d/.test(cell)) || !timed.some(({ index }) => unitAt(index))) return false;
    for (const column of timed) column.unit ??= unitAt(column.index);
    return true;
  }

  private convert(cells: Cells, line: number): void {
    const isStep = this.isStep(cells);
    if (isStep === undefined)
      throw new InputError(
        `${this.source.name}:${line}: the job's id is cut short, so a job cannot be told from a step. Export it with sacct -X -P.`,
      );
    try {
      const entry = isStep ? "job step" : this.entryOf(cells, line);
      if (typeof entry === "string") this.drop(entry, line);
      else this.builder.add(entry, line);
    } catch (doubt) {
      if (!(doubt instanceof Doubt) || !this.column) throw doubt;
      const { title, index } = this.column;
      const error = new InputError(
        `${this.source.name}:${line}: column ${quote(title)} holds ${quote(cells[index])}, ${doubt.cause}`,
      );
      if (!doubt.isOpen) throw error;
      this.held = { rows: [], knowledge: this.spelling.knowledge, error };
    }
  }

  private learnFrom(cells: Cells): void {
    const { submit, eligible, start, end, wait, runtime, estimate } = this.header.roles;
    const readers = [
      [readInstant, [submit, eligible, start, end]],
      [this.readSpan, [wait, runtime, estimate]],
      [readCount, [this.sizes]],
    ] as const;
    for (const [read, roles] of readers) {
      for (const [column] of roles) {
        try {
          if (column) read(cells[column.index], column, this.spelling);
        } catch (doubt) {
          // The row's turn will come, and the cell is reported then.
          if (!(doubt instanceof Doubt)) throw doubt;
        }
      }
    }
  }

  private value(cells: Cells, role: Role, read: CellReader): number {
    this.column = this.header.roles[role][0];
    return this.column ? read(cells[this.column.index], this.column, this.spelling) : NaN;
  }

  /** A spreadsheet's guard against formulas is taken off again. */
  private text(cells: Cells, role: Role): string {
    const column = this.header.roles[role][0];
    const text = column ? cells[column.index] : "";
    return text.startsWith("'") ? text.replace(/^'(?='*[=+\-@])/, "") : text;
  }

  private sizeOf(cells: Cells): number {
    for (const column of this.sizes) {
      this.column = column;
      const cell = cells[column.index];
      const text = column.key.endsWith("tres") ? resourceCount(cell, this.unit === "nodes" ? "node" : "cpu") : cell;
      const size = readCount(text, column, this.spelling);
      if (size > 0) return size;
    }
    return NaN;
  }

  /** The job of a row, or why it holds none. */
  private entryOf(cells: Cells, line: number): LogRow | string {
    const { roles, isSacct } = this.header;
    const status = isSacct ? slurmState(this.text(cells, "status")) : this.text(cells, "status");
    const reason = unfinished(status);
    if (reason) return reason;
    const submitted = this.value(cells, "submit", readInstant);
    const eligible = this.value(cells, "eligible", readInstant);
    const start = this.value(cells, "start", readInstant);
    const end = this.value(cells, "end", readInstant);
    const logged = this.value(cells, "runtime", this.readSpan);
    const hasNoStart = roles.start.length > 0 && Number.isNaN(start);
    if ((hasNoStart && !(logged > 0)) || cells[this.nodeList]?.startsWith("None assi")) return "never ran";
    if (isSacct && status === "" && roles.end.length > 0 && Number.isNaN(end)) return "still running";
    // Until a job is eligible it is held, or waits for another job, and no policy could start it.
    const submit = eligible >= 0 && !(eligible < submitted) && !(eligible > start) ? eligible : submitted;
    this.units.see(logged, end - start, line);
    return {
      id: this.text(cells, "id"),
      submit,
      runtime: Number.isNaN(logged) ? end - start : logged,
      size: this.sizeOf(cells),
      estimate: this.value(cells, "estimate", this.readSpan),
      wait: Number.isNaN(start) ? this.value(cells, "wait", this.readSpan) : start - submit,
      user: this.text(cells, "user"),
      queue: this.text(cells, "queue"),
      partition: this.text(cells, "partition"),
      status,
      others: this.others.map((i) => cells[i]),
    };
  }
}
