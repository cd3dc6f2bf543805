// Which nodes of its partition each job gets, where that is settled before the run.

import { counted } from "../../base/counted.js";
import { InputError, type Path, quote, refuseAt } from "../../base/errors.js";
import type { Mixture } from "../../catalog/processes/models.js";

const PATH = ["workload", "placement"];

/** The nodes that a job may use, and what to call them. */
export interface Room {
  size: number;
  name: "machine" | "partition";
}

export function consecutive(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** The nodes that a job names, in a list or in text like "0-3,8". */
export function namedNodes(given: readonly number[] | string, room: Room, path: Path): number[] {
  const within = (node: number): number => {
    if (node < room.size) return node;
    refuseAt(
      path,
      `names node ${node}, which is off the ${room.name}: its nodes are 0 to ${room.size - 1}. Name one of those, or enlarge the ${room.name}.`,
    );
  };
  if (typeof given !== "string") return given.map(within);
  return given.split(",", room.size + 4097).flatMap((part) => {
    const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
    if (!first || Number(last) < Number(first))
      refuseAt(path, `must be a list of nodes, or like "0-3,8", not ${quote(given)}.`);
    return consecutive(Number(first), within(Number(last)) - Number(first) + 1);
  });
}

function inSlots(widths: readonly number[], room: Room, mixed: boolean): number[] {
  const widest = widths.reduce((most, width) => Math.max(most, width));
  const slots = Math.floor(room.size / widest);
  return widths.map((_, i) => widest * (mixed ? i % slots : Math.floor((i * slots) / widths.length)));
}

function inTwoGroups(widths: readonly number[], shared: number): number[] {
  const half = Math.ceil(widths.length / 2);
  const [first, second] = [widths.slice(0, half), widths.slice(half)].map((group) =>
    group.reduce((most, width) => Math.max(most, width), 0),
  );
  if (shared > Math.min(first, second)) {
    throw new InputError(
      `workload.placement.shared is ${shared}, and the two halves of the jobs have ${first} and ${counted(second, "nodes")}. Share fewer.`,
      [...PATH, "shared"],
    );
  }
  return widths.map((_, i) => (i < half ? 0 : first - shared));
}

function withNewcomer(widths: readonly number[], strategy: "on-equal" | "on-larger" | "across"): number[] {
  const [residents, width] = [widths.slice(0, -1), widths[widths.length - 1]];
  const firsts: number[] = [];
  for (const i of residents.keys()) firsts.push(i === 0 ? 0 : firsts[i - 1] + residents[i - 1]);
  const before = Math.floor(width / 2);
  const { suits, need } = {
    "on-equal": {
      suits: (each: number) => each === width,
      need: `an earlier job of its size, ${counted(width, "nodes")}`,
    },
    "on-larger": {
      suits: (each: number) => each > width,
      need: `an earlier job of more than its ${counted(width, "nodes")}`,
    },
    across: {
      suits: (_: number, i: number) => i > 0 && before > 0 && firsts[i] >= before,
      need: "two or more nodes, and two earlier jobs to lie across",
    },
  }[strategy];
  const host = residents.findIndex(suits);
  if (host < 0)
    throw new InputError(
      `placement "${strategy}" places the last job, which needs ${need}. List one under model "programs", or change the placement.`,
      PATH,
    );
  return [...firsts, firsts[host] - (strategy === "across" ? before : 0)];
}

/** The first node of each job, which has `widths` nodes in a row. Undefined if nodes are chosen as jobs start. */
export function firstNodes(
  placement: Mixture["placement"],
  widths: readonly number[],
  room: Room,
): number[] | undefined {
  if (placement === "least-loaded") return undefined;
  const firsts =
    typeof placement === "object"
      ? inTwoGroups(widths, placement.shared)
      : placement === "alike" || placement === "mixed"
        ? inSlots(widths, room, placement === "mixed")
        : withNewcomer(widths, placement);
  const needed = firsts.reduce((most, first, i) => Math.max(most, first + widths[i]), 0);
  if (needed <= room.size) return firsts;
  throw new InputError(
    `placement ${quote(placement)} runs off the ${room.name}: it needs ${needed} nodes, and it has ${room.size}. Give the jobs fewer processes, or enlarge the ${room.name}.`,
    PATH,
  );
}
