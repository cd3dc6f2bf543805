import { withCommas } from "./limits.js";

/** A count with its noun, which is given in the plural: "1 job", "28,467 jobs". `show` writes the number. */
export function counted(count: number, plural: string, show: (count: number) => string = withCommas): string {
  const number = show(count);
  return `${number} ${number === "1" ? plural.replace(/(?<=ss|ch)es$|s$/, "") : plural}`;
}
