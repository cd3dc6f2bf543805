import { InputError } from "../../base/errors.js";

const MOST_LETTERS = 250_000_000;
/** What even an empty cell takes in a column of texts. */
const CELL_LETTERS = 3;

/** JSON leaves out empty cells, and a workbook also stores each text once, so a small file can be a huge table. */
export class CellBudget {
  private letters = 0;

  constructor(private readonly name: string) {}

  spend(cells: string[]): string[] {
    for (const cell of cells) this.letters += cell.length + CELL_LETTERS;
    if (this.letters > MOST_LETTERS)
      throw new InputError(`${this.name}: written out, its table has over 250 MB. Remove columns, or save it as CSV.`);
    return cells;
  }
}
