import { InputError } from "../../base/errors.js";
import { limits } from "../../base/limits.js";
import { number } from "../../settings/settings.js";
import { type Declared, type ModelEntry, model } from "../entries.js";
import { ceilingOfExponential, exponential, type Law, uniform } from "../laws.js";
import { describeMachine } from "../machine.js";
import { beta, estimates, load } from "../workload.js";
import { poisson, rectangularJobs } from "./independent.js";

const PAPER_MESH = [16, 22] as const;

const settings = {
  load,
  meanRuntime: number("The mean of the exponential runtimes.", {
    min: 1e-12,
    max: limits.time,
    duration: true,
    default: 1,
  }),
  beta,
  estimates,
};

function naive<const Name extends string>(
  name: Name,
  summary: string,
  caveat: string,
  side: (most: number) => Law,
): Declared<ModelEntry, Name, typeof settings> {
  return model({
    name,
    summary,
    citation: "Lo, Mache and Windisch 1998",
    caveat,
    machine: { mesh: PAPER_MESH },
    settings,
    build(values, machine) {
      const mesh = machine.mesh ?? PAPER_MESH;
      if (machine.processors < mesh[0] * mesh[1]) {
        throw new InputError(
          `model "${name}" draws rectangles of up to 16x22 nodes, which do not fit ${describeMachine(machine)}. Set machine.mesh to draw them for another shape.`,
          ["machine"],
        );
      }
      return rectangularJobs(poisson, exponential(values.meanRuntime), side(mesh[0]), side(mesh[1]), mesh, values.beta);
    },
  });
}

export const naive1 = naive(
  "naive1",
  "Rectangles with uniform sides and exponential runtimes.",
  "The paper names only the distribution. That it applies to the sides is inferred from its statistics.",
  (most) => uniform(0.5, most + 0.5),
);

export const naive2 = naive(
  "naive2",
  "Rectangles with exponential sides and exponential runtimes.",
  "The mean side of 6.861 is fitted to the paper's mean size on a 16x22 mesh. It is not the authors' constant.",
  () => ceilingOfExponential(6.861),
);
