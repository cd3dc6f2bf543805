// An export of sacct, with what a centre's scheduler looks at. Jobs that never ran are kept, since they held up others.

import type { Bytes } from "../../base/bytes.js";
import { errorAt, listOf, quote } from "../../base/errors.js";
import type { ReadingValues } from "../../catalog/workload.js";
import { openPlain } from "../../traces/bytes.js";
import { type Category, CategoryColumn, NumberColumn, type Numbers } from "../../traces/columns.js";
import { checkJobCount, RowCounts } from "../../traces/log.js";
import { forEachRow } from "../../traces/readers/delimited.js";
import type { Header } from "../../traces/tables/header.js";
import type { RowSink } from "../../traces/tables/layouts.js";
import { namesNoNode, slurmState } from "../../traces/tables/slurm.js";
import { Spelling } from "../../traces/tables/spelling.js";
import { GPU, instantOf, parseTres, slurmSeconds } from "./config/formats.js";

/** Totals for a job. Memory is in MB. */
export interface Amounts {
  nodes: number;
  cpus: number;
  memory: number;
  gpus: number;
  gpuType?: string;
}

/** What many jobs have in common: who asked for what, and where. */
export interface JobKind {
  user: string;
  account: string;
  qos: string;
  /** Several, if the job names several and has not run. */
  partition: string;
  constraints: string;
  reservation: string;
  asked: Amounts;
  /** Absent if the jobs never ran. */
  given?: Amounts;
}

const NUMBERS = ["line", "kind", "submit", "eligible", "start", "end", "runtime", "limit"] as const;

/** A row for each run of a job. Times are Unix times, and -1 is unknown. */
export interface CentreLog extends Record<(typeof NUMBERS)[number], Numbers> {
  name: string;
  id: readonly string[];
  kinds: readonly JobKind[];
  state?: Category;
  nodeList?: Category;
  /** The columns that the export lacks, of those that a simulation would use. */
  absent: readonly string[];
  /** Whether its times were dates, which are local, and not Unix times. */
  hasDates: boolean;
  dropped: RowCounts;
}

/** Each column under its titles, of which the first is the one to export. */
const COLUMNS = {
  id: "JobID JobIDRaw",
  submit: "Submit",
  start: "Start",
  end: "End",
  limit: "TimelimitRaw Timelimit",
  partition: "Partition",
  cpus: "AllocTRES ReqTRES NCPUS AllocCPUS ReqCPUS",
  eligible: "Eligible",
  runtime: "ElapsedRaw Elapsed",
  state: "State",
  user: "User UID",
  account: "Account",
  qos: "QOS",
  asked: "ReqTRES",
  given: "AllocTRES",
  nodeList: "NodeList",
  constraints: "Constraints",
  reservation: "Reservation",
  cpuCount: "NCPUS AllocCPUS ReqCPUS",
  nodeCount: "NNodes AllocNodes ReqNodes",
  cluster: "Cluster",
} as const;
type Role = keyof typeof COLUMNS;
const NEEDED: readonly Role[] = ["id", "submit", "start", "end", "limit", "partition", "cpus"];
const WANTED: readonly Role[] = [
  "eligible",
  "state",
  "user",
  "account",
  "qos",
  "asked",
  "given",
  "nodeList",
  "constraints",
  "reservation",
];
const OF_KIND: readonly Role[] = [
  "user",
  "account",
  "qos",
  "partition",
  "constraints",
  "reservation",
  "asked",
  "given",
  "cpuCount",
  "nodeCount",
];
const NO_LIMIT = /^(unlimited|partition_limit|invalid|)$/i;

/** A slice of a string keeps the whole string alive, and joining makes a copy. */
const detached = (text: string): string => ` ${text}`.slice(1);

class LogReader implements RowSink {
  private readonly at = {} as Record<Role, number>;
  private readonly columns = Object.fromEntries(NUMBERS.map((name) => [name, new NumberColumn()])) as Record<
    (typeof NUMBERS)[number],
    NumberColumn
  >;
  private readonly ids: string[] = [];
  private readonly kinds: JobKind[] = [];
  private readonly kindIndices = new Map<string, number>();
  private readonly states = new CategoryColumn();
  private readonly nodeLists = new CategoryColumn();
  private readonly dropped = new RowCounts();
  private hasDates = false;
  private cluster?: string;

  constructor(
    readonly header: Header,
    headerLine: number,
    private readonly name: string,
    private readonly spelling: Spelling,
  ) {
    for (const [role, titles] of Object.entries(COLUMNS) as [Role, string][])
      this.at[role] =
        titles
          .split(" ")
          .map((title) => header.keys.indexOf(title.toLowerCase()))
          .find((index) => index >= 0) ?? -1;
    const missing = this.lacking(NEEDED);
    if (missing.length > 0)
      throw errorAt(
        name,
        headerLine,
        `policy slurm needs ${listOf(missing, "and")}, which the log lacks. Export it with sacct, as docs/centre.md shows.`,
      );
  }

  private lacking(roles: readonly Role[]): string[] {
    return roles.filter((role) => this.at[role] < 0).map((role) => COLUMNS[role].split(" ")[0]);
  }

  drop(reason: string, line: number): void {
    this.dropped.add(reason, line);
  }

  add(cells: string[], line: number): void {
    // The "or" of a constraint is sacct's separator too, and the cell that it pushes over the edge may be empty.
    const [at, surplus] = [this.at.constraints, cells.length - this.header.keys.length];
    if (surplus > 0 && cells[at] && cells[at + 1])
      cells.splice(
        at,
        surplus + 1,
        cells
          .slice(at, at + surplus + 1)
          .filter(Boolean)
          .join("|"),
      );
    // Constraints have no spaces, so what has one belongs to the next column of free text.
    if (cells[at]?.includes("|")) cells[at] = cells[at].replace(/\|[^|]*\s.*/s, "");
    const reason = cells.some(Boolean) && this.take(cells, line);
    if (reason) this.drop(reason, line);
  }

  /** Returns why the row is no job, if it is none. */
  private take(cells: readonly string[], line: number): string | undefined {
    const { at, columns } = this;
    const id = cells[at.id] ?? "";
    if (id === this.header.titles[at.id]) return "repeated header";
    if (cells[0].startsWith("#") || /^(sacct|slurm\w*): /.test(cells[0])) return "comment";
    if (cells.length < this.header.keys.length)
      throw errorAt(this.name, line, "the row ends early. Is the file cut off?");
    // A data frame writes 12 as 12.0, but a step has no partition.
    if (id.includes(".") && !(id.endsWith(".0") && cells[at.partition])) return "job step";
    this.cluster ??= cells[at.cluster];
    if (cells[at.cluster] !== this.cluster)
      throw errorAt(
        this.name,
        line,
        `the log covers the clusters ${quote(this.cluster)} and ${quote(cells[at.cluster])}. Export one, with sacct -M.`,
      );
    const [submit, end] = [this.instant(cells, "submit", line), this.instant(cells, "end", line)];
    if (submit < 0) return "no submit time";
    const nodeList = cells[at.nodeList] ?? "";
    const start = namesNoNode(nodeList) || cells[at.given] === "" ? -1 : this.instant(cells, "start", line);
    const runtime = at.runtime >= 0 ? this.span(cells, "runtime", 1, line) : end - start;
    if (start >= 0 && runtime < 0) return "no runtime";
    checkJobCount(this.ids.push(detached(id.replace(/\.0$/, ""))), this.name);
    columns.line.push(line);
    columns.kind.push(this.kindOf(cells, start >= 0, line));
    columns.submit.push(submit);
    columns.eligible.push(at.eligible >= 0 ? this.instant(cells, "eligible", line) : submit);
    columns.start.push(start);
    columns.end.push(end);
    columns.runtime.push(start < 0 ? -1 : runtime);
    columns.limit.push(this.span(cells, "limit", 60, line) || -1);
    this.states.push(this.states.codeOf(slurmState(cells[at.state] ?? "")));
    this.nodeLists.push(this.nodeLists.codeOf(start < 0 ? "" : nodeList));
    return undefined;
  }

  private refuse(cells: readonly string[], role: Role, line: number, expected: string): never {
    const index = this.at[role];
    throw errorAt(
      this.name,
      line,
      `column ${quote(this.header.titles[index])} holds ${quote(cells[index])}, which is no ${expected}. Export the log again, as docs/centre.md shows.`,
    );
  }

  private instant(cells: readonly string[], role: Role, line: number): number {
    const text = cells[this.at[role]];
    this.hasDates ||= text.includes(":");
    return instantOf(text, this.spelling) ?? this.refuse(cells, role, line, "time");
  }

  /** `unit` is that of a raw column. */
  private span(cells: readonly string[], role: Role, unit: number, line: number): number {
    const text = cells[this.at[role]];
    if (/^\d{1,10}(\.0)?$/.test(text)) return unit * Number(text);
    if (NO_LIMIT.test(text) || text.startsWith("-")) return -1;
    return slurmSeconds(text) ?? this.refuse(cells, role, line, "span of time");
  }

  private amounts(cells: readonly string[], role: Role, line: number): Amounts | undefined {
    const text = cells[this.at[role]];
    if (!text) return undefined;
    const tres = parseTres(text) ?? this.refuse(cells, role, line, "list of resources");
    const typed = [...tres].filter(([name]) => name.startsWith(`${GPU}:`));
    return {
      nodes: tres.get("node") || 1,
      cpus: tres.get("cpu") || 1,
      memory: tres.get("mem") ?? 0,
      gpus: tres.get(GPU) ?? typed.reduce((sum, [, count]) => sum + count, 0),
      gpuType: typed.length === 1 ? typed[0][0].slice(GPU.length + 1) : undefined,
    };
  }

  private counts(cells: readonly string[], line: number): Amounts {
    const [nodes, cpus] = (["nodeCount", "cpuCount"] as const).map(
      (role) => parseTres(`n=${cells[this.at[role]] || 1}`)?.get("n") ?? this.refuse(cells, role, line, "count"),
    );
    return { nodes: nodes || 1, cpus: cpus || 1, memory: 0, gpus: 0 };
  }

  private kindOf(cells: readonly string[], hasRun: boolean, line: number): number {
    let key = hasRun ? "ran" : "";
    for (const role of OF_KIND) key += `\n${cells[this.at[role]] ?? ""}`;
    const known = this.kindIndices.get(key);
    if (known !== undefined) return known;
    const own = detached(key);
    const [, user, account, qos, partition, constraints, reservation] = own.split("\n");
    const given = this.amounts(cells, "given", line);
    const asked = this.amounts(cells, "asked", line) ?? { ...(given ?? this.counts(cells, line)), gpuType: undefined };
    this.kinds.push({
      user: user || "unknown",
      account: account || "unknown",
      qos: qos.toLowerCase(),
      partition,
      constraints,
      reservation,
      asked,
      given: hasRun
        ? (given ??
          (this.at.cpuCount < 0
            ? asked
            : { ...asked, ...this.counts(cells, line), memory: asked.memory, gpus: asked.gpus }))
        : undefined,
    });
    this.kindIndices.set(own, this.kinds.length - 1);
    return this.kinds.length - 1;
  }

  finish(): CentreLog {
    const { name, ids: id, kinds, hasDates, dropped } = this;
    const columns = Object.fromEntries(NUMBERS.map((each) => [each, this.columns[each].finishFilled()]));
    const rest = { state: this.states.finish(), nodeList: this.nodeLists.finish(), absent: this.lacking(WANTED) };
    return { ...(columns as Pick<CentreLog, (typeof NUMBERS)[number]>), ...rest, name, id, kinds, hasDates, dropped };
  }
}

export async function readCentreLog(
  bytes: Bytes,
  name: string,
  { encoding, dateOrder }: Partial<ReadingValues>,
): Promise<CentreLog> {
  const file = await openPlain(bytes, name, encoding);
  if (file.head.length === 0)
    throw errorAt(name, undefined, "the file is empty, so it holds no jobs. Export it again.");
  const begin = (header: Header, line: number): LogReader =>
    new LogReader(header, line, name, new Spelling(undefined, dateOrder));
  const refusal = `${name}: policy slurm replays the table that sacct -P prints, and this is none. Export it as docs/centre.md shows.`;
  return (await forEachRow(file.bytes, { name, decode: file.decode }, begin, refusal)).finish();
}
