// A schedule in the layouts that other tools read.
import type { Schedule } from "../results/schedule.js";
import { waitedFor } from "../results/waiting.js";
import { type Category, type Numbers, type PackedTexts, unpacked } from "../traces/columns.js";
import { CATEGORIES } from "../traces/log.js";
import { type SwfJob, swfClock, swfLines, swfNumbering } from "../traces/writers/swf.js";
import type { Row, Table } from "../traces/writers/table.js";
import { VERSION } from "../version.js";

type Column = readonly [title: string, cell: (job: number) => unknown];

/** A steady run may stop before all of its jobs have left. */
function* endedJobs({ end }: Schedule): Iterable<number> {
  for (let job = 0; job < end.length; job++) if (!Number.isNaN(end[job])) yield job;
}

function tableOf(schedule: Schedule, columns: readonly Column[]): Table {
  function* rows(): Iterable<Row> {
    for (const job of endedJobs(schedule)) yield columns.map(([, cell]) => cell(job));
  }
  return { titles: columns.map(([title]) => title), rows: rows() };
}

/** Each job's nodes, as in "0-3 8". */
function nodeRanges({ nodes, id }: Schedule): string[] {
  const ranges: string[] = new Array(id.length).fill("");
  for (const [i, job] of nodes.job.entries()) {
    const [first, count] = [nodes.first[i], nodes.count[i]];
    ranges[job] += `${ranges[job] ? " " : ""}${count === 1 ? first : `${first}-${first + count - 1}`}`;
  }
  return ranges;
}

/** The log's own columns. One whose title is taken, in any letter case, gets the prefix "log_". */
function loggedColumns({ source }: Schedule, taken: readonly string[]): Column[] {
  if (!source) return [];
  const { log, row } = source;
  const all: (readonly [string, Numbers | Category | PackedTexts | undefined])[] = [
    ...CATEGORIES.map((name) => [name, log[name]] as const),
    ["recordedWait", log.wait],
    ...log.others,
  ];
  const titles = new Set(taken.map((title) => title.toLowerCase()));
  return all.flatMap(([own, column]): Column[] => {
    if (!column) return [];
    let title = own;
    while (titles.has(title.toLowerCase())) title = `log_${title}`;
    titles.add(title.toLowerCase());
    if ("codes" in column) return [[title, (job) => column.names[column.codes[row[job]]]]];
    if ("parts" in column) {
      const texts = unpacked(column);
      return [[title, (job) => texts[row[job]]]];
    }
    return [[title, (job) => (column[row[job]] < 0 ? undefined : column[row[job]])]];
  });
}

export function scheduleTable(schedule: Schedule, cell?: number): Table {
  const { id, submit, start, startedAfter, waitForProcessors, program } = schedule;
  const { reason, ...ofCentre } = schedule.centre ?? {};
  const names = [
    "id",
    "submit",
    "start",
    "end",
    "processors",
    "size",
    "runtime",
    "estimate",
    "backfilled",
    "killed",
  ] as const;
  const ranges = schedule.nodes.job.length > 0 ? nodeRanges(schedule) : undefined;
  const columns: Column[] = [
    ...(cell === undefined ? [] : [["cell", () => cell] as const]),
    ...names.map((name): Column => [name, (job) => schedule[name][job]]),
    ["wait", (job) => start[job] - submit[job]],
    ["waitedFor", (job) => reason?.[job] ?? waitedFor(schedule, job)],
    ["waitForProcessors", (job) => waitForProcessors[job]],
    ...(reason ? [] : [["startedAfter", (job: number) => id[startedAfter[job]]] as const]),
    ...Object.entries<ArrayLike<unknown>>(ofCentre).map(([title, cells]): Column => [title, (job) => cells[job]]),
    ...(ranges ? [["nodes", (job: number) => ranges[job]] as const] : []),
    ...(program ? [["program", (job: number) => program[job]] as const] : []),
  ];
  return tableOf(schedule, [...columns, ...loggedColumns(schedule, [...columns.map(([title]) => title), "nodes"])]);
}

/** Batsim's table of jobs, which evalys plots. The schedule must have been recorded with nodes. */
export function batsimTable(schedule: Schedule): Table {
  const { id, submit, start, end, killed } = schedule;
  const ranges = nodeRanges(schedule);
  return tableOf(schedule, [
    ["job_id", (job) => id[job]],
    ["workload_name", () => schedule.source?.log.name ?? "model"],
    ["submission_time", (job) => submit[job]],
    ["requested_number_of_resources", (job) => schedule.size[job]],
    ["requested_time", (job) => schedule.estimate[job]],
    ["success", (job) => 1 - killed[job]],
    ["final_state", (job) => (killed[job] ? "COMPLETED_WALLTIME_REACHED" : "COMPLETED_SUCCESSFULLY")],
    ["starting_time", (job) => start[job]],
    ["execution_time", (job) => end[job] - start[job]],
    ["finish_time", (job) => end[job]],
    ["waiting_time", (job) => start[job] - submit[job]],
    ["turnaround_time", (job) => end[job] - submit[job]],
    ["stretch", (job) => (end[job] - submit[job]) / (end[job] - start[job])],
    ["allocated_resources", (job) => ranges[job]],
    ["consumed_energy", () => -1],
  ]);
}

export function scheduleSwf(schedule: Schedule): Iterable<string> {
  const { source, submit, start, end, runtime, processors, size } = schedule;
  const numbering = source && swfNumbering(source.log);
  // Shaking may move the first submit to before the log's own.
  const { shift, epoch } = source
    ? swfClock(source.log, submit[0])
    : schedule.centre
      ? { shift: submit[0], epoch: submit[0] }
      : { shift: 0, epoch: undefined };
  function* all(): Iterable<SwfJob> {
    for (const job of endedJobs(schedule)) {
      const line =
        source && numbering
          ? numbering.of(source.row[job], job)
          : { id: schedule.centre ? job + 1 : Number(schedule.id[job]), status: 1 };
      // The clock may be too coarse to show a short job's runtime as a difference.
      const ranWhole = start[job] + runtime[job] === end[job];
      yield Object.assign(line, {
        submit: submit[job] - shift,
        wait: start[job] - submit[job],
        runtime: ranWhole ? runtime[job] : end[job] - start[job],
        allocated: Math.ceil(processors[job]),
        size: size[job],
        estimate: schedule.estimate[job],
        ...(schedule.killed[job] === 1 && { status: 0 }),
      });
    }
  }
  const facts = {
    jobs: end.filter((time) => !Number.isNaN(time)).length,
    processors: schedule.machine.processors,
    epoch,
    labels: numbering?.labels,
    notes: [`Simulated by parsched ${VERSION} under ${schedule.policy}.`],
  };
  return swfLines(facts, all());
}
