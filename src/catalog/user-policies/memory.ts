// Decides whether a policy can keep anything outside its `state`, where no snapshot would reach it.
// It errs towards yes, which costs only time.
import type { AnyNode, Program } from "acorn";

const GLOBAL_OBJECTS = ["globalThis", "self", "global", "window"];

function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((value): value is AnyNode => typeof value?.type === "string");
}

function isDefinition(node: AnyNode): boolean {
  return node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "definePolicy";
}

function rootOf(node: AnyNode): AnyNode {
  return node.type === "MemberExpression" ? rootOf(node.object) : node;
}

/** Whether code that runs as the module loads makes something that can change later. */
function makesStorage(node: AnyNode): boolean {
  if (node.type.includes("Function")) return false;
  if (node.type === "VariableDeclaration" && node.kind !== "const") return true;
  if (node.type === "VariableDeclarator" && node.init && !isDefinition(node.init) && holdsObject(node.init))
    return true;
  if (/^(Call|New|Class|TaggedTemplate|Assignment)/.test(node.type) && !isDefinition(node)) return true;
  return childrenOf(node).some(makesStorage);
}

function holdsObject(node: AnyNode): boolean {
  if (node.type.includes("Function")) return false;
  return node.type === "ObjectExpression" || node.type === "ArrayExpression" || childrenOf(node).some(holdsObject);
}

/** The names that the module declares at its top. */
function topNames(node: AnyNode): string[] {
  if (node.type === "FunctionDeclaration" || node.type === "VariableDeclarator")
    return node.id?.type === "Identifier" ? [node.id.name] : [];
  return /^(Program|Export|VariableDeclaration)/.test(node.type) ? childrenOf(node).flatMap(topNames) : [];
}

export function mayRemember(program: Program): boolean {
  const lasting = [...GLOBAL_OBJECTS, ...topNames(program)];
  const reachesOut = (node: AnyNode): boolean => {
    const root = rootOf(node);
    const isProperty = node.type === "MemberExpression" && root.type === "Identifier" && lasting.includes(root.name);
    return node.type === "ThisExpression" || isProperty || childrenOf(node).some(reachesOut);
  };
  return makesStorage(program) || reachesOut(program);
}
