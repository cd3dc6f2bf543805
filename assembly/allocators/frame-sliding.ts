import { Allocator } from "./allocator";
import { MeshAllocator } from "./mesh";

/**
 * Frame Sliding (Chuang and Tzeng 1991): from the first free node, the frame moves in strides of
 * its own width and height. It can miss a free frame.
 */
@final
class FrameSliding extends MeshAllocator {
  /** Whether each row of frames starts at its own first free node, not on the first row's lattice. */
  rowRestart: bool = false;

  protected choose(_first: i32): i32 {
    const origin = this.vacant.next(0);
    const latticeX = (origin % this.stride) % this.frameWidth;
    for (let y = origin / this.stride; y + this.frameHeight <= this.height; y += this.frameHeight) {
      const row = y * this.stride;
      const start = this.rowRestart ? this.vacant.next(row) : row + latticeX;
      for (let base = start; base >= 0 && base < row + this.width; base += this.frameWidth) {
        if (this.bases.has(base)) return base;
      }
    }
    return -1;
  }
}

export function frameSliding(width: i32, height: i32, nearSquare: bool, rowRestart: bool): Allocator {
  const allocator = new FrameSliding(width, height, nearSquare);
  allocator.rowRestart = rowRestart;
  return allocator;
}
