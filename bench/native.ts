import { buildYardstick, hasCompiler } from "../src/benchmark/node/yardstick.js";
import { YARDSTICK_CASES, YARDSTICK_JOBS } from "../src/benchmark/workloads.js";
import { compare, measure, measureRun, responseOf, type Section, scratch } from "./measure.js";

const PAIRS = 5;

const AIMS = [
  { race: YARDSTICK_CASES.asp, floor: 1.8, goal: 3 },
  { race: YARDSTICK_CASES.eq, floor: 1.25, goal: 2 },
  { race: YARDSTICK_CASES.easy, floor: 1.2, goal: 2 },
  { race: YARDSTICK_CASES.deepEasy, floor: 3, goal: 5 },
];

export const native: Section = {
  name: "native",
  title: `CPU time of the C++ yardstick over parsched's, on ${YARDSTICK_JOBS.toExponential()} jobs`,
  async *run() {
    if (!hasCompiler()) return yield "No C++ compiler was found, so the yardstick is left out.";
    const yardstick = buildYardstick(scratch);
    for (const { race, floor, goal } of AIMS) {
      const { ratio, times, over, under } = await compare(
        PAIRS,
        () => measure(yardstick, race.args(YARDSTICK_JOBS)),
        () => measureRun(race.scenario(YARDSTICK_JOBS)),
      );
      const detail = `${times}; mean response ${JSON.parse(over.stdout).response} against ${responseOf(under)}`;
      yield { what: race.name, ratio, target: { atLeast: floor }, goal, detail };
    }
  },
};
