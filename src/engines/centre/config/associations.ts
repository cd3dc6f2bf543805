// The tree of accounts and users.

import { counted } from "../../../base/counted.js";
import { quote } from "../../../base/errors.js";
import { type ExportRow, rowsOf } from "./exports.js";
import { Fields, faultAt, type Place, placeText } from "./fields.js";
import type { Notes } from "./notes.js";
import { boundsOf, type Limited } from "./qos.js";
import type { TextFile } from "./text-file.js";
import { applyChanges, type WhatIf } from "./what-if.js";

export interface Association extends Limited {
  /** Parents come before their children, and the root is 0. */
  index: number;
  parent?: Association;
  isUser: boolean;
  /** Infinite for Fairshare=parent. */
  shares: number;
  priority: number;
  usage: number;
}

/** Who ran a job. */
export interface Owner {
  account: string;
  user: string;
}

/** An association before its fields are read. */
interface Draft extends Partial<Owner> {
  name: string;
  parent: string;
  fields: Fields;
  place?: Place;
}

const ROOT = "root";
const IRRELEVANT =
  /^(Cluster|ID|LFT|RGT|Lineage|ParentID|Par ID|QOS|Def ?QOS|Default\w+|Description|Organization|AdminLevel|Coordinator|WCKeys|Comment)$/i;
const DUMP_LINE = /^(Cluster|Parent|Account|User) - '?([^':]+)'?(.*)$/;

export const isDump = (lines: readonly string[]): boolean => lines.some((text) => text.startsWith("Parent - "));

/** The lines of sacctmgr dump, as the rows that sacctmgr show would give. */
function dumpedRows({ name, lines }: TextFile): ExportRow[] {
  let parent = ROOT;
  return lines.flatMap((text, i) => {
    const [, kind, subject, rest] = DUMP_LINE.exec(text.trim()) ?? [];
    if (kind === "Parent") parent = subject;
    if (kind === undefined || kind === "Parent") return [];
    const place = { file: name, line: i + 1 };
    const identity = { Cluster: { Account: ROOT }, Account: { Account: subject, ParentName: parent } }[kind] ?? {
      Account: parent,
      User: subject,
    };
    // The name of a type of GPU follows a colon too.
    const pairs = [...rest.matchAll(/:(\w+)=(?:'([^']*)'|((?:gres\/gpu:|[^:])*))/g)].map(([, key, quoted, plain]) => [
      key,
      quoted ?? plain,
    ]);
    return [
      {
        place,
        fields: new Fields([...Object.entries(identity), ...pairs].map(([key, value]) => ({ key, value, place }))),
      },
    ];
  });
}

const keyOf = (account: string, user = "", partition = ""): string => `${account}|${user}|${partition}`;

function draftsOf(file: TextFile, cluster: string | undefined, notes: Notes): Map<string, Draft> {
  const drafts = new Map<string, Draft>();
  let hasParents = false;
  for (const { fields, place } of isDump(file.lines) ? dumpedRows(file) : rowsOf(file, "associations", cluster)) {
    const [account = ROOT, user, partition, parent] = ["Account", "User", "Partition", "ParentName|Par Name"].map(
      (key) => fields.text(key),
    );
    hasParents ||= parent !== undefined;
    drafts.set(keyOf(account, user, partition), {
      name: user ?? account,
      user,
      parent: user ? account : (parent ?? ROOT),
      fields,
      place,
    });
  }
  if (!hasParents && [...drafts.values()].some(({ user, name }) => !user && name !== ROOT))
    notes.add(
      `${file.name} has no column ParentName, so every account stands directly under root.`,
      "a flat tree of accounts",
    );
  return drafts;
}

function associationOf(
  { fields, user }: Draft,
  index: number,
  parent: Association | undefined,
  notes: Notes,
): Association {
  const inherited = (own: Limited["perJob"], above?: Limited["perJob"]): Limited["perJob"] =>
    new Map([...(above ?? []), ...own]);
  const shares = "Fairshare|Share|Shares";
  const association = {
    index,
    parent,
    isUser: user !== undefined,
    shares: /^(parent|2147483647)$/i.test(fields.text(shares) ?? "") ? Infinity : (fields.count(shares) ?? 1),
    priority: fields.bound("Priority") ?? parent?.priority ?? 0,
    usage: 0,
    group: boundsOf(fields, "GrpTRES", "GrpJobs", notes),
    perUser: inherited(boundsOf(fields, undefined, "MaxJobs", notes), parent?.perUser),
    perJob: inherited(boundsOf(fields, "MaxTRES|MaxTRESPerJob", undefined, notes), parent?.perJob),
    maxWall: fields.seconds("MaxWall|MaxWallDurationPerJob") ?? parent?.maxWall,
  };
  notes.unread(fields, IRRELEVANT);
  return association;
}

export class Associations {
  readonly all: Association[] = [];
  private readonly byKey = new Map<string, Association>();

  /** Owners whom the file lacks are added with one share each. */
  constructor(
    file: TextFile | undefined,
    cluster: string | undefined,
    owners: Iterable<Owner>,
    whatIf: WhatIf,
    notes: Notes,
  ) {
    const drafts = file ? draftsOf(file, cluster, notes) : new Map<string, Draft>();
    const users = new Set([...drafts.values()].map(({ parent, user }) => keyOf(parent, user)));
    const add = (account: string, user?: string): void => {
      if (!drafts.has(keyOf(account, user)))
        drafts.set(keyOf(account, user), {
          name: user ?? account,
          user,
          parent: user ? account : ROOT,
          fields: new Fields(),
        });
    };
    const strangers = new Set<string>();
    if (!file) add(ROOT, ROOT);
    for (const { account, user } of owners) {
      if (users.has(keyOf(account, user))) continue;
      strangers.add(`${user} in ${account}`);
      add(account, user);
    }
    for (const account of [ROOT, ...[...drafts.values()].map(({ parent }) => parent)]) add(account);
    const named = new Set([...drafts.values()].flatMap(({ user, name, place }) => (place && !user ? [name] : [])));
    const orphan = [...drafts.values()].find(({ user, parent }) => !user && parent !== ROOT && !named.has(parent));
    if (orphan?.place)
      notes.add(
        `${placeText(orphan.place)}: the parent ${quote(orphan.parent)} has no row of its own. It is put under root, with one share.`,
        "missing associations",
      );
    if (file && strangers.size > 0)
      notes.add(
        `${file.name} lacks ${counted(strangers.size, "associations")} of the log, such as ${quote([...strangers][0])}. Each has one share.`,
        "missing associations",
      );
    const all = [...drafts.values()];
    applyChanges(
      whatIf.account,
      "account",
      all.filter(({ user }) => !user),
    );
    applyChanges(
      whatIf.user,
      "user",
      all.filter(({ user }) => user),
    );

    const build = (key: string, below: readonly string[]): Association => {
      const draft = drafts.get(key) as Draft;
      if (draft.place && below.includes(key))
        throw faultAt(draft.place, `account ${quote(draft.name)} is its own ancestor. Correct its parent.`);
      const parentKey = keyOf(draft.parent);
      const parent = key === keyOf(ROOT) ? undefined : (this.byKey.get(parentKey) ?? build(parentKey, [...below, key]));
      const association = associationOf(draft, this.all.length, parent, notes);
      this.all.push(association);
      this.byKey.set(key, association);
      // A job in a partition for which its user has no association falls back on any.
      if (!drafts.has(keyOf(draft.parent, draft.user))) this.byKey.set(keyOf(draft.parent, draft.user), association);
      return association;
    };
    for (const key of [keyOf(ROOT), ...drafts.keys()]) if (!this.byKey.has(key)) build(key, []);
  }

  of({ account, user }: Owner, partition = ""): Association {
    return (this.byKey.get(keyOf(account, user, partition)) ?? this.byKey.get(keyOf(account, user))) as Association;
  }

  /** Takes the usage of each user from sshare. That of an account is the sum of its users'. */
  readUsage(file: TextFile, cluster: string | undefined): void {
    for (const { fields, place } of rowsOf(file, "usage", cluster)) {
      const [account = ROOT, user, partition, usage = "0"] = ["Account", "User", "Partition", "RawUsage"].map((key) =>
        fields.text(key),
      );
      if (!/^\d+$/.test(usage)) throw faultAt(place, `RawUsage must be a whole number, not ${quote(usage)}.`);
      const association: Association | undefined = user ? this.of({ account, user }, partition) : undefined;
      if (association) association.usage += Number(usage);
    }
  }
}
