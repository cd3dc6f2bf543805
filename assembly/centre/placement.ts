import { CentreNodeRecord } from "../abi";
import { insertAt } from "../base/arrays";
import { Column } from "../base/memory";
import { NodeSet } from "./node-set";
import { Nodes } from "./nodes";
import { Table } from "./table";
import { Vacancies } from "./vacancies";

/** Slurm's choice among the nodes that fit: the lowest weight first, and within it the best-fitting stretch of neighbours. */
@final
export class Placement {
  /** The nodes of the latest choice. */
  readonly chosen: NodeSet;
  /** The nodes of each weight, the lowest first. */
  private readonly levels: Array<NodeSet> = [] as NodeSet[];
  private readonly level: NodeSet;
  /** The stretches of one weight. A stretch's size is its usable CPUs. */
  private stretches: i32 = 0;
  private readonly firsts: Column<i32>;
  private readonly lengths: Column<i32>;
  private readonly sizes: Column<i32>;

  constructor(
    private readonly nodes: Nodes,
    hardware: Table<CentreNodeRecord>,
  ) {
    this.chosen = NodeSet.of(nodes.count);
    this.level = NodeSet.of(nodes.count);
    this.firsts = Column.of<i32>(nodes.count);
    this.lengths = Column.of<i32>(nodes.count);
    this.sizes = Column.of<i32>(nodes.count);
    const weights: f64[] = [];
    for (let node = 0; node < nodes.count; node++) {
      const weight = hardware.at(node).weight;
      let at = 0;
      while (at < weights.length && weights[at] < weight) at++;
      if (at === weights.length || weights[at] > weight) {
        insertAt(weights, at, weight);
        insertAt(this.levels, at, NodeSet.of(nodes.count));
      }
      this.levels[at].add(node);
    }
  }

  /** Chooses among vacancies that are enough. */
  choose(vacancies: Vacancies): NodeSet {
    const chosen = this.chosen;
    chosen.clear();
    let needed = vacancies.request.nodes;
    for (let i = 0; needed > 0; i++) {
      this.level.intersect(vacancies.fitting, this.levels[i]);
      const count = this.levels.length === 1 ? vacancies.count : this.level.count();
      if (count > needed) this.chooseWithinLevel(vacancies, needed);
      else chosen.include(this.level);
      needed -= count;
    }
    return chosen;
  }

  private chooseWithinLevel(vacancies: Vacancies, count: i32): void {
    this.findStretches(vacancies);
    const lengths = this.lengths;
    const sizes = this.sizes;
    for (let needed = count; ; ) {
      let largest = 0;
      let longest = 0;
      let best = -1;
      for (let i = 0; i < this.stretches; i++) {
        if (sizes[i] > sizes[largest]) largest = i;
        longest = max(longest, lengths[i]);
        if (lengths[i] >= needed && (best < 0 || sizes[i] < sizes[best])) best = i;
      }
      if (best >= 0) {
        const first = needed === 1 ? this.tightestNode(vacancies, best) : this.firsts[best];
        this.chosen.addRange(first, first + needed);
        return;
      }
      // Many stretches are of one size, and they go in turn for as long as none can hold the rest.
      for (let i = largest, size = sizes[largest]; i < this.stretches && needed > longest; i++) {
        if (sizes[i] !== size) continue;
        this.chosen.addRange(this.firsts[i], this.firsts[i] + lengths[i]);
        needed -= lengths[i];
        lengths[i] = 0;
        sizes[i] = 0;
      }
    }
  }

  private findStretches(vacancies: Vacancies): void {
    const nodes = this.nodes;
    const request = vacancies.request;
    const level = this.level;
    let stretches = 0;
    let shared = request.isWhole ? nodes.count : 0;
    for (let first = level.next(0); first < nodes.count; stretches++) {
      const end = level.nextOutside(first);
      let size = nodes.cpusBefore[end] - nodes.cpusBefore[first];
      if (usesOwnCpus(vacancies)) size = (end - first) * request.cpusPerNode;
      else if (shared < end) {
        for (shared = nodes.shared.next(first); shared < end; shared = nodes.shared.next(shared + 1))
          size -= nodes.cpusOf(shared) - vacancies.freeCpusOn(shared);
      }
      this.firsts[stretches] = first;
      this.lengths[stretches] = end - first;
      this.sizes[stretches] = size;
      first = level.next(end);
    }
    this.stretches = stretches;
  }

  /** The first node of a stretch with the fewest usable CPUs. */
  private tightestNode(vacancies: Vacancies, stretch: i32): i32 {
    let best = this.firsts[stretch];
    if (usesOwnCpus(vacancies)) return best;
    const end = best + this.lengths[stretch];
    const least = vacancies.request.cpusPerNode;
    for (let node = best + 1; node < end && vacancies.freeCpusOn(best) > least; node++)
      if (vacancies.freeCpusOn(node) < vacancies.freeCpusOn(best)) best = node;
    return best;
  }
}

/** A job that shares GPU nodes can use only the CPUs that go with its GPUs. Any other can use all that are free. */
function usesOwnCpus(vacancies: Vacancies): bool {
  return vacancies.request.gpusPerNode > 0 && !vacancies.request.isWhole;
}
