// The keys of the whole page.

import { undoNoticed } from "../core/notice.js";
import { inTurn, session } from "../core/session.js";
import { byId } from "../draw/dom.js";
import { showHint, takeBack } from "../modes/play.js";
import { removeMove, walks } from "./moves.js";

/** @param {string} mode @param {() => unknown} action */
const inMode = (mode, action) => () => inTurn(() => void (session.work.place.mode === mode && action()));

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  Home: walks.first,
  ArrowLeft: walks.back,
  ArrowRight: walks.next,
  End: walks.last,
  ArrowUp: walks.up,
  ArrowDown: walks.down,
  Delete: removeMove,
  u: inMode("play", takeBack),
  h: inMode("play", showHint),
  e: inMode("analyse", () => byId("analyse-switch").click()),
};

/** Whether a field or a dialog has the keys. @param {Event} event */
export const isForControl = ({ target }) =>
  target instanceof Element && target.closest("input:not([type=checkbox]), textarea, select, dialog") !== null;

document.addEventListener("keydown", (event) => {
  if (!session.view || session.work.place.mode === "edit" || isForControl(event) || event.altKey) return;
  const isCommand = event.ctrlKey || event.metaKey;
  const action = isCommand ? event.key === "z" && undoNoticed : ACTIONS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
