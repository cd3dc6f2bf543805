import { runRace } from "../src/benchmark/node/race.js";
import { buildYardstick, hasCompiler, yardstickRace } from "../src/benchmark/node/yardstick.js";
import { spreadOf } from "../src/benchmark/rounds.js";
import { YARDSTICK_CASES, YARDSTICK_JOBS } from "../src/benchmark/workloads.js";
import { type Section, scratch, seconds } from "./measure.js";

const AIMS = [
  { work: YARDSTICK_CASES.asp, floor: 1.8, goal: 3 },
  { work: YARDSTICK_CASES.eq, floor: 1.25, goal: 2 },
  { work: YARDSTICK_CASES.easy, floor: 1.2, goal: 2 },
  { work: YARDSTICK_CASES.deepEasy, floor: 3, goal: 5 },
];

/** The races of `parsched bench --against yardstick`, each with its floor and its goal. */
export const native: Section = {
  name: "native",
  title: `CPU time of the C++ yardstick over parsched's, on ${YARDSTICK_JOBS.toExponential()} jobs`,
  async *run() {
    if (!hasCompiler()) return yield "No C++ compiler was found, so the yardstick is left out.";
    const yardstick = buildYardstick(scratch);
    for (const { work, floor, goal } of AIMS) {
      const { against, ...ours } = await runRace(yardstickRace(yardstick, work, YARDSTICK_JOBS), { scratch });
      const times = [against, ours].map((side) => seconds(spreadOf(side.seconds).median)).join(" against ");
      const answers = `${JSON.parse(against.output).response} against ${ours.answer.mean?.toPrecision(6)}`;
      const detail = `${times} elapsed; mean response ${answers}`;
      yield { what: work.name, ratio: against.cpuRatio ?? NaN, target: { atLeast: floor }, goal, detail };
    }
  },
};
