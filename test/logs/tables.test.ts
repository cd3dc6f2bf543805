import { zipSync } from "fflate";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/universal";
import { parseScenario } from "../../src/scenario/file.js";
import { jobsOf, namesOf, read } from "./support.js";

const clean = "submit,runtime,size,estimate,user\n0,1500.5,4,3600,Zoë\n1200,30.25,1024,60,Al\n";
const jobs = [
  [0, 1500.5, 4, 3600],
  [1200, 30.25, 1024, 60],
];
const withSemicolons = clean.replaceAll(",", ";").replaceAll(".", ",");

test.each(
  Object.entries({
    "semicolons and decimal commas": withSemicolons,
    "points between thousands, settled by a later cell": withSemicolons
      .replace(/^0;1500,5;4;3600/m, "0;1.500,5;4;3.600")
      .replace("1200", "1.200"),
    "commas between thousands": clean.replace("1500.5", '"1,500.5"').replace("1024", '"1,024"'),
    "an empty first column": withSemicolons.replace(/^(?=.)/gm, ";"),
    "a byte-order mark and CRLF": `\ufeff${clean.replaceAll("\n", "\r\n")}`,
    "UTF-16 with tabs": Buffer.from(`\ufeff${clean.replaceAll(",", "\t")}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(clean, "utf16le").swap16(),
    "Latin-1": Buffer.from(clean, "latin1"),
    "a title, empty rows and totals": `Jobs by submit, runtime and size\n\n${clean.replace("\n1200", "\n,,,,\n\n1200")}Total,1530.75,,,\n`,
    "a title in brackets": `[Export 7]\n${clean}`,
    "other titles": clean.replace(/.*/, "Submit Time, RUN_TIME ,Cores,Requested time (s),UserName"),
    "a row of units": clean.replace("\n", "\ns,s,cores,min,\n").replace("3600", "60").replace(",60,Al", ",1,Al"),
    "quotes everywhere": clean.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", "),
    spaces: clean.replaceAll(",", "   "),
    Markdown: `\`\`\`\n${clean.replace("\n", "\n---,---,---,---,---\n").replace(/.+/g, "| $& |").replaceAll(",", " | ")}\`\`\`\n`,
    "JSON rows": JSON.stringify(
      jobs.map(([submit, runtime, size, estimate], i) => ({ submit, runtime, size, estimate, user: ["Zoë", "Al"][i] })),
    ),
  }),
)("a table with %s", async (_, content) => {
  const log = await read(content);
  expect([jobsOf(log), namesOf(log.user)]).toEqual([jobs, ["Zoë", "Al"]]);
});

const one = async (submit, runtime, settings) =>
  jobsOf(await read(`Submitted\tDuration\tCPUs\n${submit}\t${runtime}\t1\n`, settings))[0];

test.each([
  "2024-03-13T14:05:09",
  "2024-03-13 14:05:09.000",
  "2024-03-13T15:05:09+01:00",
  "2024-03-13 08:35:09 -0530",
  "2024/3/13 14:05:09 UTC",
  "13/03/2024 14:05:09",
  "3/13/24 2:05:09 PM",
  "13.03.2024 14:05:09",
  "13-Mar-2024 14:05:09",
  "March 13, 2024 14:05:09",
  "Wed Mar 13 14:05:09 2024",
  "1710338709",
])("the date %s", async (date) => {
  expect((await one(date, 1))[0]).toBe(Date.UTC(2024, 2, 13, 14, 5, 9) / 1000);
});

test.each([
  "93784",
  "26:03:04",
  "1-02:03:04",
  "1 day, 2:03:04",
  "1 days 02:03:04",
  "1d 2h 3m 4s",
  "P1DT2H3M4S",
  "93 784 s",
  "9.3784e4",
])("the duration %s", async (span) => {
  expect((await one(0, span))[1]).toBe(93_784);
});

test.each([
  ["01/02/2024", "1", /log:2: .*day or the month/, { dateOrder: "day-first" }, [1706745600, 1]],
  ["0", "1,234", /1234 or 1.234/, { decimal: "comma" }, [0, 1.234]],
  ["0", "12:30", /hours and minutes/, { units: { runtime: "h" } }, [0, 45_000]],
  ["1710338709500", "1", /milliseconds/, { units: { submit: "ms" } }, [1710338709.5, 1]],
  ["45364.5", "1", /day numbers/, { units: { submit: "d" } }, [1710331200, 1]],
])("%s, %s is ambiguous until a setting decides", async (submit, runtime, message, settings, job) => {
  await expect(one(submit, runtime)).rejects.toThrow(message);
  expect((await one(submit, runtime, settings)).slice(0, 2)).toEqual(job);
});

test("a later date settles the earlier ones, and one that contradicts it is refused", async () => {
  const text = "submit,runtime,size\n01/02/2024,1,1\n01/13/2024,1,1\n";
  expect(Array.from((await read(text)).submit)).toEqual([1704153600, 1705104000]);
  await expect(read(`${text}14/01/2024,1,1\n`)).rejects.toThrow(/log:4: .*month-first/);
});

test.each([
  ["submit,runtime,size\n2023-02-29,1,1\n", /log:2: column "submit" holds "2023-02-29"/],
  ["submit,runtime,size\n0,0x10,1\n", /"0x10"/],
  ["submit,runtime,size\n0,1,5,2\n", /log:2: the row has 4 cells/],
  ["submit,runtime,size\n0,1,1\n5,1", /log:3: .*cut off/],
  ['submit,runtime,size,user\n0,1,1,"a\n1,1,1,b\n', /log:2: a quoted cell/],
  ["submit,runtime,size,Size\n0,1,1,2\n", /two columns/],
  ["submit,runtime (ticks),size\n0,1,1\n", /unit of column/],
  ["submit,runtime,size\n2024-01-01 00:00Z,1,1\n2024-01-01 00:00,1,1\n", /time zone/],
  ["submit,start,end,duration,cpus\n0,0,600,10,1\n", /units.runtime/],
  ["when,howlong,width\n0,1,1\n", /"when", "howlong" and "width".*workload.columns.submit/],
])("%j is refused", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test("columns can be named", async () => {
  const columns = { submit: "When", runtime: "how long", size: "width" };
  expect(jobsOf(await read("when,How long,width,size\n1,2,3,4\n", { columns }))).toEqual([[1, 2, 3, -1]]);
  await expect(read("when,How long,widht\n1,2,3\n", { columns })).rejects.toThrow('Did you mean "widht"');
});

test("a line break in a quoted cell does not upset the line numbers", async () => {
  expect(Array.from((await read('submit,runtime,size,note\n0,1,1,"a\n""b"""\n1,1,1,c\n')).line)).toEqual([2, 4]);
});

test("a workbook's dates and times are read from the sheet that holds jobs", async () => {
  const date = { value: new Date(Date.UTC(2024, 2, 13, 14, 5, 9)), format: "dd/mm/yyyy hh:mm:ss" };
  const data = [
    ["March"],
    [null],
    ["Submit", "Elapsed time", "Cores"],
    [date, { value: 93_784 / 86_400, format: "h:mm:ss" }, 4],
  ];
  const blob = await writeWorkbook([
    { sheet: "Notes", data: [["Hello"]] },
    { sheet: "Jobs", data },
  ]).toBlob();
  const bytes = new Uint8Array(await blob.arrayBuffer());
  expect(jobsOf(await read(bytes))).toEqual([[1710338709, 93_784, 4, -1]]);
  await expect(read(bytes, { sheet: "Job" })).rejects.toThrow('Did you mean "Jobs"');
  const inflated = Buffer.from(zipSync({ "xl/workbook.xml": bytes }, { level: 0 }));
  inflated.writeUInt32LE(5e8, inflated.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(inflated)).rejects.toThrow("400 MB");
  await expect(read(bytes.subarray(0, 500))).rejects.toThrow("no whole xlsx");
});

const scenario = "title: Zoë\nworkload:\n  model: chiang94\npolicies:\n  - asp\n";

test.each(
  Object.entries({
    "a byte-order mark and CRLF": Buffer.from(`\ufeff${scenario.replaceAll("\n", "\r\n")}`),
    "CR alone": scenario.replaceAll("\n", "\r"),
    "UTF-16": Buffer.from(`\ufeff${scenario}`, "utf16le"),
    "Latin-1": Buffer.from(scenario, "latin1"),
    tabs: scenario.replaceAll("  ", "\t"),
    "a tab in one section": scenario.replace("  -", "\t-"),
    "no-break spaces": scenario.replaceAll(" ", "\u00a0"),
    "a fence": `${scenario}\`\`\`\n`,
  }),
)("a scenario with %s", (_, content) => {
  const file = parseScenario(content, "s.yaml");
  expect(file.scenario).toEqual({ title: "Zoë", workload: { model: "chiang94" }, policies: ["asp"] });
  expect(file.lineOf(["policies", 0])).toBe(5);
});

test("a scenario that mixes tabs and spaces is refused", () => {
  expect(() => parseScenario(`${scenario}\t- eq\n`, "s.yaml")).toThrow(/s.yaml:6: .*tab/);
});

test("a block of code in a scenario is left as it was typed", () => {
  const code = "// a note\nif (a) {\n\tb({ c:\u00a0d });\n\n```\n}\n";
  for (const step of ["  ", "\t"]) {
    const text = `policy:\n${step}source: |\n${code.replace(/^(?=.)/gm, step + step)}${step}label: mine\n`;
    expect(parseScenario(text, "s.yaml").scenario).toEqual({ policy: { source: code, label: "mine" } });
  }
});
