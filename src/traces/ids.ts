// The id of a job is a number and a suffix, as in 70_3 or 70.server. Suffixes are few, so millions of ids need no strings.
import { CategoryColumn, MISSING, NumberColumn, type Numbers } from "./columns.js";
import type { Log } from "./log.js";

type Ids = Pick<Log, "id" | "idSuffix">;

export class IdColumn {
  readonly numbers = new NumberColumn();
  readonly suffixes = new CategoryColumn();

  push(id: string): void {
    const digits = /^(0|[1-9]\d{0,14})?/.exec(id)?.[0] ?? "";
    this.numbers.push(digits === "" ? MISSING : Number(digits));
    this.suffixes.push(this.suffixes.codeOf(id.slice(digits.length)));
  }

  finish(): Ids {
    return { id: this.numbers.finishFilled(), idSuffix: this.suffixes.finish() };
  }
}

/** A number if every id of the log is one. */
export function idOf({ id, idSuffix }: Ids, row: number): number | string {
  return idSuffix ? `${id[row] === MISSING ? "" : id[row]}${idSuffix.names[idSuffix.codes[row]]}` : id[row];
}

export function idsOf(log: Ids): Numbers | string[] {
  return log.idSuffix ? Array.from(log.id, (_, row) => `${idOf(log, row)}`) : log.id;
}
