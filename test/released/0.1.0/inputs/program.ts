// A program written against the types of the release. It must go on compiling.
import {
  ACTIVITIES, catalog, definePolicy, type Group, InputError, type Inspected, type Inspection, type InspectOptions, inspect,
  intervalOfBatches, type JobList, type LogInput, type Metric, type MetricName, type Metrics, openResults, type PolicyJob,
  type PolicySpec, type PolicyView, type PriorityPolicy, type Profile, type Progress, type Report, type Result, type RunOptions,
  resultsCsv, resultsXlsx, run, type Scenario, type Schedule, type ScheduleRequest, type SchedulingPolicy, type StartedJob,
  schedule, scheduleCsv, type Timeline, type TimelineRequest, timeline, type UserPolicy, waitedFor,
} from "parsched";
import {
  type Figure, type FigureRun, type Finding, judge, logsOf, type Paper, papers, type ReproduceOptions, type Reproduction,
  reproduce, type Sensitivity, type Step, type Verdict, viewsOf,
} from "parsched/studies";

export type Named = [Group, Inspected, InspectOptions, JobList<StartedJob>, LogInput, Metric, Metrics, PolicyJob, PolicyView,
  PriorityPolicy, Profile, ScheduleRequest, SchedulingPolicy, TimelineRequest, Figure, FigureRun, Finding, Sensitivity, Step, Verdict];

const model: string = "lublin99";
const mine: UserPolicy = definePolicy({ base: "easy", priority: (job) => -job.estimate });
const policies: PolicySpec[] = ["easy", { name: "asp", max: 20, label: "ASP20" }, mine];
const scenario: Scenario = { workload: { model, anything: 1 }, policies, run: { jobs: "1e4" }, sweep: { "workload.load": [0.5] } };
const options: RunOptions = {
  workers: 1, out: "out", slurm: { sbatch: ["--time=30"], detach: true, onNote: (text: string) => text }, files: { a: "" },
  signal: new AbortController().signal, onProgress: (progress: Progress) => progress.report().warnings.join(),
};
const report: Report = await run(scenario, options);
const [first]: Result[] = openResults("out").results;
const texts: (string | undefined)[] = [...report.warnings, first.reason, resultsCsv(report)];
const metric: MetricName = "wait";
const interval: [number, number] = intervalOfBatches(first.metrics[metric]?.batches ?? [], true);
const book: Blob = await resultsXlsx(report);
const jobs: Schedule = await schedule(scenario, { cell: 0, stretches: true, nodes: true });
texts.push(waitedFor(jobs, 0), ...scheduleCsv(jobs, 0), jobs.source?.log.name, ...(jobs.source?.log.warnings ?? []));
const spans: Timeline = await timeline(scenario, { from: 0, until: "1s", maxSpans: 10 });
texts.push(ACTIVITIES[spans.spans.activity[0]]);
const inspection: Inspection = await inspect("log.swf", { processors: 4, by: "week" });
texts.push(...inspection.warnings, new InputError("bad", ["run"]).message);
for (const entry of catalog.policies) texts.push(entry.name, entry.family, entry.settings[entry.name]?.description);
texts.push(catalog.models.find(({ name }) => name === model)?.summary, catalog.distributions[model]?.description);
const paper: Paper = papers[0];
const how: ReproduceOptions = { run: (each) => run(each), inspect, quick: true, findLog: (name) => name, atOnce: 1 };
const done: Reproduction = await reproduce(paper, how);
export const all = [texts, interval, book, done, judge, logsOf(paper), viewsOf(paper.figures[0])];
