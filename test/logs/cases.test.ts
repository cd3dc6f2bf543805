// Each folder of cases/ holds a small log, and the right values by their paths in its inspection.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspect } from "../../src/index.js";

const CASES = join(import.meta.dirname, "cases");

test.each(readdirSync(CASES))("%s", async (name) => {
  const folder = join(CASES, name);
  const { expect: values, warning } = JSON.parse(readFileSync(join(folder, "case.json"), "utf8"));
  const file = readdirSync(folder).find((each) => each !== "case.json");
  const inspection = await inspect(join(folder, file));
  for (const [path, value] of Object.entries(values))
    expect(
      path.split(".").reduce((inner, key) => inner[key], inspection),
      path,
    ).toBeCloseTo(value, 9);
  if (warning) expect(inspection.warnings.join("\n")).toMatch(new RegExp(warning));
  else expect(inspection.warnings).toHaveLength(1);
});
