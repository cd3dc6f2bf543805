// Stored results name their files relative to themselves, so that a study can be moved or published.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { realPlace } from "../../platform/node/draft.js";
import { atPath } from "../../platform/node/files.js";
import type { Report } from "../../results/result.js";
import { type PathChange, withFiles } from "../../scenario/named-files.js";

/** The names of one file: as it was given, and then with ever more of its symbolic links followed. */
function spellings(path: string): string[] {
  if (dirname(path) === path) return [path];
  const given = spellings(dirname(path)).map((folder) => join(folder, basename(path)));
  return existsSync(path) ? [...given, realPlace(path)] : given;
}

/**
 * Turns a path that holds in the current folder into one that holds in another, on any system.
 * ".." leads up from where a folder really lies. A link is followed only if that keeps the path nearer to the folder.
 */
export function relativeTo(folder: string): PathChange {
  const from = atPath(folder, () => realPlace(folder));
  const climb = (steps: readonly string[]): number => steps.lastIndexOf("..");
  const known = new Map<string, string>();
  return (path) => {
    const ways = (): string[][] => spellings(resolve(path)).map((each) => relative(from, each).split(sep));
    const way =
      known.get(path) ??
      ways()
        .sort((a, b) => climb(a) - climb(b))[0]
        .join("/");
    known.set(path, way);
    // A bare "-" would be standard input.
    return way === "-" ? "./-" : way;
  };
}

/**
 * The full path of a file that is named in a file of results, which may be a link to them or be reached through one.
 * One that is not there stays as it is, since 0.1.0 stored a library's paths as they were given.
 */
export function foundFrom(results: string): PathChange {
  const folders = [dirname(realPlace(results)), realPlace(dirname(results))];
  return (path) => folders.map((folder) => resolve(folder, path)).find(existsSync) ?? path;
}

export function reportWithFiles(report: Report, change: PathChange): Report {
  return {
    ...report,
    scenario: withFiles(report.scenario, change),
    results: report.results.map((result) => ({ ...result, point: withFiles(result.point, change) })),
  };
}
