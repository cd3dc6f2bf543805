// Slurm's completion log (jobcomp/filetxt): a line of Key=value pairs for each job that ends.
import type { Bytes } from "../../base/bytes.js";
import { InputError } from "../../base/errors.js";
import type { Log, LogSource } from "../log.js";
import { headerOf } from "../tables/header.js";
import { TableReader } from "../tables/table.js";
import { BROKEN, forEachRecord } from "./records.js";

const TITLES =
  "JobId UserId Name JobState Partition TimeLimit StartTime EndTime NodeList NodeCnt ProcCnt Account QOS Cluster SubmitTime EligibleTime ExitCode".split(
    " ",
  );
/** grep puts the name of a file before each record. */
const RECORD = /^(?:\S*:)?\s*(JobId=.*)/s;
/** A name or a folder may hold anything, even what looks like a pair, so each runs to the last key that can follow it. */
const FREE_TEXTS = [/ Name=(.*)(?= JobState=\S* Partition=)/s, / WorkDir=(.*)(?= ReservationName=)/s];

function pairsOf(record: string): Map<string, string> {
  const pairs = new Map([["Name", FREE_TEXTS[0].exec(record)?.[1].trim() ?? ""]]);
  const rest = FREE_TEXTS.reduce((text, pattern) => text.replace(pattern, ""), record);
  for (const pair of rest.split(/\s+(?=[A-Z]\w*=)/)) {
    const key = pair.slice(0, pair.indexOf("="));
    if (!pairs.has(key)) pairs.set(key, pair.slice(key.length + 1));
  }
  return pairs;
}

export async function readJobcomp(bytes: Bytes, source: LogSource): Promise<Log> {
  const { name, decode, count } = source;
  const settings = { name, decode, count };
  const table = new TableReader(headerOf(TITLES, settings), settings, 1, undefined, "jobcomp");
  let hasSubmits = false;
  let hasExitCodes = false;
  const take = (text: string, line: number): string | undefined => {
    const record = RECORD.exec(text)?.[1];
    if (!record) return "no record";
    const pairs = pairsOf(record);
    if (!pairs.has("ProcCnt") || (hasExitCodes && !pairs.has("ExitCode"))) return BROKEN;
    hasExitCodes ||= pairs.has("ExitCode");
    if (!pairs.has("SubmitTime")) return "no submit time";
    hasSubmits = true;
    pairs.set("UserId", pairs.get("UserId")?.replace(/(?<=.)\(\d+\)$/, "") ?? "");
    if (pairs.has("ArrayTaskId")) pairs.set("JobId", `${pairs.get("ArrayJobId")}_${pairs.get("ArrayTaskId")}`);
    // A run that ends by being requeued may be logged in the state that the job goes back to.
    if (pairs.get("JobState") === "PENDING") pairs.set("JobState", "REQUEUED");
    table.add(
      TITLES.map((title) => pairs.get(title) ?? ""),
      line,
    );
    return undefined;
  };
  await forEachRecord(bytes, source, take, (reason, line) => table.drop(reason, line));
  if (!hasSubmits && table.builder.dropped.counts["no submit time"])
    throw new InputError(
      `${name}: this completion log has no SubmitTime, which old versions of Slurm leave out, so it cannot be replayed. Export the jobs with sacct.`,
    );
  // Its columns are fixed, so there is no choice of them to show or to change.
  return { ...table.finish(), titles: undefined };
}
