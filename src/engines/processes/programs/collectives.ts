// Collective operations as sends and receives, with process 0 as the root.
import { isPowerOfTwo } from "../../../base/math/elementary.js";
import type { COLLECTIVES } from "../../../catalog/processes/programs.js";
import type { Code } from "../code.js";

/** A process's children in a binomial tree, nearest first. */
function childrenOf({ rank, size }: Code): number[] {
  const children: number[] = [];
  for (let bit = 1; !(rank & bit) && rank + bit < size; bit *= 2) children.push(rank + bit);
  return children;
}

const parentOf = ({ rank }: Code): number => rank & (rank - 1);

/** The other processes, starting with the next, so that processes do not all turn to the same one. */
export function othersOf({ rank, size }: Code): number[] {
  return Array.from({ length: size - 1 }, (_, i) => (rank + 1 + i) % size);
}

function broadcast(code: Code, bytes: number): void {
  if (code.rank > 0) code.receive(parentOf(code));
  for (const child of childrenOf(code).reverse()) code.send(child, bytes);
}

function reduce(code: Code, bytes: number): void {
  for (const child of childrenOf(code)) code.receive(child);
  if (code.rank > 0) code.send(parentOf(code), bytes);
}

/** An all-reduce, by recursive doubling where the size allows. */
export function allReduce(code: Code, bytes: number): void {
  if (isPowerOfTwo(code.size)) {
    for (let bit = 1; bit < code.size; bit *= 2) code.exchange(code.rank ^ bit, bytes);
    return;
  }
  reduce(code, bytes);
  broadcast(code, bytes);
}

export const collectives: Record<(typeof COLLECTIVES)[number], (code: Code, bytes: number) => void> = {
  barrier: allReduce,
  broadcast,
  reduce,
  "all-reduce": allReduce,
  scatter(code, bytes) {
    if (code.rank > 0) code.receive(0);
    else for (const other of othersOf(code)) code.send(other, bytes);
  },
  gather(code, bytes) {
    if (code.rank > 0) code.send(0, bytes);
    else for (const other of othersOf(code)) code.receive(other);
  },
  "all-to-all"(code, bytes) {
    code.checkSteps(2 * code.size * (code.size - 1));
    for (const other of othersOf(code)) code.send(other, bytes);
    for (const other of othersOf(code).reverse()) code.receive(other);
  },
};
