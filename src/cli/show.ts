import { didYouMean, InputError, listOf, quote } from "../base/errors.js";
import { openResults } from "../run/node/folder.js";
import { checkFormat, type Format, printReport } from "./output.js";

export async function showCommand(
  path: string,
  { format, metric }: { format: Format; metric?: string },
): Promise<void> {
  checkFormat(format);
  const report = openResults(path);
  const names = [...new Set(report.results.flatMap((result) => Object.keys(result.metrics)))];
  if (metric !== undefined && !names.includes(metric)) {
    const remedy = didYouMean(metric, names) || ` They have ${listOf(names, "and")}.`;
    throw new InputError(`--metric: these results have no ${quote(metric)}.${remedy}`);
  }
  // Other formats hold every metric, and must keep the scenario as it was run.
  if (metric !== undefined && format === "table") report.scenario.run = { ...report.scenario.run, metric };
  await printReport(report, format);
}
