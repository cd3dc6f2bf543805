/** A record that can stand in one chain at a time. */
@unmanaged
export class Linked {
  previous: usize;
  next: usize;
}

/** A doubly linked list of records, any of which can leave at once. */
@final
@unmanaged
export class Chain<T extends Linked> {
  first: T | null = null;
  last: T | null = null;
  length: i32 = 0;

  @inline after(item: T): T | null {
    return changetype<T | null>(item.next);
  }

  @inline push(item: T): void {
    this.insertBefore(null, item);
  }

  /** Inserts the item before `later`, or last if that is null. */
  insertBefore(later: T | null, item: T): void {
    const earlier = later ? changetype<T | null>(later.previous) : this.last;
    item.previous = changetype<usize>(earlier);
    item.next = changetype<usize>(later);
    if (earlier) earlier.next = changetype<usize>(item);
    else this.first = item;
    if (later) later.previous = changetype<usize>(item);
    else this.last = item;
    this.length++;
  }

  remove(item: T): void {
    const earlier = changetype<T | null>(item.previous);
    const later = changetype<T | null>(item.next);
    if (earlier) earlier.next = item.next;
    else this.first = later;
    if (later) later.previous = item.previous;
    else this.last = earlier;
    this.length--;
  }

  moveToEnd(item: T): void {
    this.remove(item);
    this.push(item);
  }
}
