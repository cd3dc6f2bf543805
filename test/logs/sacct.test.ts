// sacct's text: cells that hold the separator, and the reading of plain rows straight from their bytes.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { unpacked } from "../../src/traces/columns.js";
import { CellCache, clockSpan, endOfCell, wholeNumber } from "../../src/traces/tables/ascii-cells.js";
import { PlainRows } from "../../src/traces/tables/plain-rows.js";
import { jobsOf, namesOf, read } from "./support.js";

const T = 1768291200;

test("commas in lists and in free text are given back to them", async () => {
  const log = await read(`JobID,JobName,Submit,ElapsedRaw,ReqTRES,AllocTRES,NodeList,User,State
1,a,b,${T},60,cpu=1,node=1,cpu=8,mem=1G,node=3,n[1,4],m7,ilse,COMPLETED
2,"c,d",${T},60,"cpu=2,node=1","cpu=4,node=1",n1,joss,FAILED
3_[1,5],e,${T},0,cpu=1,node=1,,None assigned,kemi,PENDING`);
  expect([Array.from(log.size), namesOf(log.user)]).toEqual([
    [8, 4],
    ["ilse", "joss"],
  ]);
  expect([unpacked(log.others.get("NodeList")), log.dropped.counts]).toEqual([["n[1,4],m7", "n1"], { "never ran": 1 }]);
});

test("between two columns of free text, a name in doubt is left out, and a number in doubt costs the row", async () => {
  const names = await read(`JobID|Submit|ElapsedRaw|NCPUS|JobName|User|Comment\n1|${T}|60|4|a|b|c|d`);
  expect([jobsOf(names), names.user]).toEqual([[[T, 60, 4, -1]], undefined]);
  const numbers = await read(`JobID|Submit|ElapsedRaw|JobName|NCPUS|Comment\n1|${T}|60|a|2|4|d\n2|${T}|60|a|b|4|d`);
  expect([Array.from(numbers.size), numbers.dropped.lines]).toEqual([[4], { "cells out of line": [2] }]);
});

const instant = fc.oneof(
  {
    weight: 8,
    arbitrary: fc
      .integer({ min: T, max: T + 3e5 })
      .chain((time) => fc.constantFrom(`${time}`, new Date(1000 * time).toISOString().slice(0, 19))),
  },
  fc.constantFrom("Unknown", "None", "", "0", "2026-01-13T24:00:00"),
);
const span = fc.constantFrom(
  "00:10:00",
  "2-03:04:05",
  "26:00:00",
  "12:30",
  "UNLIMITED",
  "",
  "7",
  "-00:00:01",
  "1 days",
  "123456789",
);
const COLUMNS = {
  JobID: fc.oneof(fc.nat(9).map(String), fc.constantFrom("7_1", "7.batch", "7.0", "8+1", "123+", "007", "")),
  JobName: fc.constantFrom("a", "", 'a"b\\', '"q"', "é", " x ", "a|b", "a\nb", "#", "Total"),
  Submit: instant,
  Eligible: instant,
  Start: instant,
  End: instant,
  Elapsed: span,
  Suspended: span,
  TimelimitRaw: fc.constantFrom("60", "", "Partition_Limit", "4294967295"),
  NCPUS: fc.constantFrom("4", "0", "", "1.50K"),
  AllocTRES: fc.constantFrom("", "billing=1,cpu=16,node=1"),
  NodeList: fc.constantFrom("n1", "Node2", "None assigned"),
  State: fc.constantFrom("COMPLETED", "COMPLETED", "CANCELLED by 5", "RUNNING", "OUT_OF_ME+", ""),
  User: fc.constantFrom("ilse", "joss", "'=x", ""),
  Cluster: fc.constantFrom("north", "south"),
};

const LAYOUTS = {
  bars: (rows) => rows.map((cells) => cells.join("|")),
  "bars at the end too": (rows) => rows.map((cells) => `${cells.join("|")}|\r`),
  "fixed width": (rows) =>
    rows
      .toSpliced(
        1,
        0,
        rows[0].map(() => "-".repeat(24)),
      )
      .map((cells) => cells.map((cell) => `${cell.replace("\n", "").padStart(24)} `).join("")),
};

const withTexts = (log) => ({ ...log, others: [...log.others].map(([title, texts]) => [title, unpacked(texts)]) });

test.each(Object.entries(LAYOUTS))("plain rows are read as all others are, with %s", async (_, linesOf) => {
  const rows = fc.array(fc.tuple(...Object.values(COLUMNS)), { minLength: 150, maxLength: 200 });
  const property = fc.asyncProperty(rows, async (cells) => {
    // The first 64 kB and the first 100 lines are read while the header is looked for.
    const padding = `${" ".repeat(65_536)}${"\n".repeat(100)}`;
    const text = `${linesOf([Object.keys(COLUMNS), ...cells])
      .toSpliced(2, 0, padding)
      .join("\n")}\n`;
    const settings = { units: { runtime: "s" } };
    const taken = vi.spyOn(PlainRows.prototype, "take");
    const quick = await read(text, settings, 1000);
    expect(taken.mock.results.some(({ value }) => value)).toBe(true);
    taken.mockReturnValue(false);
    const slow = await read(text, settings, 1000).finally(() => taken.mockRestore());
    expect(withTexts(quick)).toEqual(withTexts(slow));
  });
  await fc.assert(property, { numRuns: 3, endOnFailure: true });
});

test("a bad cell far down is reported with its line", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => `${i}|2026-0${i === 2900 ? 2 : 1}-30T00:00:00|60|4\n`);
  await expect(read(`JobID|Submit|ElapsedRaw|NCPUS\n${rows.join("")}`, {}, 1000)).rejects.toThrow(
    'log:2902: column "Submit"',
  );
});

const viewOf = (text) => new DataView(new Uint8Array(Buffer.from(`${text}\n...`, "latin1")).buffer);

test("cells that are read four bytes at a time agree with patterns, whatever byte stands anywhere in them", () => {
  const wrong = [];
  for (const cell of ["1768291209", "19:59:09"])
    for (let at = 0; at < cell.length; at++)
      for (let byte = 0; byte < 256; byte++) {
        const text = cell.slice(0, at) + String.fromCharCode(byte) + cell.slice(at + 1);
        const view = viewOf(text);
        const end = `${text}\n`.search(/[^ -{}~]/);
        if (endOfCell(view, 0, 124) !== end) wrong.push(text);
        if (end < text.length) continue;
        const [, hours, minutes, seconds] = /^([01]\d|2[0-3]):([0-5]\d):([0-5]\d)$/.exec(text) ?? [];
        if (!Object.is(clockSpan(view, 0, end), 3600 * hours + 60 * minutes + Number(seconds))) wrong.push(text);
        if (!Object.is(wholeNumber(view, 0, end), /^\d+$/.test(text) ? Number(text) : NaN)) wrong.push(text);
      }
  expect(wrong).toEqual([]);
});

test("the cache of cells stays right as it grows and starts afresh", () => {
  const cache = new CellCache(Number.parseFloat);
  const numbers = Array.from({ length: 3000 }, (_, i) => (i * i) % 701);
  const texts = numbers.map((number) => `${number}`.padEnd(number % 2 ? 0 : 11 * number, "x"));
  expect(texts.map((text) => cache.get(viewOf(text), 0, text.length))).toEqual(numbers);
});
