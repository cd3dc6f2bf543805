import { arch, availableParallelism, cpus, totalmem, type } from "node:os";
import type { Computer } from "../benchmark.js";
import type { Meters } from "../throughput.js";

export function thisComputer(): Computer {
  return {
    processor: cpus()[0]?.model.replace(/\s+/g, " ").trim() ?? "unknown processor",
    cores: availableParallelism(),
    memoryBytes: totalmem(),
    system: `${type()} ${arch()}`,
    runtime: `Node ${process.versions.node}`,
  };
}

export const meters: Meters = {
  cpuSeconds() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  },
  peakMemoryBytes: () => 1024 * process.resourceUsage().maxRSS,
};
