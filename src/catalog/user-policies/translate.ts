// Turns a policy's ES module into a function, line for line. A function can be run afresh for each
// stream, in Node and in a browser alike, and its text is all that a worker or a Slurm task needs.
import { type Program, parse } from "acorn";
import { policyError, type UserCode } from "./code.js";
import { mayRemember } from "./memory.js";

type Statement = Program["body"][number];
type Owner = Pick<UserCode, "name" | "file">;

const EXPORTED = "parsched$default";
const LIBRARY = "parsched$library";

function parsed(source: string, owner: Owner): Program {
  try {
    return parse(source, {
      ecmaVersion: "latest",
      sourceType: "module",
      locations: true,
      allowAwaitOutsideFunction: false,
      preserveParens: true,
    });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    throw policyError(owner, `is not valid JavaScript: ${message.replace(/ \(\d+:\d+\)$/, "")}.`, undefined, loc?.line);
  }
}

/** What replaces the text from the statement's start up to `end`. */
function rewritten(statement: Statement, owner: Owner): { end: number; text: string } | undefined {
  const refuse = (what: string): never => {
    throw policyError(owner, what, undefined, statement.loc?.start.line);
  };
  if (
    "source" in statement &&
    statement.source &&
    (statement.type !== "ImportDeclaration" || statement.source.value !== "parsched")
  ) {
    refuse(
      `imports ${statement.source.raw}. A policy stands alone, so that it runs on any worker: it may import only definePolicy from "parsched".`,
    );
  }
  switch (statement.type) {
    case "ImportDeclaration": {
      const bindings = statement.specifiers.map((each) => {
        if (each.type === "ImportNamespaceSpecifier") return `const ${each.local.name} = ${LIBRARY};`;
        const isKnown =
          each.type === "ImportSpecifier" &&
          each.imported.type === "Identifier" &&
          each.imported.name === "definePolicy";
        return isKnown
          ? `const ${each.local.name} = ${LIBRARY}.definePolicy;`
          : refuse('may import only { definePolicy } from "parsched".');
      });
      return { end: statement.end, text: bindings.join(" ") };
    }
    case "ExportDefaultDeclaration": {
      const { declaration } = statement;
      // A named declaration stays one, since the rest of the module may use its name.
      if ("id" in declaration && declaration.id && declaration.type === "FunctionDeclaration") {
        return { end: declaration.start, text: `${EXPORTED} = ${declaration.id.name};` };
      }
      return { end: declaration.start, text: `${EXPORTED} =` };
    }
    case "ExportNamedDeclaration": {
      const chosen = statement.specifiers.find(
        ({ exported }) => exported.type === "Identifier" && exported.name === "default",
      )?.local;
      return {
        end: statement.declaration?.start ?? statement.end,
        text: chosen?.type === "Identifier" ? `${EXPORTED} = ${chosen.name};` : "",
      };
    }
    default:
      return undefined;
  }
}

export function translate(source: string, owner: Owner): Required<Pick<UserCode, "body" | "savable">> {
  const text = source.replace(/^#!/, "//");
  const program = parsed(text, owner);
  let body = "";
  let copied = 0;
  for (const statement of program.body) {
    const change = rewritten(statement, owner);
    if (!change) continue;
    const lineBreaks = text.slice(statement.start, change.end).replace(/[^\n]/g, "");
    body += `${text.slice(copied, statement.start)};${change.text} ${lineBreaks}`;
    copied = change.end;
  }
  return {
    body: `(function (${LIBRARY}, console) { "use strict"; let ${EXPORTED}; { ${body}${text.slice(copied)}\n} return ${EXPORTED}; })`,
    savable: !mayRemember(program),
  };
}
