import { RandomKey } from "../base/random";
import { Block, Workload } from "./workload";

/** Seeds a workload as the stream of this index would, and returns a block for its jobs. */
export function beginDrawing(workload: Workload, seed: f64, index: f64): Block {
  workload.seed(new RandomKey(seed, index));
  return Block.create();
}

/** Fills the block with the next jobs, and returns how many. */
export function drawBlock(workload: Workload, block: Block): i32 {
  return workload.fill(block);
}
