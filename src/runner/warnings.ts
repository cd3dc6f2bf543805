import type { Cell } from "../scenario/cell.js";
import { withCommas } from "../scenario/limits.js";
import type { LogInput } from "../traces/prepare.js";

const NOTABLE_LOSS = 0.01;

function aboutLog({ policy }: Cell, { name, repaired, workLost, used }: LogInput): string[] {
  const warnings: string[] = [];
  if (repaired["no estimate"] && policy.entry.usesEstimates?.(policy.parameters)) {
    warnings.push(
      `${name}: ${withCommas(repaired["no estimate"])} of ${withCommas(used)} jobs have no estimate, so policies that plan by estimates are told their exact runtimes.`,
    );
  }
  if (workLost > NOTABLE_LOSS) {
    warnings.push(
      `${name}: killing jobs at their estimates loses ${(100 * workLost).toFixed(1)}% of the work. To raise the estimates instead, set workload.overrun=extend.`,
    );
  }
  return warnings;
}

function jobSet(input: LogInput | undefined): string {
  return JSON.stringify(input && [input.checksum, input.skipped]);
}

/** What a reader of the results should know, each said once. */
export function warningsOf(planned: readonly { cell: Cell; input?: LogInput }[]): string[] {
  const warnings = planned.flatMap(({ cell, input }) => (input ? aboutLog(cell, input) : []));
  for (const { cell, input } of planned) {
    const other = planned[cell.baseline ?? 0];
    const differ = jobSet(input) !== jobSet(other.input);
    if (differ && input && other.input && (cell.baseline !== undefined || input.checksum === other.input.checksum)) {
      warnings.push(
        `Cells that are compared used different jobs: ${withCommas(input.used)} of ${input.name} against ${withCommas(other.input.used)} of ${other.input.name}.`,
      );
    } else if (
      cell.baseline !== undefined &&
      (differ || cell.run.seed !== other.cell.run.seed || cell.run.jobs !== other.cell.run.jobs)
    ) {
      warnings.push("Cells that are compared used different jobs, since they differ in workload, seed or length.");
    }
  }
  return [...new Set(warnings)];
}
