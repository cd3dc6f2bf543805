import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/environment.js";

/** The path of a file that release 0.1.0 wrote or read. */
export const frozen = (name) => join(ROOT, "test/released/0.1.0", name);
export const frozenJson = (name) => JSON.parse(readFileSync(frozen(name), "utf8"));
