// Gang scheduling (Ousterhout 1982): in each slot a job has all of its nodes or none.
import { Activity } from "../../abi";
import { Event, SLACK, Timer } from "../agenda";
import { Chain } from "../chain";
import { Cluster } from "../cluster";
import { ProcessJob, State } from "../job";
import { RoundRobin } from "./round-robin";

/** Each slot goes to the jobs that have waited longest and fit side by side. A job's own processes on one node take turns. */
@final
export class Gang extends RoundRobin {
  private jobs: Chain<ProcessJob> = new Chain<ProcessJob>();
  private slotEnd: Timer = new Timer();

  constructor(
    cluster: Cluster,
    private slot: f64,
    private switchCost: f64,
    localQuantum: f64,
    spin: f64,
  ) {
    super(cluster, localQuantum, false);
    this.sendSpin = spin;
    this.receiveSpin = spin;
    this.slotEnd.event = Event.Slot;
  }

  start(job: ProcessJob): void {
    job.suspended = true;
    this.jobs.push(job);
    if (this.claim(job)) this.resume(job);
    else if (this.slotEnd.due === Infinity) this.agenda.set(this.slotEnd, this.agenda.now + this.slot + SLACK);
  }

  /** Others get the freed nodes for the rest of the slot. */
  finish(finished: ProcessJob): void {
    this.jobs.remove(finished);
    this.release(finished);
    this.fill();
  }

  nextSlot(): void {
    const jobs = this.jobs;
    let job = jobs.first;
    for (let left = jobs.length; left > 0; left--) {
      const current = job!;
      job = jobs.after(current);
      if (current.suspended) continue;
      this.release(current);
      jobs.moveToEnd(current);
    }
    this.agenda.set(this.slotEnd, this.agenda.now + this.switchCost + this.slot + SLACK);
    this.fill();
  }

  private fill(): void {
    const jobs = this.jobs;
    let anyWaits = false;
    for (let job = jobs.first; job; job = jobs.after(job!)) {
      if (job.chosen || this.claim(job)) continue;
      anyWaits = true;
      if (!job.suspended) this.suspend(job);
    }
    for (let job = jobs.first; job; job = jobs.after(job!)) if (job.chosen && job.suspended) this.resume(job);
    if (!anyWaits) this.agenda.set(this.slotEnd, Infinity);
  }

  private claim(job: ProcessJob): bool {
    job.chosen = false;
    for (let i = 0; i < job.kind.width; i++) if (job.nodes[i].owner) return false;
    for (let i = 0; i < job.kind.width; i++) job.nodes[i].owner = job;
    job.chosen = true;
    return true;
  }

  private release(job: ProcessJob): void {
    job.chosen = false;
    for (let i = 0; i < job.kind.width; i++) job.nodes[i].owner = null;
  }

  private suspend(job: ProcessJob): void {
    job.suspended = true;
    for (let i = 0; i < job.kind.width; i++) {
      const node = job.nodes[i];
      this.cluster.settle(node);
      node.running = null;
      while (node.queue.length > 0) node.queue.remove(node.queue.first!);
      this.arm(node);
    }
  }

  private resume(job: ProcessJob): void {
    job.suspended = false;
    for (let i = 0; i < job.size; i++) {
      const process = job.processes[i];
      if (process.state === State.Ended) continue;
      const node = process.node;
      const loaded = node.loaded;
      if (loaded && loaded.job !== job) {
        this.cluster.hold(node, this.switchCost, Activity.Switching);
        node.loaded = null;
      }
      if (!process.blocked) this.enqueue(process);
      this.arm(node);
    }
  }
}
