// The work on the board, and the position in it. Every part of the page listens to this.

import { byId } from "../draw/dom.js";
import { Refusal, ask } from "./engine.js";
import { t } from "./language.js";
import { complain, messageOf, notify } from "./notice.js";
import { deleteWork, newId, saveWork } from "./storage.js";
import { ROOT, Tree } from "./tree.js";

/**
 * @import { FlatTree, Hello, View } from "./types.js"
 * @import { Place, Work } from "./storage.js"
 */

/** Filled in before any listener hears of it. */
export const session = /** @type {{hello: Hello, work: Work, view: View, isCurrent: boolean}} */ ({});

/**
 * - `leave`: the position or the mode is about to change, so work on it must stop.
 * - `arrive`: the view of the new one has come.
 * - `draw`: something that is shown has changed.
 * @type {Record<"leave" | "arrive" | "draw", (() => unknown)[]>}
 */
const listeners = { leave: [], arrive: [], draw: [] };

/** @param {keyof typeof listeners} event @param {() => unknown} listener */
export const on = (event, listener) => void listeners[event].push(listener);

/** @param {keyof typeof listeners} event */
const emit = (event) => listeners[event].forEach((listener) => listener());

/** A view that is out of date is about to be drawn anew. */
export const redraw = () => void (session.isCurrent && emit("draw"));

export const currentLine = () => session.work.tree.lineTo(session.work.place.node);

/** The works that wait to be stored, and whether their content does. @type {Map<Work, boolean>} */
const unsaved = new Map();
/** @type {Promise<unknown>} */
let writing = Promise.resolve();
let hasWarned = false;

/** @param {() => Promise<unknown>} write */
function store(write) {
  writing = writing.then(write).catch((error) => {
    if (!hasWarned) complain(t("notStored", { cause: messageOf(error) }));
    hasWarned = true;
  });
}

/** @param {boolean} hasNewContent */
export function save(hasNewContent = false) {
  const { work } = session;
  if (hasNewContent) work.place.isDisposable = false;
  const write = () => {
    const withContent = Boolean(unsaved.get(work));
    unsaved.delete(work);
    return saveWork(work, withContent);
  };
  if (!unsaved.has(work)) store(write);
  unsaved.set(work, hasNewContent || Boolean(unsaved.get(work)));
}

/** Ends once all that has been done is stored. */
export const saved = () => writing;

let requests = 0;
/** @type {?Promise<void>} */
let fetching = null;

async function fetchView() {
  for (;;) {
    const [{ place, tree }, request] = [session.work, requests];
    try {
      const view = await ask("view", { line: currentLine() });
      if (request === requests) return view;
    } catch (error) {
      if (request !== requests) continue;
      if (!(error instanceof Refusal) || place.node === ROOT) throw error;
      // A file can have a broken variation.
      complain(error);
      place.node = tree.parent(place.node);
    }
  }
}

async function arrive() {
  byId("main").ariaBusy = "true";
  try {
    session.view = await fetchView();
  } finally {
    fetching = null;
    byId("main").ariaBusy = "false";
  }
  const { place, tree } = session.work;
  place.summary = { rule: tree.columns.rule, size: tree.columns.size, stones: session.view.stones.length };
  session.isCurrent = true;
  save();
  emit("arrive");
  redraw();
}

/** Asks for the position again. Calls that overtake one another share one answer. */
export function refresh() {
  leave();
  requests++;
  return (fetching ??= arrive());
}

function leave() {
  if (session.isCurrent) emit("leave");
  session.isCurrent = false;
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Runs input that reads the view once that is up to date, and in order. @param {() => unknown} action */
export function inTurn(action) {
  queue = queue.then(() => fetching ?? (session.isCurrent ? undefined : refresh())).then(action).catch(complain);
}

/** @param {number} node */
export function goTo(node) {
  leave();
  session.work.place.node = node;
  session.work.tree.visit(node);
  return refresh();
}

/** Adds turns after a node, and gives the last one's. @param {string[]} turns @param {number} from */
export function addTurns(turns, from = session.work.place.node) {
  const { tree } = session.work;
  const nodes = tree.columns.moves.length;
  const last = turns.reduce((node, turn) => tree.add(node, turn), from);
  if (tree.columns.moves.length > nodes) save(true);
  return last;
}

/** @param {string} mode */
export function setMode(mode) {
  leave();
  session.work.place.mode = mode;
  return refresh();
}

/** @param {FlatTree} flat @param {Partial<Place>} details @returns {Work} */
export function newWork(flat, details) {
  const summary = { rule: flat.rule, size: flat.size, stones: 0 };
  const place = { id: newId(), revision: 0, savedAt: 0, name: "", summary, node: ROOT, mode: "analyse" };
  const unused = { isDisposable: false, game: null, draft: null, row: null };
  return { place: { ...place, ...unused, ...details }, tree: Tree.fromFlat(flat), review: null, proof: null };
}

/** Puts other work on the board. With a `notice`, it offers to undo that. @param {Work} work @param {string} [notice] */
export function setWork(work, notice) {
  const before = /** @type {Work | undefined} */ (session.work);
  leave();
  session.work = work;
  if (before?.place.isDisposable && before.place.id !== work.place.id) store(() => deleteWork(before.place));
  if (before && notice) notify(notice, () => setWork(before));
  return goTo(work.place.node);
}
