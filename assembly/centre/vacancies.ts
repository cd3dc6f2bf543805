import { Column } from "../base/memory";
import { CentreJob, Request } from "./job";
import { NodeSet } from "./node-set";
import { Nodes } from "./nodes";

/** Which of some candidate nodes have room for one request, as running jobs are released on paper. */
@final
export class Vacancies {
  readonly fitting: NodeSet;
  count: i32 = 0;
  request: Request = changetype<Request>(0);
  private candidates: NodeSet;
  /** What has been released on each shared node, and which nodes those are. */
  private readonly cpus: Column<i32>;
  private readonly memory: Column<i32>;
  private readonly gpus: Column<i32>;
  private readonly touched: Array<i32> = [] as i32[];

  constructor(private readonly nodes: Nodes) {
    this.fitting = NodeSet.of(nodes.count);
    this.candidates = nodes.up;
    this.cpus = Column.of<i32>(nodes.count);
    this.memory = Column.of<i32>(nodes.count);
    this.gpus = Column.of<i32>(nodes.count);
  }

  @inline get areEnough(): bool {
    return this.count >= this.request.nodes;
  }

  /** Starts from the nodes as they are. The candidates must suit the request, and stay as they are meanwhile. */
  begin(request: Request, candidates: NodeSet): void {
    while (this.touched.length > 0) {
      const node = this.touched.pop();
      this.cpus[node] = 0;
      this.memory[node] = 0;
      this.gpus[node] = 0;
    }
    this.request = request;
    this.candidates = candidates;
    this.fitting.intersect(candidates, this.nodes.idle);
    if (!request.isWhole) {
      for (let index = 0; index < candidates.words; index++) {
        for (let bits = candidates.word(index) & this.nodes.open.word(index); bits !== 0; bits &= bits - 1) {
          const node = (index << 6) + <i32>ctz(bits);
          if (this.fits(node)) this.fitting.add(node);
        }
      }
    }
    this.count = this.fitting.count();
  }

  /** Releases a job on paper, and returns whether it touches a candidate. */
  @inline release(job: CentreJob): bool {
    if (job.shares) return this.releaseShares(job);
    const before = this.count;
    let word = job.words;
    while (word) {
      const bits = word.bits & this.candidates.word(word.index);
      this.fitting.setWord(word.index, this.fitting.word(word.index) | bits);
      this.count += <i32>popcnt(bits);
      word = word.next;
    }
    return this.count > before;
  }

  @inline freeCpusOn(node: i32): i32 {
    return this.nodes.freeCpus[node] + this.cpus[node];
  }

  private releaseShares(job: CentreJob): bool {
    const gpuType = this.request.gpuType;
    let touches = false;
    let share = job.shares;
    while (share) {
      const node = share.node;
      if (this.candidates.has(node)) {
        touches = true;
        if (this.cpus[node] === 0) this.touched.push(node);
        this.cpus[node] = this.cpus[node] + share.cpus;
        this.memory[node] = this.memory[node] + share.memory;
        if (gpuType < 0 || gpuType === share.gpuType) this.gpus[node] = this.gpus[node] + share.gpus;
        if (!this.fitting.has(node) && this.fits(node)) {
          this.fitting.add(node);
          this.count++;
        }
      }
      share = share.next;
    }
    return touches;
  }

  private fits(node: i32): bool {
    const nodes = this.nodes;
    const request = this.request;
    if (request.isWhole) return this.freeCpusOn(node) === nodes.cpusOf(node);
    return (
      this.freeCpusOn(node) >= request.cpusPerNode &&
      nodes.freeMemory[node] + this.memory[node] >= request.memoryPerNode &&
      nodes.freeGpusOf(request.gpuType)[node] + this.gpus[node] >= request.gpusPerNode
    );
  }
}
