// Each JavaScript engine may round ** and most of Math its own way, and a seed must give the same bits in all.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../support/environment.js";

const EXACT = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc|[A-Z0-9_]+)$/;
/** These only draw or print. */
const EXEMPT = /^(charts\/|results\/formatting\.ts)/;

function inexactIn(source) {
  const found = [];
  const visit = (node) => {
    const isPower = [ts.SyntaxKind.AsteriskAsteriskToken, ts.SyntaxKind.AsteriskAsteriskEqualsToken].includes(
      node.kind,
    );
    const isMath = ts.isIdentifier(node) && node.text === "Math";
    if (isPower || (isMath && !EXACT.test(node.parent.name?.text ?? ""))) found.push(node.parent.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest, true));
  return found;
}

test("the check finds powers and inexact functions, and nothing else", () => {
  const source = "/** 2 ** 3 */ a = 2 ** b; a **= 2; Math.exp(1); const { log } = Math; Math.sqrt(Math.LN2);";
  expect(inexactIn(source)).toEqual(["2 ** b", "a **= 2", "Math.exp", "{ log } = Math"]);
});

test("no source that feeds a result uses them", () => {
  const paths = readdirSync(join(ROOT, "src"), { recursive: true }).filter(
    (path) => path.endsWith(".ts") && !EXEMPT.test(path),
  );
  expect(paths.length).toBeGreaterThan(100);
  const found = paths.flatMap((path) =>
    inexactIn(readFileSync(join(ROOT, "src", path), "utf8")).map((text) => `${path}: ${text}`),
  );
  expect(found).toEqual([]);
});
