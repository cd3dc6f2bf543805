import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { unpacked } from "../../src/traces/columns.js";
import { idsOf } from "../../src/traces/ids.js";
import { jobsOf, namesOf, read, swf } from "./support.js";

describe("SWF", () => {
  const text = `; MaxProcs: 400 (48 interactive, 352 batch)\n;MaxNodes: 50\n${swf([
    { submit: 0, runtime: 10, allocated: 4 },
    { submit: 2.5, runtime: 0.1, allocated: 4, size: 2, estimate: 3240000000 },
    { submit: 7, runtime: 9, allocated: 3, size: 0, estimate: 60, user: 70000 },
  ])}`;
  const jobs = [
    [0, 10, 4, -1],
    [2.5, 0.1, 2, 3240000000],
    [7, 9, 3, 60],
  ];

  test.each(
    Object.entries({
      plain: text,
      "CRLF and tabs": text.replaceAll("\n", "\r\n").replaceAll(" -1", "\t-1"),
      "CR alone": text.replaceAll("\n", "\r"),
      "blank lines and no last newline": text.replaceAll("\n", "\n \n").trimEnd(),
      "UTF-16": Buffer.from(`\ufeff${text}`, "utf16le"),
      "gzip of two members": Buffer.concat([gzipSync(text.slice(0, 90)), gzipSync(text.slice(90))]),
      "more columns": text.replaceAll("-1\n", "-1 {1,2} q_1d\n"),
    }),
  )("%s", async (_, content) => {
    for (const chunk of [1, 7, Infinity]) {
      const log = await read(content, {}, chunk);
      expect(jobsOf(log)).toEqual(jobs);
      expect([log.processors, namesOf(log.user)]).toEqual([400, ["", "", "70000"]]);
    }
  });

  test("gzip is read without Node's zlib, as in a browser", async () => {
    const spy = vi.spyOn(process, "getBuiltinModule").mockReturnValue(undefined);
    try {
      expect(jobsOf(await read(gzipSync(text)))).toEqual(jobs);
      await expect(read(gzipSync(text).subarray(0, 60))).rejects.toThrow("cut off");
    } finally {
      spy.mockRestore();
    }
  });

  test("a long log keeps its values and line numbers when a column widens late", async () => {
    const many = Array.from({ length: 20_000 }, (_, i) => ({ submit: i, runtime: i === 15_000 ? 0.5 : i, size: 1 }));
    many[19_000].estimate = 2 ** 32 + 5;
    const log = await read(`; a header\n${swf(many)}`, {}, 70_001);
    expect(jobsOf(log)).toEqual(many.map((job) => [job.submit, job.runtime, 1, job.estimate ?? -1]));
    expect(Array.from(log.line)).toEqual(many.map((_, i) => i + 2));
  });

  test("the parts of a preempted job count once, and an exit code of 2 is no part", async () => {
    const lines = [
      [1, 30, 1],
      [1, 10, 2],
      [1, 20, 3],
      [2, 5, 2],
      [2, 6, 4],
      [3, 7, 2],
    ];
    const log = await read(swf(lines.map(([id, runtime, status]) => ({ id, submit: id, runtime, size: 1, status }))));
    expect(Array.from(log.runtime)).toEqual([30, 11, 7]);
    expect(log.dropped.lines).toEqual({ "part of another job": [2, 3, 5] });
  });

  test("nodes are counted only if their size is given", async () => {
    await expect(read(text, { count: "nodes" })).rejects.toThrow("processorsPerNode");
    const log = await read(text, { count: "nodes", processorsPerNode: 3 });
    expect([Array.from(log.size), log.processors, log.unit]).toEqual([[2, 1, 1], 133, "nodes"]);
  });
});

describe("sacct", () => {
  const header = "JobID|JobName|Submit|Eligible|Start|End|Elapsed|Timelimit|NCPUS|NNodes|State|SubmitLine\n";
  const row = (id, name, rest = "COMPLETED|sbatch a") =>
    `${id}|${name}|1700000000|1700000050|1700000060|1700000180|02:00|1-00:00:00|32|1.50K|${rest}\n`;
  const job = [1700000050, 120, 32, 86400];

  test("a job joins the queue when it is eligible, and its steps are left out", async () => {
    const log = await read(header + row("7_1", "a") + row("7_1.batch", "batch") + row("8+1", "b", "CANCELLED by 12|x"));
    expect(jobsOf(log)).toEqual([job, job]);
    expect([idsOf(log), Array.from(log.wait), namesOf(log.status)]).toEqual([
      ["7_1", "8+1"],
      [10, 10],
      ["COMPLETED", "CANCELLED"],
    ]);
    expect(log.dropped.lines).toEqual({ "job step": [3] });
  });

  test("an id that ends in .0 is a step only if it lacks what a job has", async () => {
    const log = await read(header + row("7.0", "a") + row("7.0", "b").replace("1-00:00:00", ""));
    expect([log.length, log.dropped.lines]).toEqual([1, { "job step": [3] }]);
  });

  test("counts nodes on request, with Slurm's K", async () => {
    expect((await read(header + row(1, "a"), { count: "nodes" })).size[0]).toBe(1536);
    await expect(read(header + row(1, "a").replace("1.50K", "0.00K"), { count: "nodes" })).rejects.toThrow(
      "--noconvert",
    );
  });

  test("pipes and line breaks in free text shift nothing", async () => {
    const rows = [row(1, "a|b|c"), row(2, "a", "FAILED|x | y"), row(3, "a|b", "FAILED|x|y\nz"), row(4, '"a\nb')];
    const log = await read(header + rows.join(""));
    expect(jobsOf(log)).toEqual([job, job, job, job]);
    expect(unpacked(log.others.get("JobName"))).toEqual(["a|b|c", "a", "a|b", '"a\nb']);
    expect(log.dropped.lines).toEqual({ "broken line": [5] });
  });

  test("each run of a requeued job counts, and a row of two joined exports counts once", async () => {
    const earlier = row(1, "a", "REQUEUED|x").replace("1700000050", "1700000001");
    const log = await read(header + earlier + row(1, "a") + header + row(1, "a"));
    expect(Array.from(log.submit)).toEqual([1700000001, 1700000050]);
    expect(log.dropped.lines).toEqual({ "repeated header": [4], "repeated row": [5] });
  });

  test("in fixed width, a step whose dot was cut off is still a step", async () => {
    const lines = [
      "JobID         Partition              Submit    Elapsed  Timelimit      NCPUS      State ",
      "------------ ---------- ------------------- ---------- ---------- ---------- ---------- ",
      "12345678_10+       main 2024-01-01T00:00:00   00:01:40 365-00:00+          4 OUT_OF_ME+ ",
      "12345678_10+            2024-01-01T00:00:00   00:01:40                     4  COMPLETED ",
    ];
    const log = await read(lines.join("\n"));
    expect(jobsOf(log)).toEqual([[1704067200, 100, 4, 365 * 86400]]);
    expect([namesOf(log.status), log.dropped.counts]).toEqual([["OUT_OF_MEMORY"], { "job step": 1 }]);
  });

  test("JSON, with numbers bare or wrapped", async () => {
    const times = { submission: 1700000000, eligible: 1700000050, start: 1700000060, end: 1700000180, elapsed: 120 };
    const of = (job_id, limit, current, more = {}) => ({
      job_id,
      time: { ...times, limit, ...more },
      state: { current },
      tres: { allocated: [{ type: "cpu", count: 32 }] },
    });
    const jobs = [
      of(1, 1440, "COMPLETED"),
      of(2, { set: true, infinite: false, number: 1440 }, ["TIMEOUT"]),
      of(3, { set: false, infinite: true, number: 0 }, ["FAILED"]),
      of(4, 5, ["CANCELLED"], { start: 0, elapsed: 0 }),
    ];
    const log = await read(JSON.stringify({ jobs }));
    expect(jobsOf(log)).toEqual([job, job, job.with(3, -1)]);
    expect([log.format, log.dropped.counts]).toEqual(["sacct", { "never ran": 1 }]);
  });
});

test.each([
  ["Resource_List.nodes=4:ppn=8+big:ppn=2", 34, 5],
  ["Resource_List.select=2:ncpus=36:mem=1gb+1:ncpus=4", 76, 3],
  ["exec_host=n1/0*36+n2/0*36", 72, 2],
  ["exec_host=n1/0-3,8+n1/9", 6, 1],
])("PBS: %s", async (size, processors, nodes) => {
  const line = `03/02/2026 08:30:40;E;1.a;account="x; start=1" qtime=90 etime=100 start=130 ${size} Resource_List.walltime=36:00:00 end=200 resources_used.walltime=00:01:00\n`;
  expect(jobsOf(await read(line))).toEqual([[100, 60, processors, 129_600]]);
  expect((await read(line, { count: "nodes" })).size[0]).toBe(nodes);
});

test("Batsim: delays and sequences of them give runtimes, and other profiles are counted", async () => {
  const profiles = {
    a: { type: "DelayProfile", delay: 2.5 },
    b: { type: "composed", seq: ["a", "a"], repeat: 3 },
    c: { type: "parallel_homogeneous", cpu: 1e9 },
  };
  const jobs = ["a", "b", "c"].map((profile, id) => ({ id, subtime: id, res: 2, profile }));
  const log = await read(JSON.stringify({ nb_res: 4, jobs, profiles }));
  expect([Array.from(log.runtime), log.processors]).toEqual([[2.5, 15], 4]);
  expect(log.dropped.lines).toEqual({ "profile with no delay": [3] });
  await expect(read(JSON.stringify({ jobs, profiles: { a: { type: "composed", seq: ["a"] } } }))).rejects.toThrow(
    "itself",
  );
});
