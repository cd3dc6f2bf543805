// What the host calls to run a simulation and to read it.
import {
  ACTIVITY_COUNT,
  LINK_BYTES,
  PROCESS_GAUGES_BYTES,
  ProcessGaugesRecord,
  ProcessOutput,
  ProcessStatus,
} from "../abi";
import { State } from "./job";
import { Simulation } from "./simulation";

const GAUGES: usize = memory.data(<i32>PROCESS_GAUGES_BYTES, 8);
/** The address and the length of what was last read. */
const ANSWER: usize = memory.data(16, 8);

function point(address: usize, length: i32): usize {
  store<f64>(ANSWER, <f64>address);
  store<f64>(ANSWER, <f64>length, 8);
  return ANSWER;
}

function drain(numbers: Array<f64>): usize {
  const answer = point(numbers.dataStart, numbers.length);
  numbers.length = 0;
  return answer;
}

function readGauges(run: Simulation): usize {
  const gauges = changetype<ProcessGaugesRecord>(GAUGES);
  gauges.now = run.cluster.agenda.now;
  gauges.events = run.events;
  gauges.computations = run.interpreter.computations;
  gauges.sent = run.interpreter.sent;
  gauges.received = run.interpreter.received;
  gauges.bufferWait = run.network.bufferWait;
  gauges.peakLevel = run.loader.peakLevel;
  return point(GAUGES, <i32>PROCESS_GAUGES_BYTES / 8);
}

/** The job, and then whom each of its processes waits for, or which of its nodes is too small and what is on it. */
function faultOf(run: Simulation): Array<f64> {
  if (run.status === ProcessStatus.OutOfMemory) {
    const node = run.loader.chosen[run.loader.crowded];
    return [<f64>run.waiting, <f64>run.loader.crowded, <f64>node.index, <f64>node.jobs, node.resident];
  }
  const job = run.stuck!;
  const numbers = [<f64>job.serial];
  for (let rank = 0; rank < job.size; rank++) {
    const process = job.processes[rank];
    numbers.push(process.state === State.Receiving ? job.kind.program.ends[2 * process.step.index] : -1.0);
  }
  return numbers;
}

/** Handles so many events at most. */
export function advanceProcessRun(run: Simulation, budget: i32): ProcessStatus {
  run.advance(budget);
  return run.status;
}

export function readProcessRun(run: Simulation, what: ProcessOutput): usize {
  const cluster = run.cluster;
  if (what === ProcessOutput.Starts) return point(run.starts.dataStart, run.starts.length);
  if (what === ProcessOutput.Ends) return point(run.ends.dataStart, run.ends.length);
  if (what === ProcessOutput.Links)
    return point(run.network.links, cluster.size * run.network.ports * <i32>(LINK_BYTES / 8));
  if (what === ProcessOutput.Spans) return drain(cluster.spans!);
  if (what === ProcessOutput.Placements) return drain(run.placements!);
  if (what === ProcessOutput.Gauges) return readGauges(run);
  if (what === ProcessOutput.Fault) return drain(faultOf(run));
  const times = new Float64Array(cluster.size * ACTIVITY_COUNT);
  for (let i = 0; i < times.length; i++) times[i] = cluster.nodes[i / ACTIVITY_COUNT].times[i % ACTIVITY_COUNT];
  return point(times.dataStart, times.length);
}
