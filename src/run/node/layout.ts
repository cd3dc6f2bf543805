// The names in a result folder.

export const MANIFEST = "parsched.json";
export const RESULTS = "results.json";
/** What else a run writes or removes. A folder that has one of these and no manifest is someone else's. */
export const OWN_NAMES = [RESULTS, "results.csv", "report.html", "cells", "work", "slurm", "schedules"];
