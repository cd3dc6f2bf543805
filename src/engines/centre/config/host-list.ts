// Slurm's host lists, such as n[01-04,07],g1.

import { quote } from "../../../base/errors.js";
import { limits, withCommas } from "../../../base/limits.js";
import { faultAt, type Place } from "./fields.js";

const LONGEST_NAME = 256;

export function tooManyNodes(place: Place, what: string): Error {
  return faultAt(place, `${what} more than ${withCommas(limits.nodes)} nodes, which is the limit. Check the ranges.`);
}

/** The names, in the order written. */
export function expandHosts(list: string, place: Place): string[] {
  const malformed = (): Error => faultAt(place, `${quote(list)} is no host list. Write one like n[01-04,07],g1.`);
  const hosts: string[] = [];
  const items = list.match(/(?:[^,[\]\s]|\[[^[\]]*\])+|[[\]]/g) ?? [];
  for (const item of items) {
    let names = [""];
    for (const [i, part] of item.split(/\[([^\]]*)\]/).entries()) {
      if (/[[\]]/.test(part) || names[0].length + (i % 2 === 0 ? part.length : 0) > LONGEST_NAME) throw malformed();
      const endings: string[] = i % 2 === 0 ? [part] : [];
      for (const range of i % 2 === 0 ? [] : part.split(",")) {
        const [, first, last = first] = /^(\d{1,15})(?:-(\d{1,15}))?$/.exec(range.trim()) ?? [];
        if (first === undefined || Number(last) < Number(first)) throw malformed();
        if (hosts.length + names.length * (endings.length + Number(last) - Number(first) + 1) > limits.nodes)
          throw tooManyNodes(place, `the host list ${quote(list)} names`);
        for (let n = Number(first); n <= Number(last); n++) endings.push(`${n}`.padStart(first.length, "0"));
      }
      names = names.flatMap((name) => endings.map((ending) => name + ending));
    }
    for (const name of names) hosts.push(name);
  }
  return hosts;
}

/** A name without the number that ends it, and that number's digits. */
export function splitHost(name: string): [prefix: string, digits: string] {
  const digits = /\d{0,15}$/.exec(name)?.[0] ?? "";
  return [name.slice(0, name.length - digits.length), digits];
}

/** A text that sorts as Slurm orders nodes: by name, with numbers by value. */
export function sortKeyOf(name: string): string {
  return name.replace(/\d+/g, (digits) => digits.padStart(15, "0"));
}

/** The host list of some names that are in order. */
export function hostListOf(names: readonly string[]): string {
  const groups: { prefix: string; ranges: [first: string, last: string][] }[] = [];
  for (const name of names) {
    const [prefix, digits] = splitHost(name);
    const group = groups.at(-1);
    const range = group?.ranges.at(-1);
    if (group?.prefix !== prefix || !range?.[0] || !digits) groups.push({ prefix, ranges: [[digits, digits]] });
    else if (`${Number(range[1]) + 1}`.padStart(range[0].length, "0") === digits) range[1] = digits;
    else group.ranges.push([digits, digits]);
  }
  return groups
    .map(({ prefix, ranges }) => {
      const text = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
      return /[,-]/.test(text) ? `${prefix}[${text}]` : prefix + text;
    })
    .join();
}
