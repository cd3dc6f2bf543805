// Runs the figures of a paper through the public library, and judges its claims.
import { InputError, type Inspection, type Report, type Scenario } from "../public.js";
import { changed } from "./figures.js";
import { judge, type Perturbation, resultsOf } from "./judge.js";
import type { FigureRun, Paper, Reproduction } from "./types.js";

/** One of the runs that a paper needs. */
export interface Step {
  paper: string;
  /** The run's name, fit for a folder: the figure's id, or a path under "sensitivity/". */
  name: string;
  /** The run's place among the paper's `count` runs, from 0. */
  index: number;
  count: number;
}

export interface ReproduceOptions {
  /** Runs one scenario, as in `(scenario) => run(scenario)`. It may decline one by giving no report. */
  run(scenario: Scenario, step: Step): Promise<Report | undefined>;
  /** The library's `inspect`. Without it, the tables that describe workloads are unknown. */
  inspect?(scenario: Scenario): Promise<Inspection>;
  quick?: boolean;
  /** The path of a log, given its usual file name. A figure whose log is not found is left out. */
  findLog?(name: string): string | undefined;
  /** How many scenarios may be under way, which matters on a batch system. One by default. */
  atOnce?: number;
}

const FACTORS = [0.1, 10];

/** The usual file names of the logs that a paper reads. */
export function logsOf({ figures, surveys = [] }: Paper): string[] {
  return [...new Set([...figures, ...surveys].flatMap(({ scenario }) => scenario.workload.trace ?? []))];
}

function located(id: string, scenario: Scenario, { findLog }: ReproduceOptions): FigureRun {
  const log = scenario.workload.trace;
  if (log === undefined) return { id, scenario };
  const path = findLog?.(log);
  return path ? { id, scenario: changed(scenario, "workload.trace", () => path) } : { id, scenario, missingLog: log };
}

function trialsOf({ recalled, figures }: Paper, options: ReproduceOptions): Perturbation[] | undefined {
  return recalled?.flatMap((constant) =>
    FACTORS.map((factor) => ({
      constant: constant.name,
      factor,
      figures: figures
        .filter(({ id }) => constant.figures?.includes(id) ?? true)
        .map(({ id, quick, probe = quick, quickProbe = probe }) =>
          located(id, constant.scaled(options.quick ? quickProbe : probe, factor), options),
        ),
    })),
  );
}

function folderOf({ constant, factor }: Perturbation): string {
  return `sensitivity/${constant.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-x${factor}`;
}

async function runAll(
  paper: Paper,
  figures: FigureRun[],
  trials: Perturbation[],
  options: ReproduceOptions,
): Promise<void> {
  const steps = [
    ...figures.map((figure) => ({ figure, name: figure.id })),
    ...trials.flatMap((trial) => trial.figures.map((figure) => ({ figure, name: `${folderOf(trial)}/${figure.id}` }))),
  ].filter(({ figure }) => !figure.missingLog);
  // The workers share one generator, which a failure closes for them all.
  const queue = (function* () {
    yield* steps.entries();
  })();
  const work = async (): Promise<void> => {
    for (const [index, { figure, name }] of queue)
      figure.report = await options.run(figure.scenario, { paper: paper.id, name, index, count: steps.length });
  };
  await Promise.all(Array.from({ length: options.atOnce ?? 1 }, work));
}

export async function reproduce(paper: Paper, options: ReproduceOptions): Promise<Reproduction> {
  if (!paper?.figures || typeof options?.run !== "function")
    throw new InputError("reproduce takes one of papers, and { run }, a function that runs a scenario.");
  const surveys = (paper.surveys ?? []).map(({ id, scenario }) => located(id, scenario, options));
  for (const survey of surveys)
    if (!survey.missingLog) survey.profile = (await options.inspect?.(survey.scenario))?.profile;
  const figures = paper.figures.map(({ id, scenario, quick }) =>
    located(id, options.quick ? quick : scenario, options),
  );
  const trials = trialsOf(paper, options);
  await runAll(paper, figures, trials ?? [], options);

  const all = [...figures, ...surveys];
  const tables = (paper.tables ?? []).map(({ id, title, rows }) => ({ id, title, rows: rows(resultsOf(all)) }));
  return { paper, figures, tables, findings: judge(paper, all, trials) };
}
