// Makes long work on the calling thread heed an AbortSignal.

const YIELD_MS = 50;

/** A function to await between steps of work. Now and then it lets signals and timers in, and it throws on an abort. */
export function breather(): (signal: AbortSignal) => Promise<void> {
  let yieldedAt = performance.now();
  return async (signal) => {
    if (performance.now() - yieldedAt > YIELD_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      yieldedAt = performance.now();
    }
    signal.throwIfAborted();
  };
}

/** The same items, until the signal aborts. */
export async function* untilAborted<T>(items: Iterable<T> | AsyncIterable<T>, signal: AbortSignal): AsyncIterable<T> {
  const breathe = breather();
  for await (const item of items) {
    await breathe(signal);
    yield item;
  }
}

/** Rejects with the signal's reason as soon as it aborts, even if the work is stuck on a pipe. */
export function abortable<T>(work: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work();
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
