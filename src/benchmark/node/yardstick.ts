// The yardstick is a hand-written C++ simulator of three policies. It ships as source, and is built where it is run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, quote } from "../../base/errors.js";
import { builtFile } from "../../platform/built-files.js";
import type { YardstickCase } from "../workloads.js";
import type { Race } from "./race.js";

const compiler = (): string => process.env.CXX || "c++";

export function hasCompiler(): boolean {
  return spawnSync(compiler(), ["--version"], { stdio: "ignore" }).status === 0;
}

/** Compiles the yardstick into a folder, and returns the program's path. */
export function buildYardstick(folder: string): string {
  const program = join(folder, "yardstick");
  const source = fileURLToPath(builtFile("../bench/yardstick.cpp"));
  const args = ["-std=gnu++17", "-O3", "-march=native", "-o", program, source];
  const { status, error, stderr } = spawnSync(compiler(), args, { encoding: "utf8" });
  if (status === 0) return program;
  const cause = error ? "was not found" : `failed: ${stderr.trim().split("\n")[0]}`;
  throw new InputError(`the yardstick needs a C++ compiler, and ${quote(compiler())} ${cause}. Name one in CXX.`);
}

/** The yardstick reads no log: each side draws its own jobs from the same model. */
export function yardstickRace(program: string, { name, scenario, args }: YardstickCase, jobs: number): Race {
  const shown = ["yardstick", ...args(jobs)].join(" ");
  return { name, jobs, scenario: scenario(jobs), shown, command: [program, ...args(jobs)] };
}
