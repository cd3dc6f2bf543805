// Stored results name their files relative to themselves, so that a study can be moved or published.
import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Report } from "../../results/result.js";
import { type PathChange, withFiles } from "../../scenario/named-files.js";

/** Turns a path that holds in the current folder into one that holds in another, on any system. */
export function relativeTo(folder: string): PathChange {
  // A bare "-" would be standard input.
  return (path) => relative(folder, path).split(sep).join("/").replace(/^-$/, "./-");
}

/** The full path of a file that results in this folder name. One that is not there stays as it is, since 0.1.0 stored a library's paths as they were given. */
export function foundFrom(folder: string): PathChange {
  return (path) => (existsSync(resolve(folder, path)) ? resolve(folder, path) : path);
}

export function reportWithFiles(report: Report, change: PathChange): Report {
  return {
    ...report,
    scenario: withFiles(report.scenario, change),
    results: report.results.map((result) => ({ ...result, point: withFiles(result.point, change) })),
  };
}
