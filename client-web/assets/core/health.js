// Telling a server that is slow from one that is gone, by asking it for `healthz`.

/** An answer that takes longer than this raises the question. */
const OVERDUE_MS = 1000;
const QUICK_PROBE_MS = 2000;
const PATIENT_PROBE_MS = 8000;
const RELOAD_PAUSE_MS = 3000;

/** How long the last probe took. A slow network is given that much more time. */
let roundTripMs = 0;

/** @param {number} [patienceMs] */
export async function serverAnswers(patienceMs = PATIENT_PROBE_MS) {
  const probe = new AbortController();
  const timer = setTimeout(() => probe.abort(), patienceMs);
  const askedAt = performance.now();
  const url = new URL("healthz", document.baseURI);
  const response = await fetch(url, { signal: probe.signal, cache: "no-store" }).catch(() => null);
  clearTimeout(timer);
  if (response) roundTripMs = performance.now() - askedAt;
  // A proxy answers for a stopped server with a 5xx.
  return response !== null && response.status < 500;
}

/**
 * Watches over the wait for an answer.
 * @param {number} limitMs How long a server that is merely slow may take. A silent one gets 3 s.
 * @param {() => void} giveUp
 * @returns {() => void} Call it when the answer comes.
 */
export function startWatchdog(limitMs, giveUp) {
  let waiting = true;
  const limit = setTimeout(giveUp, limitMs);
  const overdue = setTimeout(async () => {
    const alive = await serverAnswers(Math.max(QUICK_PROBE_MS, 3 * roundTripMs));
    if (waiting && !alive) giveUp();
  }, OVERDUE_MS);
  return () => {
    waiting = false;
    clearTimeout(limit);
    clearTimeout(overdue);
  };
}

/**
 * A browser remembers that a module failed to load, so only a reload tries again. Reloading while
 * the server is away would swap the app for the browser's error page.
 * @param {AbortSignal} [signal] Calls the reload off.
 * @param {number} [afterMs] How long to wait first.
 */
export async function reloadOnceServerAnswers(signal, afterMs = 0) {
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  // A page that fails as soon as it has loaded must not reload in a tight loop.
  await pause(Math.max(afterMs, RELOAD_PAUSE_MS - performance.now()));
  while (!signal?.aborted && !(await serverAnswers())) await pause(RELOAD_PAUSE_MS);
  if (!signal?.aborted) location.reload();
}
