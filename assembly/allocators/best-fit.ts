import { MeshAllocator } from "./mesh";

/** Best Fit (Zhu 1992): the most enclosed base, in the smallest region of free bases. */
@final
export class BestFit extends MeshAllocator {
  protected choose(first: i32): i32 {
    const bases = this.bases;
    const up = this.stride;
    let best = first;
    let fewestNeighbours = 5;
    let leastRegion = 0;
    for (let base = first; base >= 0; base = bases.next(base + 1)) {
      const neighbours =
        <i32>bases.has(base - 1) + <i32>bases.has(base + 1) + <i32>bases.has(base - up) + <i32>bases.has(base + up);
      if (neighbours > fewestNeighbours) continue;
      const region = this.runThrough(base, 1) * this.runThrough(base, up);
      if (neighbours < fewestNeighbours || region < leastRegion) {
        best = base;
        fewestNeighbours = neighbours;
        leastRegion = region;
      }
    }
    return best;
  }

  private runThrough(base: i32, step: i32): i32 {
    let length = 1;
    for (let bit = base + step; this.bases.has(bit); bit += step) length++;
    for (let bit = base - step; this.bases.has(bit); bit -= step) length++;
    return length;
  }
}
