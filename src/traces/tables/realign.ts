// sacct escapes nothing, so a cell that holds the separator falls into pieces. This puts them together again.
import type { Header } from "./header.js";

const FREE_TEXT = /^(jobname|submitline|constraints|(admin|system)?comment|workdir|extra|wckey|std(in|out|err))$/;
const UNSET = "unlimited|partition_limit|invalid|unknown|none|nan|nat|";
/** What the cells of a column look like, as sacct or a data frame writes them. */
const SHAPES: readonly (readonly [key: RegExp, cell: RegExp])[] = [
  [/^jobid(raw)?$/, /^\d[\w.+-]*(\[[\d%,.:-]*\])?$/],
  [
    /^(submit|eligible|start|end)$/,
    new RegExp(`^(\\d{4}-.*|\\d{9,}(\\.0)?|0|\\d+[/.].*|.*\\d:\\d\\d \\d{4}|${UNSET})$`, "i"),
  ],
  [/^(elapsed|timelimit|suspended)$/, new RegExp(`^([\\d-]+:[\\d:.-]+|-?\\d+ days?( \\+?[\\d:.]+)?|${UNSET})$`, "i")],
  [
    /^(elapsedraw|timelimitraw|ncpus|nnodes|uid|gid|(alloc|req)(cpus|nodes))$/,
    new RegExp(`^(-?[\\d.]+K?|${UNSET})$`, "i"),
  ],
  [/^state$/, /^[A-Z_]+( by \d+)?$/],
  [/^(derived)?exitcode$/, /^(\d+:\d+)?$/],
  [/^(user|group|partition|qos|cluster)$/, /^[^\s=]*$/],
  [/^(alloc|req)tres$/, /^([\w/:.-]+=.*)?$/],
  [/^nodelist$/, /^([^[\]=]|\[[^[\]]*\])*$/],
  [/^$/, /^$/],
];

/** Whether a piece can go on a list that has commas between its items, given the pieces of it so far. */
type Continues = (piece: string, before: readonly string[]) => boolean;

const isInBrackets = (text: string): boolean => text.lastIndexOf("[") > text.lastIndexOf("]");
const resourceOf = (piece: string): string | undefined => /^[\w/:.-]+(?==)/.exec(piece)?.[0];

const LISTS: readonly (readonly [key: RegExp, continues: Continues])[] = [
  [
    /tres/,
    (piece, before) =>
      !!resourceOf(piece) && before.every((each) => ![undefined, resourceOf(piece)].includes(resourceOf(each))),
  ],
  [/^jobid$/, (_, before) => isInBrackets(before.join())],
  [/^nodelist$/, (piece, before) => before[0] !== "" && /^[\w.[\]-]+$/.test(piece)],
  [
    /^(flags|partition|licenses|(alloc|req)gres)$/,
    (piece, before) => before[0] !== "" && /^[a-z][\w:@.()-]*$/i.test(piece),
  ],
];

/** No list of sacct's has so many items, and the search grows with their square. */
const MOST_SURPLUS = 1000;

export class Realigner {
  /** The columns of free text. */
  readonly free: readonly number[];
  private readonly shapes: readonly (RegExp | undefined)[];
  private readonly lists: readonly (Continues | undefined)[];
  private readonly numbers: readonly number[];
  private readonly names: readonly number[];

  constructor(
    { keys, roles }: Header,
    private readonly separator: string,
  ) {
    this.free = [...keys.keys()].filter((i) => FREE_TEXT.test(keys[i]));
    // Only the empty column that -p adds at the end is sure to be empty.
    this.shapes = keys.map((key, i) =>
      key || i === keys.length - 1 ? SHAPES.find(([title]) => title.test(key))?.[1] : undefined,
    );
    this.lists = keys.map((key) => (separator === "," ? LISTS.find(([title]) => title.test(key))?.[1] : undefined));
    const { user, queue, partition, cluster, size, nodes, ...rest } = roles;
    const firstOf = (all: (typeof user)[]): number[] =>
      all.flatMap((columns) => columns.slice(0, 1).map(({ index }) => index));
    this.names = firstOf([user, queue, partition, cluster]);
    this.numbers = firstOf([...Object.values(rest), size, nodes]).filter((i) => !keys[i].endsWith("tres"));
  }

  /** Whether any column may hold the separator. */
  get isNeeded(): boolean {
    return this.free.length > 0 || this.lists.some(Boolean);
  }

  /** Whether these could be the first cells of a row. */
  fits(cells: readonly string[]): boolean {
    return cells.every((cell, i) => this.shapes[i]?.test(cell.trim()) ?? true);
  }

  /**
   * The cells of a row from its pieces, or undefined if they fit no row or leave its numbers in doubt. A name that is
   * in doubt, since it stands between two columns of free text, is made empty.
   */
  realigned(pieces: readonly string[]): string[] | undefined {
    const early = pieces.length - this.shapes.length > MOST_SURPLUS ? undefined : this.search(pieces, true);
    const late = early && this.search(pieces, false);
    if (!early || !late || this.numbers.some((i) => early[i] !== late[i])) return undefined;
    for (const i of this.names) if (early[i] !== late[i]) early[i] = "";
    return early;
  }

  /** Gives the surplus to the earliest columns that can take it, or to the latest. */
  private search(pieces: readonly string[], isEarly: boolean): string[] | undefined {
    const { shapes, lists, free, separator } = this;
    const surplus = pieces.length - shapes.length;
    const cells: string[] = [];
    const failed = new Set<number>();
    const fill = (column: number, taken: number): boolean => {
      if (column === shapes.length) return taken === surplus;
      const state = column * (surplus + 1) + taken;
      if (failed.has(state)) return false;
      const first = column + taken;
      const isFree = free.includes(column);
      let most = isFree ? surplus - taken : 0;
      while (taken + most < surplus && lists[column]?.(pieces[first + most + 1], pieces.slice(first, first + most + 1)))
        most++;
      for (let i = 0; i <= most; i++) {
        const more = isEarly ? most - i : i;
        const cell = (): string => pieces.slice(first, first + more + 1).join(separator);
        if ((shapes[column]?.test(cell().trim()) ?? true) && fill(column + 1, taken + more)) {
          cells[column] = cell();
          return true;
        }
      }
      failed.add(state);
      return false;
    };
    return fill(0, 0) ? cells : undefined;
  }
}
