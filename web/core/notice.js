// The message at the foot of the page.

import { byId, onPress, reveal } from "../draw/dom.js";

const SHOWN_FOR = 8000;

/** @type {(() => unknown) | undefined} */
let undoLast;
let timer = 0;

export const dismiss = () => reveal("notice", false);

/** @param {string} text @param {() => unknown} [undo] */
export function notify(text, undo) {
  undoLast = undo;
  byId("notice").className = "notice";
  reveal("notice-undo", undo);
  reveal("notice", true);
  byId("notice-text").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_FOR);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** It stays until it is closed. @param {unknown} error */
export function complain(error) {
  notify(messageOf(error));
  byId("notice").classList.add("error");
  clearTimeout(timer);
}

export function undoNoticed() {
  const undo = undoLast;
  undoLast = undefined;
  dismiss();
  return undo?.();
}

onPress("notice-close", dismiss);
onPress("notice-undo", undoNoticed);
