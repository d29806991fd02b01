// The clocks of a game against the computer.

/** @import { Game } from "../core/storage.js" */

const TICK = 200;

/** @type {?{left: number[], seat: number, since: number, timer: number}} */
let running = null;

function charge() {
  if (!running) return;
  const { left, seat, since } = running;
  running.since = performance.now();
  left[seat] = Math.max(left[seat] - (running.since - since), 0);
}

export function stopClock() {
  charge();
  clearInterval(running?.timer);
  running = null;
}

/** @param {Game} game @param {number} seat @param {() => void} tick Hears each new second, and the last. */
export function runClock({ left }, seat, tick) {
  stopClock();
  if (!left) return;
  const timer = setInterval(() => {
    const before = reading(left[seat]);
    charge();
    if (reading(left[seat]) !== before || left[seat] === 0) tick();
  }, TICK);
  running = { left, seat, since: performance.now(), timer };
}

/** `4:59`. @param {number} milliseconds */
export function reading(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
