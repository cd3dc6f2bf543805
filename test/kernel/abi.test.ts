import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hostCalls } from "../../scripts/abi.js";
import { abiFiles, exportsByFile } from "../../scripts/abi-files.js";
import { ROOT } from "../support/environment.js";

const nameOf = (signature) => signature.split("(")[0];

test.each(Object.entries(abiFiles()))(
  "the generated %s is current; if not, run npm run generate",
  async (path, text) => {
    await expect(text).toMatchFileSnapshot(join(ROOT, path));
  },
);

test.each(exportsByFile())("assembly/%s.ts declares its exports as they are described", (file, signatures) => {
  const source = readFileSync(join(ROOT, `assembly/${file}.ts`), "utf8");
  const onOneLine = source
    .replace(/\(\n +/g, "(")
    .replace(/,\n\)/g, ")")
    .replace(/,\n +/g, ", ");
  const isDeclared = (signature) => {
    const [, made] = signature.split(" = new ");
    return onOneLine.includes(made ? `export class ${made} ` : `export function ${signature} {`);
  };
  expect(signatures.filter((signature) => !isDeclared(signature))).toEqual([]);
});

test("the module has the described exports and imports, and no others", () => {
  const module = new WebAssembly.Module(readFileSync(join(ROOT, "dist/kernel.wasm")));
  const exported = WebAssembly.Module.exports(module).filter(({ name }) => !/^(__|memory$)/.test(name));
  const imported = WebAssembly.Module.imports(module).filter((each) => each.module === "host");
  const names = (all) => all.map(({ name }) => name).sort();
  expect(names(exported)).toEqual(
    exportsByFile()
      .flatMap(([, signatures]) => signatures.map(nameOf))
      .sort(),
  );
  expect(names(imported)).toEqual(hostCalls.map(nameOf).sort());
});
