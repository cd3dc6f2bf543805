// Workbooks, JSON and gzip, in which a small file can stand for a great deal.
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { collect } from "../../src/base/bytes.js";
import { gunzipMembers } from "../../src/platform/gunzip-members.js";
import { openPlain } from "../../src/traces/bytes.js";
import { jobsOf, namesOf, read } from "./support.js";

function workbook(rows, { properties = "", texts = "" } = {}) {
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="http://x/${type}" Target="${target}"/>`;
  const titles = ["submit", "runtime", "size", "user"].map((title) => `<c t="inlineStr"><is><t>${title}</t></is></c>`);
  const parts = {
    "xl/workbook.xml": `<workbook><workbookPr ${properties}/><sheets><sheet name="Chart" r:id="c"/><sheet name="Jobs" r:id="s"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${relation("c", "chartsheet", "c.xml")}${relation("s", "worksheet", "/xl/s.xml")}</Relationships>`,
    "xl/c.xml": "<chartsheet/>",
    "xl/s.xml": `<x:worksheet><x:sheetData><x:row>${titles.join("")}</x:row>${rows}</x:sheetData></x:worksheet>`,
    "xl/sharedStrings.xml": `<sst>${texts}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm:ss"/><numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts><cellXfs><xf numFmtId="165"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

describe("a workbook with a chart sheet", () => {
  const job = (day, more = "") => `<row><c s="1"><v>${day}</v></c><c s="2"><v>1.5</v></c><c><v>4</v></c>${more}</row>`;
  const jobs = [[Date.UTC(2024, 2, 13, 12) / 1000, 129_600, 4, -1]];

  test.each([
    ['date1904="false"', 45364.5],
    ['date1904="true"', 43902.5],
    ['date1904="1"', 43902.5],
  ])("and %s", async (properties, day) => {
    expect(jobsOf(await read(workbook(job(day), { properties })))).toEqual(jobs);
  });

  test("and stray numbers far away", async () => {
    const strays = ["XFD10000", "Z1048576"].map(
      (at) => `<row r="${at.replace(/\D+/, "")}"><c r="${at}"><v>1</v></c></row>`,
    );
    const log = await read(workbook(job(45364.5, '<c r="XFD2"><v>1</v></c>') + strays.join("")));
    expect([jobsOf(log), log.dropped.lines]).toEqual([jobs, { "outside the table": [10_000, 1_048_576] }]);
  });

  test("and a text in runs", async () => {
    const texts = "<si><r><t>R&amp;</t></r><r><t>D_x0021_</t></r><rPh><t>no</t></rPh></si>";
    expect(namesOf((await read(workbook(job(45364.5, '<c t="s"><v>0</v></c>'), { texts }))).user)).toEqual(["R&D!"]);
  });

  test("is refused if one long text fills it, or its tags never close", async () => {
    const texts = `<si><t>${"x".repeat(500_000)}</t></si>`;
    const rows = job(45364.5, '<c t="s"><v>0</v></c>').repeat(600);
    await expect(read(workbook(rows, { texts }))).rejects.toThrow("250 MB");
    await expect(read(workbook("<row>".repeat(200)))).rejects.toThrow("at most");
  });
});

describe("JSON", () => {
  const rows = [
    { submit: 0, runtime: 1, size: 2, user: '],"é\\', jobs: 3 },
    { submit: 5, runtime: 1, size: 2, estimate: 9, errors: [{}] },
  ];

  test.each([
    JSON.stringify(rows, null, 1),
    JSON.stringify({ note: "jobs", list: [1], jobs: rows }),
    rows.map((row) => JSON.stringify(row)).join("\r\n"),
  ])("is cut into its rows wherever a chunk ends: %#", async (text) => {
    // The first 64 kB come as one chunk.
    const log = await read(text.replace(/^./, `$&${" ".repeat(65_535)}`), {}, 2);
    expect(jobsOf(log)).toEqual([
      [0, 1, 2, -1],
      [5, 1, 2, 9],
    ]);
    expect(namesOf(log.user)).toEqual([rows[0].user, ""]);
  });

  test.each([
    ['[\n{"submit": 0, "runtime": 1, "size": 1},\n{"submit" 1}]', /log:3: this is not valid JSON/],
    ['[{"submit": 0, "runtime": 1, "size": 1},]', /not valid JSON/],
    ['[{"submit": 0, "runtime": 1, "size": 1}}', /not valid JSON/],
    ['[{"submit": 0, "runtime": 1, "size": 1}] 7', /not valid JSON/],
    ['{"jobs": [{"submit": 0, "runtime": 1, "size": 1}', /cut off/],
    ['{"name": "parsched"}', /no list of jobs/],
    [`[${"{},".repeat(200_000)} oops`, /no column is known/],
    [`{"a": [${"[],".repeat(1_100_000)}[]]}`, /3,000,000 values/],
    [`[{"a": ${"[".repeat(200)}`, /100 deep/],
  ])("refusal %#", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test("gzip that grows beyond reason is refused before it is all unpacked", async () => {
  const members = [gzipSync("["), ...new Array(300).fill(gzipSync("{},".repeat(400_000)))];
  await expect(read(Buffer.concat(members))).rejects.toThrow("300 times its size");
});

test("a million like jobs are a log, however well they shrink, but five million lines are too many", async () => {
  const like = (row, times) => Buffer.concat(new Array(times).fill(gzipSync(row.repeat(100_000))));
  const row = "1 0 -1 3600 16 -1 -1 16 3600 -1 1 1 1 -1 -1 -1 -1 -1    \n".replaceAll(" ", "  ");
  const plain = await collect((await openPlain(Readable.from([like(row, 10)]), "log")).bytes, Infinity, "");
  expect(plain.length).toBe(1e6 * row.length);
  await expect(read(like("\n", 50))).rejects.toThrow("at most 2,000,000 jobs");
});

test("a terminal's colours are no part of a log, wherever a chunk ends", async () => {
  const red = (text) => `\x1b[01;31m\x1b[K${text}\x1b[m\x1b[K`;
  const rows = `0,${red(1)}0,4,${red("bob")}\n1,10,4,bob\n2,10,4,a\x1b[2Jm\x1b[1`;
  for (const chunk of [1, 5, Infinity]) {
    const log = await read(`${red("submit")},runtime,size,user${"\n".repeat(66_000)}${rows}`, {}, chunk);
    expect(jobsOf(log)).toEqual([0, 1, 2].map((submit) => [submit, 10, 4, -1]));
    expect(namesOf(log.user)).toEqual(["bob", "bob", "a\x1b[2Jm\x1b[1"]);
  }
});

test("a table with thousands of columns is refused", async () => {
  await expect(read(`submit,runtime,size${",a".repeat(2000)}\n`)).rejects.toThrow("2,000 columns");
});

describe("gzip in a browser", () => {
  const texts = ["submit,runtime,size\n", "", "0,1,2\n".repeat(20), "5,1,2\n"];
  const file = Buffer.concat(texts.map((text, i) => gzipSync(text, { level: 3 * i })));
  async function gunzipped(bytes, size) {
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    return new TextDecoder().decode(await collect(gunzipMembers(chunks()), Infinity, ""));
  }

  test("files that were joined are all read, wherever a chunk ends", async () => {
    for (let size = 1; size <= file.length; size++) expect(await gunzipped(file, size)).toBe(texts.join(""));
  });

  test("a changed letter and a lost end are noticed", async () => {
    await expect(gunzipped(file.with(file.indexOf("size"), 83), 7)).rejects.toThrow("checksum");
    for (let lost = 1; lost < 20; lost++) await expect(gunzipped(file.subarray(0, -lost), 7)).rejects.toThrow();
  });
});
