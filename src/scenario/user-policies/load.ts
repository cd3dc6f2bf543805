import type { PolicyEntry } from "../catalog/entries.js";
import type { Mapping } from "../check.js";
import { InputError, type Path } from "../errors.js";
import { limits } from "../limits.js";
import type { Definition } from "./definition.js";
import { userEntry } from "./entry.js";

type Open = (path: string) => AsyncIterable<Uint8Array>;

let locals = 0;

async function readSource(path: string, open: Open): Promise<string> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let length = 0;
  for await (const chunk of open(path)) {
    length += chunk.length;
    if (length > limits.scenarioBytes) throw new InputError(`${path}: a policy file may have at most 1 MB.`);
    chunks.push(new Uint8Array(chunk));
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

/** The entry for a policy that is a file, a text or an object of the calling program. */
export async function loadUserPolicy(
  { name, label, source, definition }: Mapping,
  path: Path,
  open: Open,
): Promise<PolicyEntry> {
  const file = name === "custom" ? undefined : `${name}`.split(/[\\/]/).at(-1);
  const owner = { name: file?.replace(/\.m?js$/, "") ?? `${label ?? "custom"}`, file };
  try {
    if (!file && typeof source !== "string") {
      if (definition)
        return userEntry({
          ...owner,
          local: { definition: definition as Definition, serial: locals++ },
          savable: false,
        });
      throw new InputError(
        'policy "custom" needs a source: the text of its module. Or name its file, as in --policy ./my-policy.mjs.',
      );
    }
    const { translate } = await import("./translate.js");
    return userEntry({ ...owner, ...translate(file ? await readSource(`${name}`, open) : `${source}`, owner) });
  } catch (error) {
    throw error instanceof InputError ? Object.assign(error, { path }) : error;
  }
}
