import { Column } from "../base/memory";

/**
 * A row of numbers in which the next that reaches a bound is found in logarithmic time. Node n holds
 * the greatest of nodes 4n to 4n + 3. The row begins at node `length`, a power of four.
 */
@final
export class MaxTree {
  private nodes: Column<f32> = Column.of<f32>(0);
  private length: i32 = 0;
  private capacity: i32 = 0;

  /** Makes it a row of so many infinities. */
  reset(length: i32): void {
    if (length > this.capacity) {
      this.capacity = length;
      this.nodes = Column.of<f32>(2 * length);
    }
    this.length = length;
    for (let node = 0; node < 2 * length; node += 4) this.nodes.setLanes(node, f32x4.splat(Infinity));
  }

  @inline raiseToInfinity(index: i32): void {
    const nodes = this.nodes;
    for (let node = this.length + index; nodes[node] !== Infinity; node >>= 2) nodes[node] = Infinity;
  }

  @inline set(index: i32, value: f32): void {
    const nodes = this.nodes;
    let node = this.length + index;
    nodes[node] = value;
    for (; node >= 16; node >>= 2) {
      // As bits, floats that are not negative compare without a branch.
      const four = nodes.addressOf(node & ~3);
      const most = max(max(load<i32>(four), load<i32>(four, 4)), max(load<i32>(four, 8), load<i32>(four, 12)));
      store<i32>(nodes.addressOf(node >> 2), most);
    }
  }

  /** The first index from this one on whose number is at least `bound`. There must be one. */
  @inline next(index: i32, bound: f32): i32 {
    const bounds = f32x4.splat(bound);
    let node = this.length + index;
    let hits = this.reaching(node & ~3, bounds) >> (node & 3);
    while (hits === 0) {
      node = (node >> 2) + 1;
      hits = this.reaching(node & ~3, bounds) >> (node & 3);
    }
    node += ctz(hits);
    while (node < this.length) node = 4 * node + ctz(this.reaching(4 * node, bounds));
    return node - this.length;
  }

  @inline private reaching(first: i32, bounds: v128): i32 {
    return i32x4.bitmask(f32x4.ge(this.nodes.lanes(first), bounds));
  }
}
