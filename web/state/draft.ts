// The scenario as it is being written. Its text is the one truth: a form reads it and edits it in place,
// so comments survive and the two cannot fall out of step.
import { type Document, isCollection, isScalar, parseDocument, visit } from "yaml";
import type { Path } from "../../src/base/errors.js";
import { checkScenario } from "../../src/engines/registry.js";
import type { Cell } from "../../src/scenario/cell.js";
import { parseScenario, type ScenarioFile } from "../../src/scenario/file.js";
import type { Scenario } from "../../src/scenario/types.js";
import { isMapping, type Mapping } from "../../src/settings/check.js";
import { type Problem, problemOf } from "../worker/protocol.js";
import { type DraftPolicy, userPoliciesIn } from "./user-policies.js";

/** A value of undefined removes the setting. */
export type Edit = readonly [path: Path, value: unknown];

const STYLE = { lineWidth: 0, flowCollectionPadding: false } as const;

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, step) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, step) ? (value as Mapping)[step] : undefined,
    root,
  );
}

function replaced(container: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const inner = replaced(valueAt(container, [step]), rest, value);
  if (Array.isArray(container) && typeof step === "number")
    return container.toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  return { ...(isMapping(container) ? container : {}), [step]: inner };
}

/** Short lists and small mappings below the sections go on one line. */
function nodeOf(document: Document, value: unknown, depth: number): unknown {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Collection(_, collection, above) {
      const isPlain = collection.items.every((item) => isScalar(item));
      const text = JSON.stringify(collection);
      collection.flow = (isPlain || depth + above.length / 2 >= 2) && text.length < 100 && !text.includes("\\n");
    },
  });
  return node;
}

function holds(document: Document, values: () => unknown): boolean {
  try {
    return document.errors.length === 0 && JSON.stringify(document.toJS()) === JSON.stringify(values());
  } catch {
    return false;
  }
}

/** Code is written as a block if it reads back the same from there, and otherwise as one quoted line. */
function written(document: Document): string {
  const text = document.toString(STYLE);
  if (holds(document, () => parseScenario(text, "scenario").scenario)) return text;
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === "string" && /[\n\t]/.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ ...STYLE, doubleQuotedAsJSON: true });
}

export function textOf(scenario: Scenario): string {
  const document: Document = parseDocument("");
  document.contents = nodeOf(document, scenario, 0) as Document["contents"];
  return written(document);
}

export class Draft {
  /** What the text holds, or undefined while it is no YAML mapping. */
  readonly values?: Mapping;
  /** The scenario's cells. There are none while it has a problem. */
  readonly cells: readonly Cell[] = [];
  readonly problem?: Problem;
  readonly userPolicies: readonly DraftPolicy[] = [];
  private readonly file?: ScenarioFile;

  constructor(readonly text: string) {
    try {
      this.file = parseScenario(text, "scenario");
      if (isMapping(this.file.scenario)) this.values = this.file.scenario;
      this.userPolicies = userPoliciesIn(this.values);
      // A policy without a label goes by the name in its code, so only a run can check a baseline that names it.
      const hasUnknownName = this.userPolicies.some(({ spec }) => spec.label == null);
      this.cells = checkScenario(hasUnknownName ? { ...this.values, baseline: undefined } : this.file.scenario).cells;
    } catch (error) {
      this.problem = this.located(problemOf(error));
    }
  }

  get scenario(): Scenario {
    return this.values as unknown as Scenario;
  }

  get title(): string {
    const title = this.values?.title;
    return title == null || typeof title === "object" ? "Untitled scenario" : `${title}`;
  }

  at(...path: Path): unknown {
    return valueAt(this.values, path) ?? undefined;
  }

  located(problem: Problem): Problem {
    return { ...problem, line: problem.line ?? (problem.path && this.file?.lineOf(problem.path)) };
  }

  /** The text after these edits. */
  edited(edits: readonly Edit[]): string {
    let document: Document = parseDocument(this.values ? this.text : "");
    let hasAliases = false;
    visit(document, {
      Alias() {
        hasAliases = true;
      },
    });
    // An edit of one setting must not reach another through an alias, nor leave an alias dangling.
    // Nor can JSON, or text that is only read after tidying, be edited in place.
    const isJson = isCollection(document.contents) && document.contents.flow;
    if (hasAliases || (this.values && (isJson || !holds(document, () => this.values))))
      document = parseDocument(textOf(this.scenario));
    if (!isCollection(document.contents)) document.contents = document.createNode({}, { flow: false });
    for (const [path, value] of edits) {
      let depth = 1;
      while (depth < path.length && isCollection(document.getIn(path.slice(0, depth), true))) depth++;
      const place = path.slice(0, depth);
      if (value === undefined && depth < path.length) continue;
      const inner = replaced(valueAt(document.toJS(), place), path.slice(depth), value);
      const old = document.getIn(place, true);
      if (inner === undefined) document.deleteIn(place);
      else if (isScalar(old) && typeof old.value === "number" && typeof inner === "number")
        Object.assign(old, { value: inner, format: undefined, minFractionDigits: undefined });
      else
        document.setIn(
          place,
          Object.assign(nodeOf(document, inner, depth) as object, isScalar(old) && { comment: old.comment }),
        );
      const section = document.get(path[0], true);
      if (isCollection(section) && section.items.length === 0) document.delete(path[0]);
      else if (isCollection(section) && JSON.stringify(section).includes("\\n")) section.flow = false;
    }
    return written(document);
  }
}
