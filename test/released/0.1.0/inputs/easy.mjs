import { definePolicy } from "parsched";

// EASY backfilling (Lifka 1995). It gives the same schedule as the built-in policy.
export default definePolicy({
  name: "my-easy",
  schedule(view) {
    const { now, waiting, running, fits, start } = view;
    while (waiting.first && fits(waiting.first)) start(waiting.first);
    if (!waiting.first) return;

    // The shadow time is when the first in line will fit. The extra processors are those it leaves then.
    let shadow = now;
    let extra = view.idle - waiting.first.size;
    for (const job of [...running].sort((a, b) => a.expectedEnd - b.expectedEnd)) {
      if (extra >= 0 && job.expectedEnd > shadow) break;
      shadow = job.expectedEnd;
      extra += job.processors;
    }
    for (const job of waiting) {
      const endsInTime = now + job.estimate <= shadow;
      if (!fits(job) || !(endsInTime || job.size <= extra)) continue;
      if (!endsInTime) extra -= job.size;
      start(job);
    }
  },
});
