import { CentreNodeRecord, RESOURCE_COUNT, Resource, RulesRecord } from "../abi";
import { Column, RecordPool } from "../base/memory";
import { CentreJob, NodeWord, Request, Share } from "./job";
import { NodeSet } from "./node-set";
import { Table } from "./table";

/** The nodes of a centre, and what is free on each. */
@final
export class Nodes {
  readonly count: i32;
  readonly gpuTypes: i32;
  /** The CPUs of all nodes before each one. */
  readonly cpusBefore: Column<i32>;
  /** A node that a job holds whole keeps all its resources here, and is only missing from `idle`. */
  readonly freeCpus: Column<i32>;
  readonly freeMemory: Column<i32>;
  /** A column for each type, after one for all types together. */
  private readonly freeGpus: Array<Column<i32>> = [] as Column<i32>[];

  /** Neither down nor draining. */
  readonly up: NodeSet;
  readonly idle: NodeSet;
  idleCount: i32;
  /** The nodes on which some job runs that shares them, and of those, the ones with a CPU free. */
  readonly shared: NodeSet;
  readonly open: NodeSet;
  /** The GPUs that no job holds, on nodes that are up. */
  idleGpus: i32 = 0;

  private readonly outages: Column<i32>;
  private readonly words: RecordPool<NodeWord> = new RecordPool<NodeWord>();
  private readonly shares: RecordPool<Share> = new RecordPool<Share>();
  private readonly hasGpus: bool;

  /** `gpus` has a count for each type, node by node. */
  constructor(
    private readonly rules: RulesRecord,
    hardware: Table<CentreNodeRecord>,
    private readonly gpus: Float64Array,
  ) {
    const count = hardware.length;
    this.count = count;
    this.idleCount = count;
    this.gpuTypes = <i32>rules.gpuTypes;
    this.cpusBefore = Column.of<i32>(count + 1);
    this.freeCpus = Column.of<i32>(count);
    this.freeMemory = Column.of<i32>(count);
    this.outages = Column.of<i32>(count);
    this.up = NodeSet.of(count);
    this.idle = NodeSet.of(count);
    this.shared = NodeSet.of(count);
    this.open = NodeSet.of(count);
    this.up.addRange(0, count);
    this.idle.addRange(0, count);
    for (let type = -1; type < this.gpuTypes; type++) this.freeGpus.push(Column.of<i32>(count));
    for (let node = 0; node < count; node++) {
      this.freeCpus[node] = <i32>hardware.at(node).cpus;
      this.freeMemory[node] = <i32>hardware.at(node).memory;
      this.cpusBefore[node + 1] = this.cpusBefore[node] + this.freeCpus[node];
      for (let type = 0; type < this.gpuTypes; type++) this.freeUp(node, type, <i32>gpus[node * this.gpuTypes + type]);
    }
    this.hasGpus = this.idleGpus > 0;
  }

  @inline cpusOf(node: i32): i32 {
    return this.cpusBefore[node + 1] - this.cpusBefore[node];
  }

  /** The free GPUs of one type on each node, or for -1, of any type. */
  @inline freeGpusOf(type: i32): Column<i32> {
    return this.freeGpus[type + 1];
  }

  /** Begins an outage of a node, or with -1 ends one. Outages may overlap. */
  changeOutages(node: i32, change: i32): void {
    const wasUp = this.up.has(node);
    this.outages[node] = this.outages[node] + change;
    if (this.outages[node] === 0) this.up.add(node);
    else this.up.remove(node);
    if (this.idle.has(node) || this.shared.has(node))
      this.idleGpus += (<i32>this.up.has(node) - <i32>wasUp) * this.freeGpusOf(-1)[node];
  }

  /** Fills in what a request would hold on the chosen nodes, or without any, the least that it could. Billing is left out. */
  measure(request: Request, chosen: NodeSet | null, amounts: Column<f64>): void {
    const record = request.record;
    amounts.fill(0, RESOURCE_COUNT + this.gpuTypes);
    amounts[Resource.Jobs] = 1;
    amounts[Resource.Nodes] = record.nodes;
    amounts[Resource.Cpus] = record.cpus;
    amounts[Resource.Memory] = record.memory;
    amounts[Resource.Gpus] = record.gpus;
    if (request.gpuType >= 0) amounts[RESOURCE_COUNT + request.gpuType] = record.gpus;
    if (!chosen) return;
    if (request.isWhole) amounts[Resource.Cpus] = <f64>this.cpusIn(chosen);
    const takesAll = request.isWhole && this.rules.consumable !== 0;
    if (!this.hasGpus || (!takesAll && (request.gpuType >= 0 || record.gpus === 0))) return;
    if (request.gpuType >= 0) amounts[RESOURCE_COUNT + request.gpuType] = 0;
    let gpus = 0;
    for (let node = chosen.next(0), rank = 0; node < this.count; node = chosen.next(node + 1), rank++) {
      let left = request.shareOf(record.gpus, rank);
      for (let type = 0; type < this.gpuTypes; type++) {
        // A job that preempts others takes their GPUs too.
        const taken = takesAll ? <i32>this.gpus[node * this.gpuTypes + type] : min(left, this.freeGpusOf(type)[node]);
        amounts[RESOURCE_COUNT + type] = amounts[RESOURCE_COUNT + type] + <f64>taken;
        gpus += taken;
        left -= taken;
      }
    }
    if (takesAll) amounts[Resource.Gpus] = <f64>gpus;
  }

  /** Gives a job the chosen nodes, or its share of each. */
  take(job: CentreJob, chosen: NodeSet): void {
    const request = job.request;
    for (let index = chosen.words - 1; index >= 0; index--) {
      if (chosen.word(index) === 0) continue;
      const word = this.words.take();
      word.next = job.words;
      word.index = index;
      word.bits = chosen.word(index);
      job.words = word;
      if (request.isWhole) this.changeWhole(word, -1);
    }
    if (request.isWhole) return;
    const record = request.record;
    for (let node = chosen.next(0), rank = 0; node < this.count; node = chosen.next(node + 1), rank++) {
      let cpus = request.shareOf(record.cpus, rank);
      let memory = request.memoryPerNode > 0 ? request.shareOf(record.memory, rank) : 0;
      let gpus = request.shareOf(record.gpus, rank);
      for (let type = max(0, request.gpuType); cpus + gpus > 0; type++) {
        const share = this.shares.take();
        share.next = job.shares;
        share.node = node;
        share.cpus = cpus;
        share.memory = memory;
        share.gpus = min(gpus, this.freeGpusOf(type)[node]);
        share.gpuType = type;
        job.shares = share;
        this.changeShare(share, -1);
        gpus -= share.gpus;
        cpus = 0;
        memory = 0;
      }
    }
  }

  release(job: CentreJob): void {
    while (job.words) {
      const word = job.words!;
      job.words = word.next;
      if (job.request.isWhole) this.changeWhole(word, 1);
      this.words.give(word);
    }
    while (job.shares) {
      const share = job.shares!;
      job.shares = share.next;
      this.changeShare(share, 1);
      this.shares.give(share);
    }
  }

  private cpusIn(set: NodeSet): i32 {
    let cpus = 0;
    for (let first = set.next(0); first < this.count; ) {
      const end = set.nextOutside(first);
      cpus += this.cpusBefore[end] - this.cpusBefore[first];
      first = set.next(end);
    }
    return cpus;
  }

  /** `sign` is 1 for what is freed, and -1 for what is taken. */
  private changeWhole(word: NodeWord, sign: i32): void {
    this.idle.setWord(word.index, this.idle.word(word.index) ^ word.bits);
    this.idleCount += sign * <i32>popcnt(word.bits);
    if (!this.hasGpus) return;
    for (let bits = word.bits & this.up.word(word.index); bits !== 0; bits &= bits - 1)
      this.idleGpus += sign * this.freeGpusOf(-1)[(word.index << 6) + <i32>ctz(bits)];
  }

  private changeShare(share: Share, sign: i32): void {
    const node = share.node;
    const cpus = this.freeCpus[node] + sign * share.cpus;
    this.freeCpus[node] = cpus;
    this.freeMemory[node] = this.freeMemory[node] + sign * share.memory;
    this.freeUp(node, share.gpuType, sign * share.gpus);
    const isIdle = cpus === this.cpusOf(node);
    this.idleCount += <i32>isIdle - <i32>this.idle.has(node);
    (isIdle ? this.idle : this.shared).add(node);
    (isIdle ? this.shared : this.idle).remove(node);
    if (cpus > 0 && !isIdle) this.open.add(node);
    else this.open.remove(node);
  }

  private freeUp(node: i32, type: i32, gpus: i32): void {
    const ofType = this.freeGpusOf(type);
    const ofAny = this.freeGpusOf(-1);
    ofType[node] = ofType[node] + gpus;
    ofAny[node] = ofAny[node] + gpus;
    if (this.up.has(node)) this.idleGpus += gpus;
  }
}
