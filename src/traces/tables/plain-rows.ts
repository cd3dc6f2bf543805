// A centre's year is ten million rows of sacct. Nearly all are whole lines of ASCII, and those are read here straight
// from the bytes. Any other line goes to the layout, and so does one with a cell in doubt.
import { limits } from "../../base/limits.js";
import type { JobNumbers } from "../builder.js";
import { takeLines } from "../lines.js";
import { type LogSource, NAMED } from "../log.js";
import { CellCache, clockSpan, endOfCell, IsoTimes, wholeNumber } from "./ascii-cells.js";
import { inSeconds } from "./durations.js";
import { type Column, INSTANTS } from "./header.js";
import type { Layout } from "./layouts.js";
import type { Times } from "./rows.js";
import { isResourceList, namesNoNode, unfinished } from "./slurm.js";
import { Doubt } from "./spelling.js";
import type { TableReader } from "./table.js";

const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const HASH = 35;
const PLUS = 43;
const POINT = 46;
const ZERO = 48;
/** The value of a cell that cannot be read here. */
const IN_DOUBT = -Infinity;

function unlessInDoubt(read: () => number): number {
  try {
    return read();
  } catch (doubt) {
    if (doubt instanceof Doubt) return IN_DOUBT;
    throw doubt;
  }
}

/** A column of numbers. Its usual spellings are read directly, and any other once, by the table's own reader. */
class NumberCells {
  private readonly index: number;
  private readonly unit?: number;
  private readonly cache: CellCache;
  private readonly dates: IsoTimes;

  constructor(
    private readonly kind: "instant" | "span" | "count" | "list",
    column: Column,
    read: (text: string) => number,
  ) {
    this.index = column.index;
    this.unit = column.unit;
    this.cache = new CellCache((text) => unlessInDoubt(() => read(text)));
    this.dates = new IsoTimes(new CellCache((date) => unlessInDoubt(() => read(`${date}T00:00:00`))));
  }

  read(text: DataView, starts: Int32Array, ends: Int32Array): number {
    const from = starts[this.index];
    const to = ends[this.index];
    let value = NaN;
    if (this.kind === "instant" && to - from === 19) value = this.dates.read(text, from, to);
    else if (this.kind === "span" && to - from >= 8) value = clockSpan(text, from, to);
    else if (this.kind !== "list") value = inSeconds(wholeNumber(text, from, to), this.unit);
    return value >= 0 ? value : this.cache.get(text, from, to);
  }
}

interface Status {
  text: string;
  /** Its code in the log, once a job has it. */
  code: number;
  /** Why a job that has it cannot be replayed. */
  reason?: string;
}

export class PlainRows {
  /** A copy of the current block, with room to spare after it. */
  private readonly bytes = new Uint8Array(limits.traceLineBytes + 16);
  private readonly text = new DataView(this.bytes.buffer);
  /** Where each cell of the current line begins and ends. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly instants: (NumberCells | undefined)[];
  private readonly spans: (NumberCells | undefined)[];
  private readonly sizes: NumberCells[];
  /** Each gives the code of a name, but that of statuses gives a place in `statuses`. */
  private readonly names: ({ index: number; cache: CellCache } | undefined)[];
  private readonly statuses: Status[] = [];
  private readonly noNode = new CellCache((list) => Number(namesNoNode(list)));
  private readonly suffixes = new CellCache((text) => this.table.builder.ids.suffixes.codeOf(text));
  private readonly id: number;
  private readonly times: Times = { submit: NaN, eligible: NaN, start: NaN, end: NaN, runtime: NaN, suspended: NaN };
  private readonly job: JobNumbers = { submit: NaN, runtime: NaN, size: NaN, estimate: NaN, wait: NaN, suspended: NaN };

  /** `cut` is the separator, or the rule of dashes. Undefined if the table has more to it than sacct's own columns. */
  static of(table: TableReader, layout: Layout, source: LogSource, cut: string): PlainRows | undefined {
    const { roles, isSacct } = table.header;
    const columns = cut.includes("- -") ? Array.from(cut.matchAll(/-+/g), ({ index }) => index) : undefined;
    const isPlain =
      isSacct &&
      (columns || /^[\t!-~]$/.test(cut)) &&
      table.steps.ids.includes(roles.id[0]?.index) &&
      roles.wait.length + roles.eligibleWait.length === 0 &&
      INSTANTS.every((role) => roles[role][0]?.unit === undefined);
    return isPlain ? new PlainRows(table, layout, source, cut.charCodeAt(0), columns) : undefined;
  }

  private constructor(
    private readonly table: TableReader,
    private readonly layout: Layout,
    private readonly source: LogSource,
    private readonly separator: number,
    /** In fixed width, where each column begins. */
    private readonly columns?: readonly number[],
  ) {
    const { rows, header } = table;
    const { roles, titles } = header;
    this.starts = new Int32Array(titles.length);
    this.ends = new Int32Array(titles.length);
    this.id = roles.id[0].index;
    this.instants = INSTANTS.map((role) => roles[role][0]).map(
      (column) => column && new NumberCells("instant", column, (text) => rows.readInstant(text, column, rows.spelling)),
    );
    this.spans = [roles.runtime[0], roles.suspended[0], roles.estimate[0]].map(
      (column) => column && new NumberCells("span", column, (text) => rows.readSpan(text, column, rows.spelling)),
    );
    this.sizes = rows.sizes.map(
      (column) =>
        new NumberCells(isResourceList(column.key) ? "list" : "count", { ...column, unit: undefined }, (text) =>
          rows.sizeIn(text, column),
        ),
    );
    const newStatus = (cell: string): number => {
      const text = rows.statusIn(cell);
      return this.statuses.push({ text, code: -1, reason: unfinished(text) }) - 1;
    };
    this.names = NAMED.map((role, i) => {
      const cache = new CellCache(
        i === STATUS ? newStatus : (cell) => table.builder.names[i].codeOf(rows.nameIn(cell)),
      );
      return roles[role][0] && { index: roles[role][0].index, cache };
    });
  }

  /** Takes whole lines, and returns the number of the next. */
  read(block: Uint8Array, first: number): number {
    const { table, layout, bytes } = this;
    bytes.set(block);
    let line = first;
    let isReady = layout.isAtRowEnd() && !table.isInDoubt;
    for (let at = 0; at < block.length; line++) {
      let next = !isReady ? 0 : this.columns ? this.cutByWidth(bytes, at, this.columns) : this.cut(bytes, at);
      if (next === 0 || !this.take(bytes, at, line)) {
        next = bytes.indexOf(LF, at) + 1;
        takeLines(this.source.decode(bytes.subarray(at, next)), line, layout.add);
        isReady = layout.isAtRowEnd() && !table.isInDoubt;
      }
      at = next;
    }
    return line;
  }

  /** Finds the cells of a line, and returns the start of the next, or 0 if the line is not plain. */
  private cut(bytes: Uint8Array, first: number): number {
    const { text, starts, ends, separator } = this;
    const last = starts.length - 1;
    let at = first;
    for (let column = 0; column <= last; column++, at++) {
      const opening = text.getUint8(at);
      if (opening === QUOTE || opening === SPACE) return 0;
      starts[column] = at;
      at = endOfCell(text, at, separator);
      ends[column] = at;
      if (bytes[at - 1] === SPACE || (text.getUint8(at) === separator ? column === last : column !== last)) return 0;
    }
    return afterLine(bytes, at - 1);
  }

  private cutByWidth(bytes: Uint8Array, first: number, columns: readonly number[]): number {
    const { starts, ends } = this;
    const end = endOfCell(this.text, first, LF);
    if (end - first <= columns[columns.length - 1]) return 0;
    for (let column = 0; column < starts.length; column++) {
      let from = column === 0 ? first : first + columns[column];
      let to = column === starts.length - 1 ? end : first + columns[column + 1];
      if (column > 0 && bytes[from - 1] !== SPACE) return 0;
      while (to > from && bytes[to - 1] === SPACE) to--;
      while (from < to && bytes[from] === SPACE) from++;
      starts[column] = from;
      ends[column] = to;
    }
    return afterLine(bytes, end);
  }

  /** Adds or drops the row that has been cut. False leaves it to the layout. */
  private take(bytes: Uint8Array, first: number, line: number): boolean {
    const { text, starts, ends, times, job, instants, spans, names, id } = this;
    const { rows, builder } = this.table;
    // A row that begins with its id is no comment, title or total.
    let suffixAt = starts[id];
    while (suffixAt < ends[id] && (bytes[suffixAt] - ZERO) >>> 0 <= 9) suffixAt++;
    const number = wholeNumber(text, starts[id], suffixAt);
    if (Number.isNaN(number) || bytes[starts[id]] === ZERO || bytes[first] === HASH) return false;
    const isStep = suffixAt < ends[id] && this.isStep(bytes);
    if (isStep === undefined) return false;
    const state = names[STATUS];
    const status =
      state && !isStep ? this.statuses[state.cache.get(text, starts[state.index], ends[state.index])] : undefined;
    let reason = isStep ? "job step" : status?.reason;
    const { nodeList } = rows;
    if (!reason && nodeList >= 0 && NO_NODE_BEGINS.includes(bytes[starts[nodeList]]))
      if (this.noNode.get(text, starts[nodeList], ends[nodeList])) reason = "never ran";
    if (!reason) {
      times.submit = instants[0] ? instants[0].read(text, starts, ends) : NaN;
      times.eligible = instants[1] ? instants[1].read(text, starts, ends) : NaN;
      times.start = instants[2] ? instants[2].read(text, starts, ends) : NaN;
      times.end = instants[3] ? instants[3].read(text, starts, ends) : NaN;
      times.runtime = spans[0] ? spans[0].read(text, starts, ends) : NaN;
      times.suspended = spans[1] ? spans[1].read(text, starts, ends) : NaN;
      const estimate = spans[2] ? spans[2].read(text, starts, ends) : NaN;
      let size = NaN;
      for (let i = 0; i < this.sizes.length && !(size > 0) && size !== IN_DOUBT; i++)
        size = this.sizes[i].read(text, starts, ends);
      if (hasDoubt(times) || estimate === IN_DOUBT || size === IN_DOUBT) return false;
      job.estimate = rows.limitOf(estimate);
      job.size = size > 0 ? size : NaN;
      reason = rows.setTimes(job, times, status !== undefined && status.text !== "", line);
    }
    if (reason) {
      builder.dropped.add(reason, line);
      return true;
    }
    builder.addNumbers(job, line);
    builder.ids.numbers.push(number);
    builder.ids.suffixes.push(suffixAt < ends[id] ? this.suffixes.get(text, suffixAt, ends[id]) : 0);
    if (status && status.code < 0) status.code = builder.names[STATUS].codeOf(status.text);
    for (let i = 0; i < names.length; i++) {
      const column = names[i];
      if (i === STATUS) builder.names[i].push(status ? status.code : 0);
      else builder.names[i].push(column ? column.cache.get(text, starts[column.index], ends[column.index]) : 0);
    }
    const { others } = rows;
    for (let i = 0; i < others.length; i++) builder.others[i].pushAscii(bytes, starts[others[i]], ends[others[i]]);
    return true;
  }

  /** For an id that is more than a number. Undefined unless the answer is plain to see. */
  private isStep(bytes: Uint8Array): boolean | undefined {
    const { starts, ends, id } = this;
    const { onlyOfJobs } = this.table.steps;
    let at = starts[id];
    while (at < ends[id] && bytes[at] !== POINT) at++;
    if (at === ends[id]) return bytes[at - 1] === PLUS ? undefined : false;
    for (let i = 0; i < onlyOfJobs.length; i++) if (starts[onlyOfJobs[i]] === ends[onlyOfJobs[i]]) return true;
    return onlyOfJobs.length === 0 || undefined;
  }
}

const STATUS = NAMED.indexOf("status");
/** The first letters of "None assigned" and "(null)". */
const NO_NODE_BEGINS = [78, 40];

function hasDoubt({ submit, eligible, start, end, runtime, suspended }: Times): boolean {
  return (
    submit === IN_DOUBT ||
    eligible === IN_DOUBT ||
    start === IN_DOUBT ||
    end === IN_DOUBT ||
    runtime === IN_DOUBT ||
    suspended === IN_DOUBT
  );
}

/** The start of the next line, or 0 if the line does not end here. */
function afterLine(bytes: Uint8Array, at: number): number {
  const end = bytes[at] === CR ? at + 1 : at;
  return bytes[end] === LF ? end + 1 : 0;
}
