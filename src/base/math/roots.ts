/** The point between `low` and `high` at which `isBelow` turns false, to the last bit. */
export function bisect(low: number, high: number, isBelow: (x: number) => boolean): number {
  let below = low;
  let above = high;
  while (true) {
    // A positive range may span many orders of magnitude, so halve those first.
    const middle = below > 0 && above > 4 * below ? Math.sqrt(below) * Math.sqrt(above) : (below + above) / 2;
    if (!(middle > below && middle < above)) return above;
    if (isBelow(middle)) below = middle;
    else above = middle;
  }
}

/** The last place in a rising column that is not above the value, or -1. */
export function placeIn(column: ArrayLike<number>, value: number): number {
  let [low, high] = [-1, column.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (column[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
