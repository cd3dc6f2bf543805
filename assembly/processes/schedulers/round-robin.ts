// The Transputer's low-priority queue, with the quanta of RR-process or RR-job (Majumdar, Eager and Bunt 1988).
import { beatAfter } from "../agenda";
import { Cluster } from "../cluster";
import { Process } from "../job";
import { Node } from "../node";
import { ProcessScheduler } from "./scheduler";

/** The running process is at the head of its queue. One that has to wait blocks at once. */
export class RoundRobin extends ProcessScheduler {
  constructor(
    cluster: Cluster,
    private quantum: f64,
    private perJob: bool,
  ) {
    super(cluster, 0.0, 0.0);
  }

  protected enqueue(process: Process): void {
    const node = process.node;
    const running = node.running;
    const now = this.agenda.now;
    // While it was alone, its quanta followed one another unobserved.
    if (running && node.queue.length === 1 && node.turnEnd < now)
      node.turnEnd = beatAfter(node.turnEnd, running.quantum, now);
    process.quantum = this.perJob
      ? (this.quantum * <f64>this.cluster.partitionSize) / <f64>process.job.size
      : this.quantum;
    node.queue.push(process);
  }

  protected choose(node: Node): Process {
    return changetype<Process>(node.queue.first);
  }

  protected enter(node: Node, process: Process): void {
    node.turnEnd = node.since + process.quantum;
  }

  protected deadline(node: Node): f64 {
    return node.turnEnd;
  }

  expire(node: Node): void {
    node.queue.moveToEnd(changetype<Process>(node.running));
    this.reschedule(node);
  }

  /** A process that had begun its quantum loses the rest of it. One that had not keeps its turn. */
  preempted(node: Node): void {
    const running = node.running;
    if (!running) return;
    if (node.turnEnd <= this.agenda.now + running.quantum) this.expire(node);
    else this.enter(node, running);
  }
}
