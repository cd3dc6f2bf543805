import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, inspect } from "../../src/index.js";
import { indices } from "../../src/traces/jobs.js";
import { logBatsim, logSwf, logTable } from "../../src/traces/writers/logs.js";
import { csvLines } from "../../src/traces/writers/table.js";
import { workbookOf } from "../../src/traces/writers/workbook.js";
import { bytesOf, jobsOf, namesOf, read, swf } from "./support.js";

const SEED = 20_240_313;
const time = fc.oneof(fc.integer({ min: 1, max: 2e8 }), fc.double({ min: 1e-30, max: 2e8, noNaN: true }));
const name = fc.oneof(
  fc.constantFrom("=1+1", "'=x", "a,b", 'say "x"', "a\nb", "#1", "Total", "-x", "@"),
  fc.stringMatching(/^[a-zé;|]{1,5}$/),
);
const job = fc.record({
  submit: time,
  runtime: time,
  size: fc.integer({ min: 1, max: 2 ** 24 }),
  estimate: fc.oneof(time, fc.constant(-1)),
  user: fc.nat(3),
  queue: name,
});

const WRITERS = {
  swf: (log, rows) => [...logSwf(log, rows)].join(""),
  csv: (log, rows) => [...csvLines(logTable(log, rows))].join(""),
  tsv: (log, rows) => [...csvLines(logTable(log, rows), "\t")].join(""),
  batsim: (log, rows) => [...logBatsim({ ...log, processors: 1 }, rows)].join(""),
  xlsx: async (log, rows) => new Uint8Array(await (await workbookOf({ Jobs: logTable(log, rows) })).arrayBuffer()),
};

test.each(Object.keys(WRITERS))("writing %s and reading it back changes nothing", async (format) => {
  const property = fc.asyncProperty(fc.array(job, { minLength: 1, maxLength: 12 }), async (jobs) => {
    const log = await read(
      JSON.stringify(jobs.map((each) => ({ ...each, queue: `'${each.queue}`.replace(/^'(?!'*[=@-])/, "") }))),
    );
    const again = await read(await WRITERS[format](log, indices(log.length)));
    expect(jobsOf(again)).toEqual(jobs.map((each) => [each.submit, each.runtime, each.size, each.estimate]));
    expect(again.user.codes).toEqual(log.user.codes);
    if (format === "csv" || format === "tsv") expect(namesOf(again.queue)).toEqual(jobs.map((each) => each.queue));
  });
  await fc.assert(property, { seed: SEED, numRuns: format === "xlsx" ? 15 : 150 });
});

const SAMPLES = {
  swf: `; MaxProcs: 8\n${swf([0, 1, 2].map((submit) => ({ submit, wait: 1, runtime: 9.5, size: 2, estimate: 20, status: 2 })))}`,
  table: 'Title\nSubmit;Runtime (min);Cores;User\n13/01/2024 10:00;1,5;2;"a;b"\n01/02/2024 10:00;1:00:00;4;c\n',
  sacct:
    "JobID|JobName|Submit|Start|Elapsed|NCPUS|State|SubmitLine\n1|a|b|2024-01-01T00:00:00|2024-01-01T00:00:01|00:01:00|2|COMPLETED|x\n1.0|a|1704067200|1704067200|01:00|2|FAILED|y\n",
  fixed:
    "JobID Submit      Elapsed NCPUS\n----- ---------- -------- -----\n1     1704067200 00:01:00     2\n2     1704067200 00:01:00     2\n",
  pbs: "03/02/2026 08:30:40;E;1.a;etime=100 start=130 Resource_List.nodes=2:ppn=2 exec_host=a/0-1 end=200 resources_used.walltime=00:01:00\n".repeat(
    2,
  ),
  batsim:
    '{"nb_res":4,"jobs":[{"id":1,"subtime":0,"res":2,"profile":"b"}],"profiles":{"a":{"type":"delay","delay":2},"b":{"type":"composed","seq":["a"]}}}',
  sacctJson:
    '{"jobs":[{"job_id":1,"time":{"submission":9,"start":9,"end":19,"elapsed":10,"limit":{"set":true,"number":1}},"required":{"CPUs":2},"state":{"current":["FAILED"]}}]}',
};
const TOKENS = [
  "",
  "\n",
  "\r",
  "\0",
  '"',
  "|",
  ";",
  ",",
  " ",
  "-",
  ".",
  ":",
  "9",
  "1e999",
  "99999999999999999999",
  "é",
  "[]",
  "{}",
  "null",
];
const edit = fc.record({
  at: fc.nat(),
  remove: fc.oneof(fc.nat(3), fc.nat(400)),
  insert: fc.oneof(fc.constantFrom(...TOKENS).map(bytesOf), fc.uint8Array({ maxLength: 3 })),
});

test.each([...Object.keys(SAMPLES), "gzip", "xlsx"])(
  "a mutated %s file is read with every row counted, or refused",
  async (kind) => {
    const table = await read(SAMPLES.table);
    const sample = Buffer.from(
      SAMPLES[kind] ?? (kind === "gzip" ? gzipSync(SAMPLES.swf) : await WRITERS.xlsx(table, indices(2))),
    );
    expect((await inspect(new Blob([sample]))).input.used).toBeGreaterThan(0);
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
      const bytes = edits.reduce((sofar, { at, remove, insert }) => {
        const from = at % (sofar.length + 1);
        return Buffer.concat([sofar.subarray(0, from), insert, sofar.subarray(from + remove)]);
      }, sample);
      const outcome = await inspect(new Blob([bytes]), { by: "month" }).catch((error) => error);
      if (outcome instanceof InputError) return;
      if (outcome instanceof Error) throw outcome;
      const { read: rows, used, skipped } = outcome.input;
      expect(Object.values(skipped).reduce((sum, count) => sum + count, used)).toBe(rows);
      expect(Object.values(outcome.profile).every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { seed: SEED, numRuns: Number(process.env.MUTATIONS ?? 150) });
  },
  600_000,
);
