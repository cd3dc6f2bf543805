// Keys and their values, from a line of slurm.conf or a row of sacctmgr's. Each remembers where it was set.

import { errorAt, InputError, type Path, pathText, quote } from "../../../base/errors.js";
import { parseNumber } from "../../../settings/check.js";
import { parseTres, slurmSeconds, type Tres } from "./formats.js";

/** A line of a file, or the setting of a what-if. */
export type Place = { file: string; line: number } | Path;

export interface Field {
  key: string;
  value: string;
  place: Place;
}

export function placeText(place: Place): string {
  return "file" in place ? `${place.file}:${place.line}` : pathText(place);
}

export function faultAt(place: Place, detail: string): InputError {
  return "file" in place
    ? errorAt(place.file, place.line, detail)
    : new InputError(`${pathText(place)}: ${detail}`, place);
}

export function refuseField({ key, value, place }: Field, expected: string): never {
  throw faultAt(place, `${key} must be ${expected}, not ${quote(value)}.`);
}

/** Keys ignore case, and sacctmgr puts spaces in some. */
export const normalKey = (key: string): string => key.toLowerCase().replaceAll(" ", "");

const UNLIMITED = /^(infinite|unlimited|-1)$/i;
const LARGEST = 2 * 2_147_483_647;

/** A key is written with its other spellings, as in "CPUs|Procs". Of those, the one set last counts. */
export class Fields {
  private readonly all = new Map<string, Field>();
  /** The keys that have been asked for. Any other is not modelled. */
  readonly known = new Set<string>();

  constructor(fields: Iterable<Field> = []) {
    for (const field of fields) this.set(field);
  }

  set(field: Field): void {
    this.all.delete(normalKey(field.key));
    this.all.set(normalKey(field.key), field);
  }

  [Symbol.iterator](): Iterator<Field> {
    return this.all.values();
  }

  /** An empty value is no value. */
  get(spellings: string): Field | undefined {
    const keys = spellings.split("|");
    for (const key of keys) this.known.add(key);
    const wanted = keys.map(normalKey);
    const last = wanted.length === 1 ? wanted[0] : [...this.all.keys()].findLast((key) => wanted.includes(key));
    const field = this.all.get(last ?? "");
    return field?.value === "" ? undefined : field;
  }

  unread(): Field[] {
    const known = new Set([...this.known].map(normalKey));
    return [...this.all].flatMap(([key, field]) => (known.has(key) || field.value === "" ? [] : [field]));
  }

  text(key: string): string | undefined {
    return this.get(key)?.value;
  }

  /** The items of a list, in lower case. */
  words(key: string): string[] {
    return (
      this.text(key)
        ?.toLowerCase()
        .split(/\s*,\s*/)
        .filter(Boolean) ?? []
    );
  }

  isYes(key: string): boolean {
    return /^(yes|y|true|up|1)$/i.test(this.text(key) ?? "");
  }

  number(key: string): number | undefined {
    const field = this.get(key);
    const value = field && parseNumber(field.value);
    return field && !((value as number) >= 0 && (value as number) <= LARGEST)
      ? refuseField(field, "a number of at least 0")
      : value;
  }

  count(key: string, least = 0, most = LARGEST): number | undefined {
    const field = this.get(key);
    if (!field) return undefined;
    const value = /^\d+k$/i.test(field.value) ? 1024 * Number.parseInt(field.value, 10) : parseNumber(field.value);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return refuseField(
      field,
      most < LARGEST ? `a whole number from ${least} to ${most}` : `a whole number of at least ${least}`,
    );
  }

  /** A count that may be UNLIMITED, which is the same as not set. */
  bound(key: string, least = 0): number | undefined {
    return UNLIMITED.test(this.text(key) ?? "") ? undefined : this.count(key, least);
  }

  /** A time in Slurm's notation, in which a bare number is minutes. */
  seconds(key: string): number | undefined {
    const field = this.get(key);
    if (!field || /^none$/i.test(field.value)) return undefined;
    if (UNLIMITED.test(field.value)) return Infinity;
    return slurmSeconds(field.value) ?? refuseField(field, "a time such as 30, 12:00:00, 2-00:00:00 or UNLIMITED");
  }

  tres(key: string): Tres {
    const field = this.get(key);
    if (!field || UNLIMITED.test(field.value)) return new Map();
    return parseTres(field.value) ?? refuseField(field, "a list such as cpu=64,mem=100G,gres/gpu=4");
  }
}
