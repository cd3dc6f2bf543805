import type { Report } from "../runner/result.js";
import { workbookOf } from "../traces/writers/table.js";
import { resultsTable } from "./rows.js";

/** A sheet of results, one of groups if there are any, and one with the warnings and the scenario. */
export function resultsXlsx(report: Report): Promise<Blob> {
  const groups = report.results.some((result) => result.groups) && resultsTable(report, "groups");
  const notes = [
    ["parsched", report.parsched],
    ...report.warnings.map((warning) => ["warning", warning]),
    ...Object.entries(report.scenario).map(([key, value]) => [`scenario.${key}`, value]),
  ];
  return workbookOf({
    Results: resultsTable(report, "cells"),
    ...(groups && { Groups: groups }),
    About: { titles: ["what", "value"], rows: notes },
  });
}
