// What the host calls to run a simulation and to read it.
import {
  ACTIVITY_COUNT,
  LINK_BYTES,
  PROCESS_GAUGES_BYTES,
  ProcessGaugesRecord,
  ProcessOutput,
  ProcessStatus,
} from "../abi";
import { RandomKey } from "../base/random";
import { Cluster } from "./cluster";
import { State } from "./job";
import { Loader } from "./loader";
import { Network } from "./networks/network";
import { ProcessScheduler } from "./schedulers/scheduler";
import { Simulation } from "./simulation";

const GAUGES: usize = memory.data(<i32>PROCESS_GAUGES_BYTES, 8);

@final
export class Readout {
  private numbers: Array<f64> = [] as f64[];
  /** The address and the length of what was last read. */
  private answer: Float64Array = new Float64Array(2);

  constructor(public simulation: Simulation) {}

  read(what: ProcessOutput): usize {
    const simulation = this.simulation;
    const cluster = simulation.cluster;
    if (what === ProcessOutput.Starts) return this.point(simulation.starts.dataStart, simulation.starts.length);
    if (what === ProcessOutput.Ends) return this.point(simulation.ends.dataStart, simulation.ends.length);
    if (what === ProcessOutput.Links)
      return this.point(simulation.network.links, cluster.size * simulation.network.ports * <i32>(LINK_BYTES / 8));
    if (what === ProcessOutput.Spans) return this.drain(cluster.spans!);
    if (what === ProcessOutput.Placements) return this.drain(simulation.placements!);
    if (what === ProcessOutput.Gauges) return this.readGauges();
    if (what === ProcessOutput.Fault) this.writeFault();
    else
      for (let i = 0; i < cluster.size * ACTIVITY_COUNT; i++)
        this.numbers.push(cluster.nodes[i / ACTIVITY_COUNT].times[i % ACTIVITY_COUNT]);
    return this.drain(this.numbers);
  }

  private readGauges(): usize {
    const simulation = this.simulation;
    const gauges = changetype<ProcessGaugesRecord>(GAUGES);
    gauges.now = simulation.cluster.agenda.now;
    gauges.events = simulation.events;
    gauges.computations = simulation.interpreter.computations;
    gauges.sent = simulation.interpreter.sent;
    gauges.received = simulation.interpreter.received;
    gauges.bufferWait = simulation.network.bufferWait;
    gauges.peakLevel = simulation.loader.peakLevel;
    return this.point(GAUGES, <i32>PROCESS_GAUGES_BYTES / 8);
  }

  /** The job, and then whom each of its processes waits for, or which of its nodes is too small and what is on it. */
  private writeFault(): void {
    const simulation = this.simulation;
    const numbers = this.numbers;
    if (simulation.status === ProcessStatus.OutOfMemory) {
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
  scheduler: ProcessScheduler,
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
export function advanceProcessRun(run: Readout, budget: i32): ProcessStatus {
  run.simulation.advance(budget);
  return run.simulation.status;
}

export function readProcessRun(run: Readout, what: ProcessOutput): usize {
  return run.read(what);
}
