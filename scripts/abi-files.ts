// Writes both sides of the kernel's interface from its description in abi.ts.
import { readdirSync, readFileSync } from "node:fs";
import { constants, constructors, type Declaration, enums, functions, hostCalls, records, subclasses } from "./abi.js";

const BYTES: Readonly<Record<string, number>> = { f64: 8, i64: 8, i32: 4, usize: 4 };
const NUMBERS = Object.keys(BYTES);

const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
const upperCase = (name: string): string => name.replace(/(?<=.)(?=[A-Z])/g, "_").toUpperCase();

/** The lines of some items, each under its comment. */
function lines(items: readonly string[], indent: string, write: (item: string, place: number) => string): string {
  const written = items.map((each, place) => {
    const [item, comment] = each.split(" // ");
    return `${comment ? `${indent}/** ${comment} */\n` : ""}${indent}${write(item, place)}\n`;
  });
  return written.join("");
}

function layoutOf({ items }: Declaration): { name: string; type: string; offset: number }[] {
  let end = 0;
  return items.map((item) => {
    const [name, type] = item.split(/: | \/\/ /);
    const offset = Math.ceil(end / BYTES[type]) * BYTES[type];
    end = offset + BYTES[type];
    return { name, type, offset };
  });
}

/** The distance between two records in an array. One that holds an integer is padded to suit vectors. */
function bytesOf(record: Declaration): number {
  const fields = layoutOf(record);
  const { type, offset } = fields[fields.length - 1];
  const unit = fields.every((field) => field.type === "f64") ? 8 : 16;
  return Math.ceil((offset + BYTES[type]) / unit) * unit;
}

/** `made` is the class that a generated constructor makes. */
function signatureOf(text: string): { name: string; parameters: string[][]; result: string; made?: string } {
  const [, name, list, result, made] = /^(\w+)\((.*)\): (\w+)(?: = new (\w+))?$/.exec(text) ?? [];
  return { name, parameters: list ? list.split(", ").map((each) => each.split(": ")) : [], result, made };
}

function kernelDeclarations(): string[] {
  const checks = Object.entries(records).flatMap(([record, declaration]) =>
    layoutOf(declaration).map(
      ({ name, offset }) =>
        `if (offsetof<${record}Record>("${name}") !== ${offset}) ERROR("The host looks for ${record}.${name} elsewhere.");\n`,
    ),
  );
  return [
    lines(constants, "", (constant) => `export const ${constant};`),
    ...Object.entries(enums).map(
      ([name, { comment, items }]) =>
        `/** ${comment} */\nexport enum ${name} {\n${lines(items, "  ", (item) => `${pascalCase(item)},`)}}\n` +
        `export const ${upperCase(name)}_COUNT = ${items.length};\n`,
    ),
    ...Object.entries(records).map(
      ([name, record]) =>
        `/** ${record.comment} */\n@unmanaged\nexport class ${name}Record {\n${lines(record.items, "  ", (field) => `${field};`)}}\n` +
        `export const ${upperCase(name)}_BYTES: usize = ${bytesOf(record)};\n`,
    ),
    `// The compiler runs these checks, and they leave no code.\n${checks.join("")}`,
  ];
}

function hostRecord(name: string, record: Declaration): string {
  const table = (suffix: string, bytes: number, isWanted: (type: string) => boolean): string => {
    const fields = layoutOf(record).filter(({ type }) => isWanted(type));
    const entries = fields.map((field) => `${field.name}: ${field.offset / bytes}`).join(", ");
    return entries && `export const ${upperCase(name)}_${suffix} = { ${entries} } as const;\n`;
  };
  const tables = table("FLOATS", 8, (type) => type === "f64") + table("INTEGERS", 4, (type) => type !== "f64");
  return `/** ${record.comment} */\n${tables}export const ${upperCase(name)}_WIDTH = ${bytesOf(record) / 8};\n`;
}

/** The host's type for one of the kernel's. `objectType` says how an instance of a class is passed. */
function hostType(type: string, objectType: (name: string) => string): string {
  const [name, orNull] = type.split(" | ");
  if (name in enums || name === "void") return name;
  if (name === "bool") return "boolean";
  return NUMBERS.includes(name) ? "number" : objectType(name) + (orNull ? " | null" : "");
}

function hostSignature(
  text: string,
  objectType: (name: string) => string,
  resultType: (name: string) => string,
): string {
  const { name, parameters, result } = signatureOf(text);
  const list = parameters.map(([parameter, type]) => `${parameter}: ${hostType(type, objectType)}`);
  return `${name}(${list.join(", ")}): ${resultType(result)};`;
}

function hostDeclarations(): string[] {
  const asAddress = (): string => "number";
  const asArgument = (name: string): string =>
    name === "Float64Array"
      ? "readonly number[] | Float64Array"
      : `Instance<${[name, ...(subclasses[name] ?? [])].map((each) => `"${each}"`).join(" | ")}>`;
  const direct = (text: string): string =>
    hostSignature(text, asAddress, (result) => hostType(result === "bool" ? "i32" : result, asAddress));
  const asRecipe = (text: string): string => hostSignature(text, asArgument, (result) => `Recipe<"${result}">`);
  return [
    'import { type Instance, type Recipe, recipeBuilders } from "./recipe.js";\n',
    lines(constants, "", (constant) => `export const ${constant};`),
    ...Object.entries(enums).map(([name, { comment, items }]) => {
      const members = lines(items, "  ", (item, place) => `${item.includes("-") ? `"${item}"` : item}: ${place},`);
      return `/** ${comment} */\nexport const ${name} = {\n${members}} as const;\nexport type ${name} = (typeof ${name})[keyof typeof ${name}];\n`;
    }),
    "// A record's fields, as indices into memory seen as floats or as 32-bit integers, and its width in floats.\n",
    ...Object.entries(records).map(([name, record]) => hostRecord(name, record)),
    `/** What the kernel asks of its host. */\nexport interface HostCalls {\n${lines(hostCalls, "  ", direct)}}\n`,
    `/** The exports that the host calls directly. An object is passed by its address. */\nexport interface KernelFunctions {\n${lines(Object.values(functions).flat(), "  ", direct)}}\n`,
    `interface Recipes {\n${lines(Object.values(constructors).flat(), "  ", asRecipe)}}\n`,
    "/** Each of these describes a call to the kernel's constructor of the same name. */\nexport const recipes = recipeBuilders<Recipes>();\n",
  ];
}

/** The signature of each export, by its file under assembly/. */
export function exportsByFile(): [file: string, signatures: string[]][] {
  const files = [...new Set([...Object.keys(constructors), ...Object.keys(functions)])].sort();
  return files.map((file) => [file, [...(constructors[file] ?? []), ...(functions[file] ?? [])]]);
}

/** The imports of those of these names that are classes or enums of the kernel. */
function importsOf(names: ReadonlySet<string>): string[] {
  const root = new URL("../assembly/", import.meta.url);
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
  return files.sort().flatMap((file) => {
    const declared = readFileSync(new URL(file, root), "utf8").match(/(?<=^export (?:abstract )?(?:class|enum) )\w+/gm);
    const wanted = declared?.filter((name) => names.has(name)) ?? [];
    return wanted.length > 0 ? [`import { ${wanted.join(", ")} } from "./${file.slice(0, -3)}";\n`] : [];
  });
}

/** The kernel's entry file: the exports that are written by hand, and then the generated constructors. */
function kernelExports(): string[] {
  const written = exportsByFile().flatMap(([path, signatures]) => {
    const names = signatures.map(signatureOf).flatMap(({ name, made }) => (made ? [] : [name]));
    return names.length > 0 ? [`export { ${names.join(", ")} } from "./${path}";\n`] : [];
  });
  const generated = Object.values(constructors)
    .flat()
    .filter((text) => signatureOf(text).made);
  const wrappers = generated.map((text) => {
    const { parameters, made } = signatureOf(text);
    const call = `new ${made}(${parameters.map(([name]) => name).join(", ")})`;
    return `export function ${text.split(" = ")[0]} {\n  return ${call};\n}\n`;
  });
  return [written.join(""), importsOf(new Set(generated.join().match(/\b[A-Z]\w*/g))).join(""), ...wrappers];
}

/** The content of each generated file, by its path. */
export function abiFiles(): Record<string, string> {
  const file = (parts: readonly string[]): string =>
    ["// Generated from scripts/abi.ts by `npm run generate`. Edit that, not this.\n", ...parts].join("\n");
  return {
    "assembly/abi.ts": file(kernelDeclarations()),
    "assembly/host.ts": file([lines(hostCalls, "", (call) => `export declare function ${call};`)]),
    "assembly/index.ts": file(kernelExports()),
    "src/kernel/abi.ts": file(hostDeclarations()),
  };
}
