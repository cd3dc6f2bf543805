// The time-sharing scheduler of Linux 2.4 on one processor, for processes of equal nice value.
// Ticks are no events: they are counted when a decision needs them.
import { greater } from "../../base/numbers";
import { Random } from "../../base/random";
import { beatsBy } from "../agenda";
import { Cluster } from "../cluster";
import { Process } from "../job";
import { Node } from "../node";
import { ProcessScheduler } from "./scheduler";

@final
export class LinuxRules {
  constructor(
    public tick: f64,
    /** The ticks that an epoch gives each process. */
    public allowance: f64,
    /** By how much a waking process's goodness must exceed the running one's. */
    public wakeMargin: f64,
  ) {}
}

/** What goodness adds to a counter above zero, at nice 0. */
const PRIORITY: f64 = 20.0;

/** With infinite spins this is local scheduling, and with a finite one in a receive it is spin-block. */
export class Linux extends ProcessScheduler {
  private random: Random | null = null;

  constructor(
    cluster: Cluster,
    private rules: LinuxRules,
    sendSpin: f64,
    receiveSpin: f64,
  ) {
    super(cluster, sendSpin, receiveSpin);
  }

  /** Nodes share no clock. Were they in step, local scheduling would be gang scheduling by accident. */
  prepare(random: Random): void {
    this.random = random;
    for (let i = 0; i < this.cluster.size; i++) this.cluster.nodes[i].phase = random.uniform();
  }

  /** For the same reason, a new process takes a random place in its queue. */
  protected admit(process: Process): void {
    const node = process.node;
    this.charge(node);
    process.counter = this.rules.allowance;
    process.epoch = node.epoch;
    let later = node.queue.first;
    for (let i = <i32>(this.random!.uniform() * <f64>(node.queue.length + 1)); i > 0; i--)
      later = node.queue.after(later!);
    node.queue.insertBefore(later, process);
  }

  protected enqueue(process: Process): void {
    const node = process.node;
    this.charge(node);
    // A sleeper's counter soon stops growing, so the epochs that it missed need not all be replayed.
    for (let missed = node.epoch - process.epoch; missed > 0.0; missed--) {
      const before = process.counter;
      this.refill(process);
      if (process.counter === before) break;
    }
    process.epoch = node.epoch;
    node.queue.insertBefore(node.queue.first, process);
  }

  protected outranks(process: Process): bool {
    return this.goodness(process) - this.goodness(changetype<Process>(process.node.running)) > this.rules.wakeMargin;
  }

  protected choose(node: Node): Process {
    const queue = node.queue;
    let best = changetype<Process>(node.running ? node.running : queue.first);
    for (let each = queue.first; each; each = queue.after(each!))
      if (this.goodness(each) > this.goodness(best)) best = each;
    if (best.counter > 0.0) return best;
    node.epoch += 1.0;
    for (let each = queue.first; each; each = queue.after(each!)) this.refill(each);
    return this.choose(node);
  }

  protected leave(node: Node, _next: Process | null): void {
    this.charge(node);
  }

  protected enter(node: Node, _process: Process): void {
    node.tick = this.ticksBy(node, node.since);
  }

  protected deadline(node: Node): f64 {
    const ticks = node.tick + greater(1.0, changetype<Process>(node.running).counter);
    return node.phase * this.rules.tick + ticks * this.rules.tick;
  }

  expire(node: Node): void {
    this.charge(node);
    this.reschedule(node);
  }

  /** Takes from the running process the ticks that have found it running. */
  protected charge(node: Node): void {
    const process = node.running;
    if (!process) return;
    const ticks = this.ticksBy(node, this.agenda.now) - node.tick;
    if (ticks <= 0.0) return;
    node.tick += ticks;
    const overdrawn = ticks - process.counter;
    process.counter = greater(0.0, -overdrawn);
    if (overdrawn < 0.0 || node.queue.length > 1) return;
    // It was alone, so each time that its counter ran out an epoch began.
    const allowance = this.rules.allowance;
    const spent = Math.floor(overdrawn / allowance);
    node.epoch += 1.0 + spent;
    process.epoch = node.epoch;
    process.counter = allowance - (overdrawn - spent * allowance);
  }

  @inline private ticksBy(node: Node, time: f64): f64 {
    return beatsBy(node.phase * this.rules.tick, this.rules.tick, time);
  }

  private goodness(process: Process): f64 {
    if (process.counter === 0.0) return 0.0;
    return process.counter + PRIORITY + (process === process.node.loaded ? 1.0 : 0.0);
  }

  private refill(process: Process): void {
    process.counter = Math.floor(0.5 * process.counter) + this.rules.allowance;
    process.epoch = process.node.epoch;
  }
}
