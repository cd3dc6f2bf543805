// The logs that have a record for each job and no header.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { idsOf } from "../../src/traces/ids.js";
import { jobsOf, namesOf, read } from "./support.js";

const sample = (path) => readFileSync(join(import.meta.dirname, "cases", path), "utf8");
const T = 1768291200;

describe.each([
  ["lsf/lsb.acct", "lsf"],
  ["grid-engine/accounting", "grid-engine"],
  ["slurm-jobcomp/jobcomp.log", "jobcomp"],
  ["pbs-slots/20260113", "pbs"],
])("%s", (path, format) => {
  const text = sample(path);

  test.each(
    Object.entries({
      "the names that grep adds": text.replace(/^(?=[^#\n])/gm, "old/log.1:12:"),
      "a title and CRLF": `January\n${text}`.replaceAll("\n", "\r\n"),
      "itself joined to it": text + text,
    }),
  )("with %s", async (_, content) => {
    const [log, clean] = [await read(content), await read(text)];
    expect([log.format, log.length, jobsOf(log), namesOf(log.user)]).toEqual([
      format,
      2,
      jobsOf(clean),
      ["ilse", "joss"],
    ]);
  });

  test("a record that ends early is counted, and is refused at the end", async () => {
    const cut = text.split("\n").at(-2).slice(0, 90);
    expect((await read(`${text}${cut}\n${text}`)).dropped.counts["broken line"]).toBe(1);
    await expect(read(text + cut)).rejects.toThrow("cut off");
  });
});

describe("LSF", () => {
  const [first, second] = sample("lsf/lsb.acct").split("\n");

  test("lists move the run limit, and hosts are the nodes", async () => {
    const record = second
      .replace('.102" 0 2', '.102" 2 "a" "b c" 2')
      .replace('"" "" 0 0 2400', '"" "" 2 1032 "0" 1033 "0" 2 "n2" 1 2 3 4 0 "n3" 1 2 3 4 1 7 "x" 2400')
      .replace('0 32 "" "" 0 2048', '0 32 "" "" 7 2048')
      .replace(`${T + 9} 0 0`, `${T + 9} ${T + 19} 0`);
    const log = await read(`"JOB_NEW" "10.1" 5 x\n${record}\n${first}`, { count: "nodes" });
    expect(jobsOf(log)).toEqual([
      [T + 19, 1200, 2, 2400],
      [T, 600, 1, 1200],
    ]);
    expect([idsOf(log), log.dropped.counts]).toEqual([["102[7]", "101"], { "not a job's end": 1 }]);
  });

  test("a record with no run limit has no estimate", async () => {
    const records = [first.replace(" 1200 0", " -1 0"), second.slice(0, second.indexOf(" 0 0 2400"))];
    expect(Array.from((await read(records.join("\n"))).estimate)).toEqual([-1, -1]);
    await expect(read(first.replace(`${T + 60} "ilse"`, 'soon "ilse"'))).rejects.toThrow(/log:1: field 11 .*"soon"/);
  });
});

test("Grid Engine: milliseconds, tasks of arrays and of parallel jobs, and a limit with colons", async () => {
  const job = sample("grid-engine/accounting").split("\n")[2];
  const records = [
    `${job.replace(/(17682\d{5}):/g, "$1500:").replace(":600:", ":600.250:")}:NONE:0:qsub -x`,
    job.replace("smp:8:0", "smp:8:3").replace("h_rt=1200", "h_rt=1:00:00").replace(":0:0:600", ":0:137:600"),
    job.replace(`${T}`, "0").replace("0:NONE:1048576", "0:1.n1:1048576"),
    job.replace(":101:", ":9:").replace("h_rt=1200", "h_rt=INFINITY"),
  ];
  const log = await read(records.join("\n"));
  expect(jobsOf(log)).toEqual([
    [T + 0.5, 600.25, 8, 1200],
    [T, 600, 8, 3600],
    [T, 600, 8, -1],
  ]);
  expect([idsOf(log), Array.from(log.wait)]).toEqual([
    ["101", "101.3", "9"],
    [60, 60, 60],
  ]);
  expect([namesOf(log.status)[1], log.dropped.counts]).toEqual(["FAILED", { "job step": 1 }]);
  await expect(read(job, { count: "nodes" })).rejects.toThrow("processorsPerNode");
});

test("Slurm's completion log: free text moves nothing, and an old one is refused", async () => {
  const [job] = sample("slurm-jobcomp/jobcomp.log").split("\n");
  const odd = job
    .replace("Name=run", "Name=a ProcCnt=99 JobState=X")
    .replace("/home/ilse", "/my files SubmitTime=1")
    .replace("TimeLimit=20", "TimeLimit=UNLIMITED")
    .replace(" Derived", " ArrayJobId=1 ArrayTaskId=4 Derived");
  const log = await read(odd);
  expect([jobsOf(log), idsOf(log), namesOf(log.status)]).toEqual([[[T, 600, 8, -1]], ["1_4"], ["COMPLETED"]]);
  await expect(read(job.slice(0, job.indexOf("ReservationName")))).rejects.toThrow("no SubmitTime");
});

test.each([
  ["Resource_List.mppwidth=50 Resource_List.mppnppn=24 Resource_List.ncpus=1 exec_host=mom/1", 50, 3],
  ["Resource_List.nodes=2 exec_host=a/0-27+b/0-27", 56, 2],
  ["Resource_List.nodes=2 Resource_List.ncpus=1 total_execution_slots=56 unique_node_count=2", 56, 2],
  ["Resource_List.ncpus=8 exec_host=a/0", 8, 1],
  ["Resource_List.nodes=2:ppn=4 exec_host=a/0-27+b/0-27", 8, 2],
])("PBS: %s", async (size, processors, nodes) => {
  const line = `03/02/2026 08:30:40;E;1.a;etime=100 start=130 ${size} end=200 resources_used.walltime=-00:00:05\n`;
  expect(jobsOf(await read(line))).toEqual([[100, 70, processors, -1]]);
  expect((await read(line, { count: "nodes" })).size[0]).toBe(nodes);
});

test("qstat's JSON", async () => {
  const job = {
    Job_Owner: "ilse@login1",
    job_state: "F",
    queue: "main",
    ctime: "Tue Jan  6 07:00:00 2026",
    etime: "Tue Jan 13 08:00:00 2026",
    stime: "Tue Jan 13 08:01:00 2026",
    obittime: "Tue Jan 13 08:11:00 2026",
    Resource_List: { ncpus: 8, nodect: 2, select: "2:ncpus=4", walltime: "02:00:00" },
    Exit_status: 0,
  };
  const Jobs = {
    "1.a": job,
    "2[].a": job,
    "2[1].a": { ...job, job_state: "X", resources_used: { walltime: "00:05:00" }, Exit_status: 271 },
    "3.a": { ...job, job_state: "R" },
    "4.a": { ...job, stime: undefined },
  };
  const log = await read(JSON.stringify({ pbs_version: "23.06", Jobs }, null, 4));
  expect(jobsOf(log)).toEqual([
    [T, 600, 8, 7200],
    [T, 300, 8, 7200],
  ]);
  expect([namesOf(log.user)[0], namesOf(log.status)]).toEqual(["ilse", ["COMPLETED", "FAILED"]]);
  expect(log.dropped.lines).toEqual({ "parent of an array": [2], "still running": [4], "never ran": [5] });
  await expect(read(JSON.stringify({ Jobs: { 1: { ...job, stime: "noon" } } }))).rejects.toThrow(
    'job 1: stime is "noon"',
  );
  await expect(read('{"timestamp": 1, "pbs_version": "23.06"}')).rejects.toThrow("no jobs");
});
