// From the cells of one row to a job.
import { isUnixTime, isZeroTime, type JobNumbers, type LogRow, queuedAt, suspension } from "../builder.js";
import { MISSING } from "../columns.js";
import type { Log, LogSource } from "../log.js";
import { type CellReader, readCount, readInstant, readSlurmInstant, readSlurmSpan, readSpan } from "./cells.js";
import { type Column, type Header, INSTANTS, type Role, SPANS } from "./header.js";
import { isResourceList, namesNoNode, resourceCount, slurmState, unfinished } from "./slurm.js";
import { Doubt, type Spelling } from "./spelling.js";
import { UnitCheck } from "./units.js";

export type Cells = readonly string[];

/** What a row says of when its job ran. A missing time is NaN. */
export type Times = Record<(typeof INSTANTS)[number] | "runtime" | "suspended", number>;

/** Slurm's two largest counts of minutes mean that there is no limit. */
const NO_LIMIT = 0xfffffffe * 60;
/** Columns that a schedule shows under their own titles, though they are read too. */
const ALSO_SHOWN = ["cluster", "suspended", "eligibleWait"];

export class RowReader {
  readonly unit: Log["unit"];
  /** The columns of sizes. The first that holds one counts. */
  readonly sizes: readonly Column[];
  /** The title of the column that is read for each purpose. */
  readonly titles: Record<string, string>;
  readonly others: readonly number[];
  readonly nodeList: number;
  readonly units: UnitCheck;
  readonly readInstant: CellReader;
  readonly readSpan: CellReader;
  /** The column that is being read, for a message. */
  column?: Column;
  private readonly hasStart: boolean;
  /** Whether a job with no end is still running, unless its status says otherwise. */
  private readonly needsEnd: boolean;

  constructor(
    private readonly header: Header,
    source: LogSource,
    readonly spelling: Spelling,
  ) {
    const { roles, isSlurm, titles, keys } = header;
    const { size, nodes: nodeCounts, gpus, ...rest } = roles;
    const nodes = [...nodeCounts, ...size.filter(({ key }) => isResourceList(key))];
    this.unit = nodes.length > 0 && (size.length === 0 || source.count === "nodes") ? "nodes" : "processors";
    this.sizes = (this.unit === "nodes" ? nodes : size.length > 0 ? size : gpus).slice(0, isSlurm ? undefined : 1);
    const chosen = Object.entries({ ...rest, size: this.sizes }).filter(([, columns]) => columns.length > 0);
    const used = chosen.flatMap(([role, [column]]) => (ALSO_SHOWN.includes(role) ? [] : [column.index]));
    this.titles = Object.fromEntries(chosen.map(([role, [column]]) => [role, column.title]));
    this.others = [...titles.keys()].filter((i) => titles[i] !== "" && !used.includes(i));
    this.nodeList = keys.indexOf("nodelist");
    this.units = new UnitCheck(header, source);
    this.readInstant = isSlurm ? readSlurmInstant : readInstant;
    this.readSpan = header.isSacct ? readSlurmSpan : readSpan;
    this.hasStart = roles.start.length > 0;
    this.needsEnd = isSlurm && roles.end.length > 0;
  }

  /** The job of a row, or why it holds none. */
  read(cells: Cells, line: number): LogRow | string {
    const status = this.statusIn(this.cell(cells, "status"));
    const early = unfinished(status) ?? (namesNoNode(cells[this.nodeList] ?? "") ? "never ran" : undefined);
    if (early) return early;
    const times = {
      submit: this.value(cells, "submit", this.readInstant),
      eligible: this.value(cells, "eligible", this.readInstant),
      start: this.value(cells, "start", this.readInstant),
      end: this.value(cells, "end", this.readInstant),
      runtime: this.value(cells, "runtime", this.readSpan),
      suspended: this.value(cells, "suspended", this.readSpan),
    };
    if (Number.isNaN(times.eligible)) times.eligible = times.start - this.value(cells, "eligibleWait", this.readSpan);
    const job: LogRow = { submit: NaN, runtime: NaN, size: NaN };
    const reason = this.setTimes(job, times, status !== "", line);
    if (reason) return reason;
    job.size = this.sizeOf(cells);
    job.estimate = this.limitOf(this.value(cells, "estimate", this.readSpan));
    if (Number.isNaN(times.start)) job.wait = this.value(cells, "wait", this.readSpan);
    for (const role of ["id", "user", "queue", "partition", "cluster"] as const)
      job[role] = this.nameIn(this.cell(cells, role));
    job.status = status;
    job.others = this.others.map((i) => cells[i]);
    return job;
  }

  /** Gives a job its submit, wait and runtime, or says why the row holds none. */
  setTimes(job: JobNumbers, times: Times, hasStatus: boolean, line: number): string | undefined {
    const { submit, eligible, runtime, suspended } = times;
    const isDated = isUnixTime(submit) || isUnixTime(eligible);
    const start = times.start === MISSING ? NaN : times.start;
    const end = isDated && isZeroTime(times.end) ? NaN : times.end;
    if (isDated ? isZeroTime(start) : start === 0 && submit > 0) return "never ran";
    if (this.hasStart && Number.isNaN(start) && !(runtime > 0)) return "never ran";
    if (this.needsEnd && !hasStatus && Number.isNaN(end)) return "still running";
    const span = end - start - Math.max(0, suspended || 0);
    this.units.see(runtime, span, line);
    job.submit = queuedAt(submit, eligible, start);
    job.wait = start - job.submit;
    job.runtime = Number.isNaN(runtime) ? span : runtime;
    job.suspended = suspended > 0 ? suspended : suspension(span, runtime);
    return undefined;
  }

  limitOf(estimate: number): number {
    return estimate >= NO_LIMIT && estimate <= NO_LIMIT + 60 ? NaN : estimate;
  }

  statusIn(cell: string): string {
    return this.header.isSlurm ? slurmState(this.nameIn(cell)) : this.nameIn(cell);
  }

  /** A spreadsheet's guard against formulas is taken off again. */
  nameIn(cell: string): string {
    return cell.startsWith("'") ? cell.replace(/^'(?='*[=+\-@])/, "") : cell;
  }

  sizeIn(cell: string, column: Column): number {
    const text = isResourceList(column.key) ? resourceCount(cell, this.unit === "nodes" ? "node" : "cpu") : cell;
    return readCount(text, column, this.spelling);
  }

  /** Reads a row only for what it shows of the table's spelling. */
  learnFrom(cells: Cells): void {
    const readers = [
      ...INSTANTS.map((role) => () => this.value(cells, role, this.readInstant)),
      ...SPANS.map((role) => () => this.value(cells, role, this.readSpan)),
      () => this.sizeOf(cells),
    ];
    for (const read of readers) {
      try {
        read();
      } catch (doubt) {
        // The row's turn will come, and the cell is reported then.
        if (!(doubt instanceof Doubt)) throw doubt;
      }
    }
  }

  private cell(cells: Cells, role: Role): string {
    const column = this.header.roles[role][0];
    return column ? cells[column.index] : "";
  }

  private value(cells: Cells, role: Role, read: CellReader): number {
    this.column = this.header.roles[role][0];
    return this.column ? read(cells[this.column.index], this.column, this.spelling) : NaN;
  }

  private sizeOf(cells: Cells): number {
    for (const column of this.sizes) {
      this.column = column;
      const size = this.sizeIn(cells[column.index], column);
      if (size > 0) return size;
    }
    return NaN;
  }
}
