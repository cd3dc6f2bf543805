import type { Report } from "../results/result.js";
import { resultRows } from "./rows.js";

/** A sheet of results, one of groups if there are any, and one with the warnings and the scenario. */
export async function resultsXlsx(report: Report): Promise<Blob> {
  const { workbookOf } = await import("../traces/writers/workbook.js");
  const groups = report.results.some((result) => result.groups) && resultRows(report, "groups");
  const notes = [
    ["parsched", report.parsched],
    ...report.warnings.map((warning) => ["warning", warning]),
    ...Object.entries(report.scenario).map(([key, value]) => [`scenario.${key}`, value]),
  ];
  return workbookOf({
    Results: resultRows(report, "cells"),
    ...(groups && { Groups: groups }),
    About: { titles: ["what", "value"], rows: notes },
  });
}
