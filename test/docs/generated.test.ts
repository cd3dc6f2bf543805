import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonSchema } from "../../scripts/json-schema.js";
import { referencePage } from "../../scripts/reference.js";
import { checkScenario } from "../../src/engines/registry.js";
import { ROOT } from "../support/environment.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const isValid = new Ajv({ strict: false }).compile(JSON.parse(jsonSchema()));

test("the reference page and the schema follow the catalog; if not, run npm run generate", async () => {
  await expect(referencePage()).toMatchFileSnapshot(join(ROOT, "docs/reference.md"));
  await expect(jsonSchema()).toMatchFileSnapshot(join(ROOT, "scenario.schema.json"));
});

test.each(readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".yaml")))(
  "examples/%s fits the schema, also with its defaults",
  (name) => {
    const scenario = parse(read(`examples/${name}`));
    for (const each of [scenario, JSON.parse(JSON.stringify(checkScenario(scenario).scenario))])
      expect(isValid(each) || isValid.errors).toBe(true);
  },
);

test.each([
  { policies: ["esay"] },
  { workload: { model: "chiang94", cv: 0 } },
  { run: { job: 5 } },
  { sweep: { load: [1] } },
])("the schema refuses %j", (change) => {
  const scenario = { workload: { model: "chiang94" }, policies: ["asp:max=20", { name: "eq" }] };
  expect([isValid(scenario), isValid({ ...scenario, ...change })]).toEqual([true, false]);
});

test("CITATION.cff has the package's version", () => {
  expect(parse(read("CITATION.cff")).version).toBe(JSON.parse(read("package.json")).version);
});
