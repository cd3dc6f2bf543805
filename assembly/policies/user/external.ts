import { StartVerdict } from "../../abi";
import { Job } from "../../base/job";
import { EventLoop, Scheduler } from "../../engine/event-loop";
import { Machine } from "../../engine/machine";
import { policyArrival, policyEnd, policyPass } from "../../host";

/** A policy that a user wrote, which runs in the host. A waiting job holds no processors. */
@final
class External {
  submit(job: Job, _machine: Machine): void {
    job.processors = 0;
    policyArrival(changetype<usize>(job));
  }

  ended(job: Job, _machine: Machine): bool {
    policyEnd(changetype<usize>(job));
    return true;
  }

  wake(machine: Machine): void {
    machine.alarm = Infinity;
  }

  schedule(machine: Machine): void {
    machine.alarm = policyPass(changetype<usize>(machine), machine.now, machine.idle, machine.alarm);
    // An alarm alone would keep a run going for ever after its last job.
    if (machine.population === 0 && machine.isPastLastArrival) machine.alarm = Infinity;
  }
}

export function external(): Scheduler {
  return new EventLoop<External>(new External());
}

/** Carries out a user's decision, or says which rule it breaks. The record may since have gone to another job. */
export function startJob(machine: Machine, job: Job, serial: f64, processors: i32, wholeOnly: bool): StartVerdict {
  if (<f64>job.serial !== serial || job.processors !== 0) return StartVerdict.NotWaiting;
  if (processors < 1 || processors > job.size) return StartVerdict.OutOfRange;
  if (processors > machine.idle) return StartVerdict.NotIdle;
  if (wholeOnly && processors !== job.size) return StartVerdict.NotWhole;
  if (wholeOnly && !machine.fits(job)) return StartVerdict.NoPlace;
  machine.startOn(job, processors);
  return StartVerdict.Started;
}

export function jobFits(machine: Machine, job: Job): bool {
  return machine.fits(job);
}

/** What the job's estimate comes to on so many processors. */
export function estimateOn(job: Job, processors: i32): f64 {
  return processors === job.size ? job.estimate : job.estimate * (job.timeOn(processors) / job.runtime);
}
