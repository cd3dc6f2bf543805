import { MeshAllocator } from "./mesh";

/** First Fit (Zhu 1992): the first free frame in scan order. */
@final
export class FirstFit extends MeshAllocator {
  protected choose(first: i32): i32 {
    return first;
  }
}
