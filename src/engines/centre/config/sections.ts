// Sorts the lines of slurm.conf by what they describe.

import type { ConfFile } from "./conf-file.js";
import { type Field, Fields, normalKey, type Place } from "./fields.js";

/** A line that describes nodes, a set of nodes or a partition, with the defaults that were in force. */
export interface Described {
  name: string;
  place: Place;
  fields: Fields;
}

export interface Sections {
  file: string;
  keys: Fields;
  nodename: Described[];
  nodeset: Described[];
  partitionname: Described[];
}

const DESCRIBING = ["nodename", "nodeset", "partitionname"] as const;
/** The rest of such a line belongs to its first key. */
const OTHER_SUBJECTS = ["downnodes", "frontendname"];

export function sectionsOf({ name, lines }: ConfFile): Sections {
  const sections: Sections = { file: name, keys: new Fields(), nodename: [], nodeset: [], partitionname: [] };
  const defaults: Record<string, Field[]> = { nodename: [], nodeset: [], partitionname: [] };
  for (const [first, ...rest] of lines) {
    const kind = DESCRIBING.find((each) => each === normalKey(first.key));
    if (kind && /^default$/i.test(first.value)) defaults[kind].push(...rest);
    else if (kind)
      sections[kind].push({ name: first.value, place: first.place, fields: new Fields([...defaults[kind], ...rest]) });
    else
      for (const field of OTHER_SUBJECTS.includes(normalKey(first.key)) ? [first] : [first, ...rest])
        sections.keys.set(field);
  }
  return sections;
}
