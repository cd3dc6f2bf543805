// Batsim's workloads. A job has no runtime of its own: only a profile of delays gives one.

import { InputError, quote } from "../../base/errors.js";
import { isMapping, type Mapping, parseNumber } from "../../settings/check.js";
import { LogBuilder } from "../builder.js";
import type { Log } from "../log.js";

const MOST_NESTED = 100;

function textOf(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : `${value ?? ""}`;
}

export function batsimLog(
  workload: Mapping,
  profiles: ReadonlyMap<string, unknown>,
  jobs: Iterable<Mapping>,
  name: string,
): Log {
  const number = (owner: Mapping, key: string, whose: string): number => {
    const value = owner[key];
    const parsed = typeof value === "string" ? parseNumber(value) : value;
    if (value == null || Number.isFinite(parsed)) return (parsed ?? NaN) as number;
    throw new InputError(`${name}: ${quote(key)} of ${whose} is ${quote(value)}, which is not a number. Mend it.`);
  };

  const delays = new Map<string, number>();
  /** NaN for a profile of flops and bytes, whose time depends on a platform. */
  function delayOf(title: string, depth: number): number {
    const profile = profiles.get(title);
    const whose = `profile ${quote(title)}`;
    if (!isMapping(profile)) throw new InputError(`${name}: there is no ${whose}. Add it under "profiles".`);
    if (depth > MOST_NESTED) throw new InputError(`${name}: ${whose} contains itself. Mend its "seq".`);
    if (!delays.has(title)) {
      const { type, seq } = profile;
      const parts = /^(composed|Sequential)/.test(textOf(type)) && Array.isArray(seq) ? seq : undefined;
      const once = parts?.reduce((sum: number, part) => sum + delayOf(textOf(part), depth + 1), 0);
      const times = number(profile, "repeat" in profile ? "repeat" : "nb", whose);
      const isDelay = /^\s*delay(profile)?\s*$/i.test(textOf(type));
      if ("delay" in profile && !isDelay)
        throw new InputError(`${name}: ${whose} has a delay, but its type is ${quote(type)}. Make it "delay".`);
      const own = isDelay ? number(profile, "delay", whose) : NaN;
      delays.set(title, once === undefined ? own : once * (Number.isNaN(times) ? 1 : times));
    }
    return delays.get(title) as number;
  }

  const builder = new LogBuilder(name, "batsim", ["profile"]);
  let place = 0;
  for (const job of jobs) {
    const whose = `job ${++place}`;
    const profile = textOf(job.profile);
    const runtime = delayOf(profile, 0);
    const [submit, size, estimate] = ["subtime", "res", "walltime"].map((key) => number(job, key, whose));
    if (!Number.isFinite(runtime)) builder.dropped.add("profile with no delay", place);
    else
      builder.add(
        { id: textOf(job.id), submit, size, runtime, estimate, user: textOf(job.user), others: [profile] },
        place,
      );
  }
  const processors = number(workload, "nb_res", "the workload");
  return builder.finish({ unit: "processors", processors: processors >= 1 ? Math.floor(processors) : undefined });
}
