// Runs the figures of a paper through the public `run`, and judges its claims.
import type { Report, Scenario } from "../public.js";
import { changed } from "./figures.js";
import { judge, resultsOf, type Trial } from "./judge.js";
import type { FigureRun, Paper, Reproduction } from "./types.js";

/** One of the runs that a paper needs. */
export interface Step {
  paper: string;
  /** Fit for a folder: the figure's id, or a path under "sensitivity/". */
  name: string;
  /** From 0, of `count`. */
  index: number;
  count: number;
}

export interface ReproduceOptions {
  /** Runs one scenario, as in `(scenario) => run(scenario)`. */
  run(scenario: Scenario, step: Step): Promise<Report>;
  quick?: boolean;
  /** The path of a log, given its usual file name. A figure whose log is not found is left out. */
  findLog?(name: string): string | undefined;
  /** Whether to start all runs at once, as suits a batch system. By default they go one by one. */
  together?: boolean;
}

const FACTORS = [0.1, 10];

function located(id: string, scenario: Scenario, { findLog }: ReproduceOptions): FigureRun {
  const log = scenario.workload.trace;
  if (log === undefined) return { id, scenario };
  const path = findLog?.(log);
  return path ? { id, scenario: changed(scenario, "workload.trace", () => path) } : { id, scenario, missingLog: log };
}

function trialsOf({ recalled, figures }: Paper, options: ReproduceOptions): Trial[] | undefined {
  return recalled?.flatMap((constant) =>
    FACTORS.map((factor) => ({
      constant: constant.name,
      factor,
      figures: figures
        .filter(({ id }) => constant.figures?.includes(id) ?? true)
        .map(({ id, quick, probe = quick }) => located(id, constant.scaled(probe, factor), options)),
    })),
  );
}

function folderOf({ constant, factor }: Trial): string {
  return `sensitivity/${constant.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-x${factor}`;
}

export async function reproduce(paper: Paper, options: ReproduceOptions): Promise<Reproduction> {
  const figures = paper.figures.map(({ id, scenario, quick }) =>
    located(id, options.quick ? quick : scenario, options),
  );
  const trials = trialsOf(paper, options);
  const steps = [
    ...figures.map((figure) => ({ figure, name: figure.id })),
    ...(trials ?? []).flatMap((trial) =>
      trial.figures.map((figure) => ({ figure, name: `${folderOf(trial)}/${figure.id}` })),
    ),
  ].filter(({ figure }) => !figure.missingLog);
  const take = async (index: number): Promise<void> => {
    const { figure, name } = steps[index];
    figure.report = await options.run(figure.scenario, { paper: paper.id, name, index, count: steps.length });
  };
  if (options.together) await Promise.all(steps.map((_, index) => take(index)));
  else for (const index of steps.keys()) await take(index);

  const tables = (paper.tables ?? []).map(({ id, title, rows }) => ({ id, title, rows: rows(resultsOf(figures)) }));
  return { paper, figures, tables, findings: judge(paper, figures, trials) };
}
