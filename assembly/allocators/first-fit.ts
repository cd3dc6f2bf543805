import { Allocator } from "./allocator";
import { MeshAllocator } from "./mesh";

/** First Fit (Zhu 1992): the first free frame in scan order. */
@final
class FirstFit extends MeshAllocator {
  protected choose(first: i32): i32 {
    return first;
  }
}

export function firstFit(width: i32, height: i32, nearSquare: bool): Allocator {
  return new FirstFit(width, height, nearSquare);
}
