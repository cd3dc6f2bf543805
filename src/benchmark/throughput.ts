// Measures a suite within this program: each case on one worker, and the gain from more workers.
import { counted } from "../base/counted.js";
import type { Platform } from "../platform/platform.js";
import type { RunEnvironment } from "../run/execute.js";
import type { RunPlan } from "../run/plan.js";
import { localEnvironment } from "../run/run.js";
import { type BenchmarkOptions, caseOf, type Measurements, type ScalingStep, speedOf } from "./benchmark.js";
import { inTurns, pairedRatio, roundsWithin } from "./rounds.js";
import { type TimedRun, timeRun } from "./stopwatch.js";
import type { Suite } from "./suites.js";

/** What the system can tell about this process. A browser tells neither. */
export interface Meters {
  cpuSeconds(): number;
  peakMemoryBytes(): number;
}

export interface ThroughputOptions extends BenchmarkOptions {
  /** The most workers to try. */
  workers: number;
  meters?: Meters;
}

interface MeteredRun extends TimedRun {
  cpuSeconds: number;
  peakMemoryBytes?: number;
}

/** With the round that is not counted, this makes about half a minute. */
const SECONDS = 25;
const LEAST_ROUNDS = 3;
const MOST_ROUNDS = 15;

/** 1, 2, 4 and so on, and the most. One worker alone has nothing to be compared with. */
export function workerCounts(most: number): number[] {
  const counts: number[] = [];
  for (let workers = 1; workers < most; workers *= 2) counts.push(workers);
  return most > 1 ? [...counts, most] : [];
}

const secondsOf = (runs: readonly TimedRun[]): number[] => runs.map((run) => run.seconds);
const speedsOf = (runs: readonly TimedRun[]): number[] => runs.map((run) => run.jobs / run.seconds);

function cpuShareOf(runs: readonly MeteredRun[]): number {
  return runs.reduce((sum, run) => sum + run.cpuSeconds, 0) / runs.reduce((sum, run) => sum + run.seconds, 0);
}

export async function measureThroughput(
  suite: Suite,
  platform: Platform,
  { workers: most, rounds, meters, onTrial, signal }: ThroughputOptions,
): Promise<Measurements> {
  const whole = suite.scaled(most);
  const one = await localEnvironment(whole, platform, { workers: 1 });
  const many = await localEnvironment(whole, platform, { workers: most });
  const trial =
    (name: string, plan: RunPlan, environment: RunEnvironment, workers: number) =>
    async (round: number): Promise<MeteredRun> => {
      onTrial?.(name, round);
      const before = meters?.cpuSeconds() ?? 0;
      const run = await timeRun(plan, environment, workers, signal);
      return { ...run, cpuSeconds: (meters?.cpuSeconds() ?? 0) - before, peakMemoryBytes: meters?.peakMemoryBytes() };
    };
  const counts = workerCounts(most);
  const { length } = suite.cases;
  const trials = [
    ...suite.cases.map(({ name, plan }) => trial(name, plan, one, 1)),
    ...counts.map((workers) => trial(counted(workers, "workers"), suite.scaled(workers), many, workers)),
  ];
  try {
    // The first round starts the workers and lets the engine compile. Its memory is that of an ordinary run.
    const first = (await inTurns<MeteredRun[]>(1, trials)).flat();
    const runs = await inTurns<MeteredRun[]>(
      rounds ?? roundsWithin(SECONDS, LEAST_ROUNDS, MOST_ROUNDS),
      trials.map((each) => (round: number) => each(round + 1)),
    );
    const cases = suite.cases.map(({ name }, i) =>
      caseOf(name, first[i].jobs, first[i].events, secondsOf(runs[i]), first[i].report),
    );
    const scaling = counts.map(
      (workers, i): ScalingStep => ({
        workers,
        ...speedOf(first[length + i].jobs, secondsOf(runs[length + i])),
        speedup: pairedRatio(speedsOf(runs[length + i]), speedsOf(runs[length])),
        peakMemoryBytes: first[length + i].peakMemoryBytes,
      }),
    );
    const { peakMemoryBytes } = first[length - 1];
    const cpuShare = meters && cpuShareOf(runs.slice(0, length).flat());
    const { work, scaledWork } = suite;
    return { timed: "simulation", work, cases, scaling, scaledWork, peakMemoryBytes, cpuShare };
  } finally {
    one.executor.close();
    many.executor.close();
  }
}
