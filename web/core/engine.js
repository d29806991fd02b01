// Asks the library.

import { t } from "./language.js";
import { send } from "./transport.js";

/** @import { Requests } from "./types.js" */

const VERSION = 1;

/** The library's own message on a request that it will not do. */
export class Refusal extends Error {}

/**
 * @template {keyof Requests} K
 * @param {K} name
 * @param {Requests[K][0]} args
 * @param {AbortSignal} [signal]
 * @param {(progress: Requests[K][2]) => void} [advance]
 * @returns {Promise<Requests[K][1]>}
 */
export async function ask(name, args, signal, advance) {
  /** @type {{result?: any, error?: string, progress?: any}} */
  let last = {};
  const hear = (/** @type {string} */ reply) => {
    last = JSON.parse(reply);
    if ("progress" in last && !signal?.aborted) advance?.(last.progress);
  };
  await send(JSON.stringify({ version: VERSION, ask: { [name]: args } }), hear, signal);
  if ("result" in last) return last.result;
  throw last.error ? new Refusal(last.error) : new Error(t("noAnswer"));
}

/** Long work, of which only the latest counts. */
export class Task {
  /** @type {?AbortController} */
  #running = null;

  /** @param {() => void} changed Hears when work begins, and when it ends by itself. */
  constructor(changed) {
    this.changed = changed;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /**
   * Gives nothing if it is stopped.
   * @template {keyof Requests} K
   * @param {K} name
   * @param {Requests[K][0]} args
   * @param {(progress: Requests[K][2]) => void} [advance]
   * @returns {Promise<Requests[K][1] | undefined>}
   */
  async run(name, args, advance) {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    this.changed();
    try {
      const result = await ask(name, args, signal, advance);
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) {
        this.#running = null;
        this.changed();
      }
    }
  }

  stop() {
    this.#running?.abort();
    this.#running = null;
  }
}
