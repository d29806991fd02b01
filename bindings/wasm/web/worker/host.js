// What the WebAssembly module calls while it answers a request.

/** In milliseconds. Each look is a round trip to the browser. */
const BETWEEN_LOOKS = 40;

/** @type {{port: MessagePort, ticket?: string, nextLook: number, isCancelled: boolean}} */
let job;

/** @param {MessagePort} port @param {string} [ticket] */
export function begin(port, ticket) {
  job = { port, ticket, nextLook: 0, isCancelled: false };
}

/** @param {string} line */
export const reply = (line) => job.port.postMessage(line);

/**
 * The page cancels by revoking the ticket, a blob's address. Shared memory would need special
 * headers, and a worker that is terminated loses its table, and in Chromium runs on for seconds.
 */
export function isCancelled() {
  if (job.isCancelled || !job.ticket || performance.now() < job.nextLook) return job.isCancelled;
  try {
    const look = new XMLHttpRequest();
    look.open("GET", job.ticket, false);
    look.send();
  } catch {
    job.isCancelled = true;
  }
  job.nextLook = performance.now() + BETWEEN_LOOKS;
  return job.isCancelled;
}
