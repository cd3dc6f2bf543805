import { BLOCK_JOBS, BlockColumn } from "../../kernel/abi.js";
import type { Kernel } from "../../kernel/kernel.js";
import type { Recipe } from "../../kernel/recipe.js";

/** Views of the kernel's memory, which hold until the next block is drawn. */
export interface DrawnBlock {
  submit: Float64Array;
  runtime: Float64Array;
  estimate: Float64Array;
  size: Int32Array;
}

/** The first jobs that the first stream of a run would see. */
export function* drawJobs(kernel: Kernel, model: Recipe<"Workload">, seed: number, jobs: number): Iterable<DrawnBlock> {
  kernel.reset();
  const workload = kernel.build(model);
  const block = kernel.call("beginDrawing", workload, seed, 0);
  const at = (name: keyof DrawnBlock): number => block / 8 + BlockColumn[name] * BLOCK_JOBS;
  for (let left = jobs; left > 0; left -= BLOCK_JOBS) {
    const count = Math.min(left, kernel.call("drawBlock", workload, block));
    const floats = (name: keyof DrawnBlock): Float64Array => kernel.floats.subarray(at(name), at(name) + count);
    yield {
      submit: floats("submit"),
      runtime: floats("runtime"),
      estimate: floats("estimate"),
      size: kernel.integers.subarray(2 * at("size"), 2 * at("size") + count),
    };
  }
}
