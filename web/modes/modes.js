// The tabs beside the board. The current mode adds to the board, and hears the moves made on it.

import { t } from "../core/language.js";
import { notify } from "../core/notice.js";
import { addTurns, goTo, on, session, setMode } from "../core/session.js";
import { pointOf } from "../core/turns.js";
import { byId, reveal } from "../draw/dom.js";

/** @import { Stone } from "../core/types.js" */

/**
 * @typedef {object} Overlay
 * @property {Stone[]} [stones] In place of the position's.
 * @property {Stone[]} [preview] A line that follows them.
 * @property {{point: string, kind: string, label?: string}[]} [marks]
 */

/**
 * @typedef {object} Mode
 * @property {() => Overlay} overlay
 * @property {(turn: string) => unknown} act Takes a legal turn.
 * @property {(point: string) => unknown} pick
 * @property {(point: string) => unknown} [pickOther] For the other mouse button.
 * @property {() => unknown} [arrive]
 * @property {() => void} draw
 * @property {boolean} [confirmsTaps] Whether a finger must tap a point twice.
 */

/** @type {Record<string, Mode>} */
const modes = {};

export const currentMode = () => modes[session.work.place.mode];

/** @param {string} turn */
export const playTurn = (turn) => goTo(addTurns([turn]));

/** @param {string} point */
export function playPoint(point) {
  const { legal, step, stones } = session.view;
  const turn = legal.find((it) => pointOf(it) === point);
  if (turn) return currentMode().act(turn);
  if (step && !stones.some((stone) => stone.point === point)) notify(t("notAllowed", { point }));
}

/** @param {string} name @param {Omit<Mode, "act" | "pick"> & Partial<Mode>} mode */
export function addMode(name, mode) {
  modes[name] = { act: playTurn, pick: playPoint, ...mode };
}

const tabs = [...byId("tabs").querySelectorAll("button")];

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => setMode(tab.value));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click on a tab, the arrows still walk the moves.
    if (!step || !tab.matches(".by-keys")) return;
    event.stopPropagation();
    const next = tabs[(index + step + tabs.length) % tabs.length];
    next.focus();
    next.click();
  });
  tab.addEventListener("focus", () => tab.classList.toggle("by-keys", tab.matches(":focus-visible")));
}

on("arrive", () => currentMode().arrive?.());
on("draw", () => {
  const { mode } = session.work.place;
  document.body.dataset.mode = mode;
  for (const name of Object.keys(modes)) reveal(`${name}-panel`, name === mode);
  for (const tab of tabs) {
    const isSelected = tab.value === (mode === "edit" ? "analyse" : mode);
    tab.ariaSelected = String(isSelected);
    tab.tabIndex = isSelected ? 0 : -1;
  }
  currentMode().draw();
});
