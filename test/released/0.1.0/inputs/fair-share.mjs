import { definePolicy } from "parsched";

// Fair share: the next job is the oldest of the user who has had the least of the machine lately.
export default definePolicy({
  parameters: { halfLife: 7 * 86400 },
  state: () => ({ usage: new Map(), decayedAt: 0 }),
  schedule({ now, waiting, fits, start, state, parameters }) {
    const decay = 0.5 ** ((now - state.decayedAt) / parameters.halfLife);
    for (const [user, used] of state.usage) state.usage.set(user, used * decay);
    state.decayedAt = now;

    const usageOf = (job) => state.usage.get(job.user) ?? 0;
    while (waiting.first) {
      let next = waiting.first;
      for (const job of waiting) if (usageOf(job) < usageOf(next)) next = job;
      if (!fits(next)) return;
      state.usage.set(next.user, usageOf(next) + next.size * next.estimate);
      start(next);
    }
  },
});
