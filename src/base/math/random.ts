import { fingerprint } from "./hash.js";

/** Uniform numbers in [0, 1) for the changes that the host makes to a log: sfc32, by Doty-Humphrey. */
export function uniformStream(seed: number, stream: number, purpose: string): () => number {
  const key = fingerprint([seed, stream, purpose]);
  let a = 0;
  let b = Number.parseInt(key.slice(0, 8), 16) | 0;
  let c = Number.parseInt(key.slice(8), 16) | 0;
  let counter = 1;
  const next = (): number => {
    const sum = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 0x100000000;
  };
  for (let i = 0; i < 15; i++) next();
  return next;
}

/** Shuffles in place. */
export function shuffled<T extends Int32Array | number[]>(items: T, random: () => number): T {
  for (let i = items.length - 1; i > 0; i--) {
    const other = Math.floor(random() * (i + 1));
    [items[i], items[other]] = [items[other], items[i]];
  }
  return items;
}
