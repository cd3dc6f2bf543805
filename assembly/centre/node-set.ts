import { allocate } from "../base/memory";

const HEADER: usize = 16;

/** A set of nodes, as bits. The sets of one centre all have the same length, with at least one bit to spare. */
@final
@unmanaged
export class NodeSet {
  /** How many 64-bit words it has. The number is even, to suit vectors. */
  words: i32;

  static of(nodes: i32): NodeSet {
    const words = ((nodes >> 7) + 1) << 1;
    const set = changetype<NodeSet>(allocate(HEADER + ((<usize>words) << 3)));
    set.words = words;
    return set;
  }

  /** What `next` returns when there is no more. */
  @inline get end(): i32 {
    return this.words << 6;
  }

  @inline word(index: i32): u64 {
    return load<u64>(changetype<usize>(this) + ((<usize>index) << 3), HEADER);
  }

  @inline setWord(index: i32, bits: u64): void {
    store<u64>(changetype<usize>(this) + ((<usize>index) << 3), bits, HEADER);
  }

  @inline has(node: i32): bool {
    return ((this.word(node >> 6) >> <u64>node) & 1) !== 0;
  }

  @inline add(node: i32): void {
    this.setWord(node >> 6, this.word(node >> 6) | ((<u64>1) << (<u64>node)));
  }

  @inline remove(node: i32): void {
    this.setWord(node >> 6, this.word(node >> 6) & ~((<u64>1) << (<u64>node)));
  }

  addRange(first: i32, end: i32): void {
    for (let node = first; node < end; node = (node | 63) + 1) {
      const count = min(end - node, 64 - (node & 63));
      this.setWord(node >> 6, this.word(node >> 6) | ((u64.MAX_VALUE >> <u64>(64 - count)) << (<u64>node)));
    }
  }

  /** Becomes the list that begins at `at`: a count of ranges, and then the first node and the end of each. */
  readList(lists: Float64Array, at: i32): void {
    this.clear();
    for (let i = 0; i < <i32>lists[at]; i++) this.addRange(<i32>lists[at + 2 * i + 1], <i32>lists[at + 2 * i + 2]);
  }

  writeList(lists: Array<f64>): void {
    const at = lists.push(0) - 1;
    for (let first = this.next(0); first < this.end; ) {
      const end = this.nextOutside(first);
      lists.push(<f64>first);
      lists.push(<f64>end);
      lists[at] = lists[at] + 1;
      first = this.next(end);
    }
  }

  clear(): void {
    for (let i = 0; i < this.words; i += 2) this.setLanes(i, i64x2.splat(0));
  }

  copy(other: NodeSet): void {
    for (let i = 0, words = this.words; i < words; i += 2) this.setLanes(i, other.lanes(i));
  }

  /** Becomes the nodes that are in both. */
  intersect(a: NodeSet, b: NodeSet): void {
    for (let i = 0, words = this.words; i < words; i += 2) this.setLanes(i, v128.and(a.lanes(i), b.lanes(i)));
  }

  include(other: NodeSet): void {
    for (let i = 0, words = this.words; i < words; i += 2) this.setLanes(i, v128.or(this.lanes(i), other.lanes(i)));
  }

  exclude(other: NodeSet): void {
    for (let i = 0, words = this.words; i < words; i += 2) this.setLanes(i, v128.andnot(this.lanes(i), other.lanes(i)));
  }

  overlaps(other: NodeSet): bool {
    for (let i = 0, words = this.words; i < words; i += 2)
      if (v128.any_true(v128.and(this.lanes(i), other.lanes(i)))) return true;
    return false;
  }

  contains(other: NodeSet): bool {
    return !other.hasAnyOf(other, this);
  }

  /** Whether one of its nodes is in `some` and not in `except`. */
  hasAnyOf(some: NodeSet, except: NodeSet): bool {
    for (let i = 0, words = this.words; i < words; i += 2)
      if (v128.any_true(v128.andnot(v128.and(this.lanes(i), some.lanes(i)), except.lanes(i)))) return true;
    return false;
  }

  count(): i32 {
    let count: u64 = 0;
    for (let i = 0, words = this.words; i < words; i += 2) count += popcnt(this.word(i)) + popcnt(this.word(i + 1));
    return <i32>count;
  }

  /** The first node of the set from `node` on. */
  @inline next(node: i32): i32 {
    return this.find(node, 0);
  }

  @inline nextOutside(node: i32): i32 {
    return this.find(node, u64.MAX_VALUE);
  }

  private find(node: i32, flip: u64): i32 {
    let index = node >> 6;
    let bits = (this.word(index) ^ flip) & (u64.MAX_VALUE << (<u64>node));
    while (bits === 0) {
      if (++index === this.words) return this.end;
      bits = this.word(index) ^ flip;
    }
    return (index << 6) + <i32>ctz(bits);
  }

  @inline private lanes(index: i32): v128 {
    return v128.load(changetype<usize>(this) + ((<usize>index) << 3), HEADER);
  }

  @inline private setLanes(index: i32, bits: v128): void {
    v128.store(changetype<usize>(this) + ((<usize>index) << 3), bits, HEADER);
  }
}
