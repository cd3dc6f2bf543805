// What the host calls to run a simulation and to read it; src/kernel/process-run.ts is the other side.
import { RandomKey } from "../base/random";
import { Cluster } from "./cluster";
import { State } from "./job";
import { Loader } from "./loader";
import { Link, Network } from "./networks/network";
import { ACTIVITIES } from "./node";
import { Scheduler } from "./schedulers/scheduler";
import { Simulation, Status } from "./simulation";

enum Reading {
  Gauges,
  Starts,
  Ends,
  NodeTimes,
  Links,
  Spans,
  Placements,
  Fault,
}

@final
export class Readout {
  private numbers: Array<f64> = [] as f64[];
  /** The address and the length of what was last read. */
  private answer: Float64Array = new Float64Array(2);

  constructor(public simulation: Simulation) {}

  read(what: Reading): usize {
    const simulation = this.simulation;
    const cluster = simulation.cluster;
    if (what === Reading.Starts) return this.point(simulation.starts.dataStart, simulation.starts.length);
    if (what === Reading.Ends) return this.point(simulation.ends.dataStart, simulation.ends.length);
    if (what === Reading.Links)
      return this.point(
        simulation.network.links,
        cluster.size * simulation.network.ports * <i32>(offsetof<Link>() / 8),
      );
    if (what === Reading.Spans) return this.drain(cluster.spans!);
    if (what === Reading.Placements) return this.drain(simulation.placements!);
    if (what === Reading.Gauges) this.writeGauges();
    else if (what === Reading.Fault) this.writeFault();
    else
      for (let i = 0; i < cluster.size * ACTIVITIES; i++)
        this.numbers.push(cluster.nodes[i / ACTIVITIES].times[i % ACTIVITIES]);
    return this.drain(this.numbers);
  }

  private writeGauges(): void {
    const simulation = this.simulation;
    const numbers = this.numbers;
    numbers.push(simulation.cluster.agenda.now);
    numbers.push(simulation.events);
    numbers.push(simulation.interpreter.computations);
    numbers.push(simulation.interpreter.sent);
    numbers.push(simulation.interpreter.received);
    numbers.push(simulation.network.bufferWait);
    numbers.push(simulation.loader.peakLevel);
  }

  /** The job, and then whom each of its processes waits for, or which of its nodes is too small and what is on it. */
  private writeFault(): void {
    const simulation = this.simulation;
    const numbers = this.numbers;
    if (simulation.status === Status.OutOfMemory) {
      const node = simulation.loader.chosen[simulation.loader.crowded];
      numbers.push(simulation.waiting);
      numbers.push(simulation.loader.crowded);
      numbers.push(node.index);
      numbers.push(node.jobs);
      numbers.push(node.resident);
      return;
    }
    const job = simulation.stuck!;
    numbers.push(job.serial);
    for (let rank = 0; rank < job.size; rank++) {
      const process = job.processes[rank];
      numbers.push(process.state === State.Receiving ? job.kind.program.ends[2 * process.step.index] : -1.0);
    }
  }

  private drain(numbers: Array<f64>): usize {
    const answer = this.point(numbers.dataStart, numbers.length);
    numbers.length = 0;
    return answer;
  }

  private point(address: usize, length: i32): usize {
    this.answer[0] = <f64>address;
    this.answer[1] = length;
    return this.answer.dataStart;
  }
}

export function newProcessRun(
  cluster: Cluster,
  scheduler: Scheduler,
  network: Network,
  loader: Loader,
  seed: f64,
  replication: f64,
  submits: Float64Array,
  kinds: Float64Array,
  identities: Float64Array,
  recording: bool,
): Readout {
  const simulation = new Simulation(
    cluster,
    scheduler,
    network,
    loader,
    new RandomKey(seed, replication),
    submits,
    kinds,
    identities,
  );
  if (recording) {
    cluster.spans = [] as f64[];
    simulation.placements = [] as f64[];
  }
  return new Readout(simulation);
}

/** Handles so many events at most. */
export function advanceProcessRun(run: Readout, budget: i32): Status {
  run.simulation.advance(budget);
  return run.simulation.status;
}

export function readProcessRun(run: Readout, what: i32): usize {
  return run.read(what);
}
