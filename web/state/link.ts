// A scenario in a link: #v1.<base64url of deflated JSON>. A browser never sends that part to the host.

import { bytesOfStream, collect } from "../../src/base/bytes.js";
import { InputError } from "../../src/base/errors.js";
import { limits } from "../../src/base/limits.js";
import type { View } from "../../src/charts/figures.js";
import { isMapping } from "../../src/settings/check.js";

const LINK_VERSION = 1;
const VIEW_TYPES = {
  metric: "string",
  x: "string",
  xMetric: "string",
  overlay: "boolean",
  ratio: "boolean",
  logX: "boolean",
  logY: "boolean",
};

export interface Shared {
  text: string;
  view: View;
}

/** The parts of a view that have the right type. Their values are checked when they meet a report. */
export function viewOf(given: unknown): View {
  const values = isMapping(given) ? given : {};
  return Object.fromEntries(
    Object.entries(VIEW_TYPES).flatMap(([key, type]) => (typeof values[key] === type ? [[key, values[key]]] : [])),
  );
}

export async function fragmentOf(shared: Shared): Promise<string> {
  const packed = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpacked(payload: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  const inflated = bytesOfStream(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
  const refusal = "The link holds more than the 1 MB that a scenario may have.";
  // JSON can take two bytes for one of the scenario, as for a line break.
  return new Response(await collect(inflated, 2 * limits.scenarioBytes, refusal)).json();
}

/** What a link shares, or undefined if the fragment is no link to a scenario. */
export async function sharedIn(fragment: string): Promise<Shared | undefined> {
  const [, version, payload] = /^#v(\d{1,6})\.(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) !== LINK_VERSION)
    throw new InputError(
      `The link has format ${version}, and this page reads format ${LINK_VERSION}. Open it in the parsched that made it.`,
    );
  const content = await unpacked(payload).catch((error) => {
    if (error instanceof InputError) throw error;
  });
  if (!isMapping(content) || typeof content.text !== "string")
    throw new InputError("The link is damaged, perhaps cut short on its way. Ask for it again.");
  return { text: content.text, view: viewOf(content.view) };
}
