// Keeps work in the browser. The database's version is that of everything in it.

import { Tree } from "./tree.js";

/** @import { Colour, ReviewedMove, Stone } from "./types.js" */

/**
 * A game against the computer. Times are in milliseconds, for each seat.
 * @typedef {object} Game
 * @property {number} seat The user's.
 * @property {number} node The position that it has reached.
 * @property {?number[]} left
 * @property {number} increment
 * @property {{node: number, left: ?number[]}[]} undos
 * @property {?{reason: string, loser: number}} forfeit
 */

/**
 * The small part of a piece of work, which is stored at every step.
 * @typedef {object} Place
 * @property {string} id
 * @property {number} revision Counts the changes of its content.
 * @property {number} savedAt
 * @property {string} name
 * @property {{rule: string, size: string, stones: number}} summary
 * @property {number} node
 * @property {string} mode
 * @property {boolean} isDisposable Whether nothing would be lost with it.
 * @property {?Game} game
 * @property {?{stones: Stone[], first: Colour}} draft The position in the editor.
 * @property {?{stamp: number, index: number}} row Its place in a collection.
 */

/**
 * @typedef {object} Work
 * @property {Place} place
 * @property {Tree} tree
 * @property {?(ReviewedMove & {node: number})[]} review
 * @property {?{node: number, attacker: Colour, points: string[], sgf: string}} proof
 */

const VERSION = 1;
const STORES = ["places", "contents", "files"];
/** The id of this tab's work. */
const OWN_WORK = "shisan-work";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function connect() {
  const request = indexedDB.open("shisan", VERSION);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return outcome(request);
}

/** @template T @param {IDBTransactionMode} mode @param {(...stores: IDBObjectStore[]) => T} work */
async function transact(mode, work) {
  const transaction = (await (database ??= connect())).transaction(STORES, mode);
  const end = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(...STORES.map((name) => transaction.objectStore(name))), end]))[0];
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Work} work @param {boolean} hasNewContent */
export function saveWork({ place, tree, review, proof }, hasNewContent) {
  return transact("readwrite", async (places, contents) => {
    /** @type {Place | undefined} */
    const stored = await outcome(places.get(place.id));
    // Another tab has changed it, so each keeps its own.
    if (stored && stored.revision !== place.revision) place.id = newId();
    if (hasNewContent || stored?.id !== place.id) {
      place.revision++;
      contents.put({ columns: tree.columns, review, proof }, place.id);
    }
    place.savedAt = Date.now();
    places.put(place, place.id);
    sessionStorage.setItem(OWN_WORK, place.id);
  });
}

/** The latest first. @returns {Promise<Place[]>} */
export const listWorks = async () =>
  (await transact("readonly", (places) => outcome(places.getAll()))).sort((a, b) => b.savedAt - a.savedAt);

/** @param {string} id @returns {Promise<Work | undefined>} */
export async function loadWork(id) {
  const [place, content] = await transact("readonly", (places, contents) =>
    Promise.all([outcome(places.get(id)), outcome(contents.get(id))]),
  );
  return place && { place, tree: new Tree(content.columns), review: content.review, proof: content.proof };
}

/** That of this tab, or else the latest of any. */
export async function loadLastWork() {
  const places = await listWorks();
  const place = places.find(({ id }) => id === sessionStorage.getItem(OWN_WORK)) ?? places[0];
  return place && loadWork(place.id);
}

/** Spares what another tab has changed since. @param {Place} place */
export const deleteWork = ({ id, revision }) =>
  transact("readwrite", async (places, contents) => {
    if ((await outcome(places.get(id)))?.revision === revision) [places, contents].forEach((it) => it.delete(id));
  });

/** @param {"collection" | "book"} key @param {unknown} value */
export const saveFile = (key, value) => transact("readwrite", (_, __, files) => void files.put(value, key));

/** @param {"collection" | "book"} key */
export const loadFile = (key) => transact("readonly", (_, __, files) => outcome(files.get(key)));
