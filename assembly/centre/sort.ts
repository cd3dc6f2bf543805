/** A stable merge sort that allocates nothing once it has grown, and is linear on what is sorted already. */
export abstract class Sorter<T> {
  private readonly spare: Array<T> = [] as T[];

  abstract precedes(a: T, b: T): bool;

  /** Sorts the items from `first` up to `end`. */
  sort(items: Array<T>, first: i32, end: i32): void {
    if (end - first <= 8) {
      for (let i = first + 1; i < end; i++) {
        const item = items[i];
        let at = i;
        for (; at > first && this.precedes(item, items[at - 1]); at--) items[at] = items[at - 1];
        items[at] = item;
      }
      return;
    }
    const middle = (first + end) >> 1;
    this.sort(items, first, middle);
    this.sort(items, middle, end);
    if (!this.precedes(items[middle], items[middle - 1])) return;
    const spare = this.spare;
    spare.length = 0;
    for (let i = first; i < middle; i++) spare.push(items[i]);
    for (let left = 0, right = middle, to = first; left < spare.length; to++) {
      const item = right < end && this.precedes(items[right], spare[left]) ? items[right++] : spare[left++];
      items[to] = item;
    }
  }
}
