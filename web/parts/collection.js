// The games of a file: the list to choose from, and the steps to the next and the last.

import { Refusal, ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { inTurn, newWork, on, session, setWork } from "../core/session.js";
import { loadFile, saveFile } from "../core/storage.js";
import { ROOT } from "../core/tree.js";
import { button, byId, element, enable, onPress, refill, reveal, setText } from "../draw/dom.js";

/** @import { Row } from "../core/types.js" */

const PAGE = 50;
const [dialog, filter] = [byId("games-dialog", HTMLDialogElement), byId("games-filter", HTMLInputElement)];

/** The last file of several games. @type {{name: string, stamp: number, rows: Row[]}} */
let collection = { name: "", stamp: 0, rows: [] };
/** The indices of the rows that the filter lets through. @type {number[]} */
let matches = [];
let page = 0;

/** A game opens at its end, and a tree at its first fork. @param {Row} row @param {Parameters<typeof newWork>[1]} details */
async function workOf(row, details) {
  if ("error" in row) throw new Refusal(row.error);
  const work = newWork(await ask("tree", { sgf: row.sgf }), details);
  work.place.node = work.tree.lineThrough(ROOT).find((node) => work.tree.children(node).length !== 1) ?? ROOT;
  await ask("view", { line: work.tree.lineTo(ROOT) });
  return work;
}

/** @param {number} index @param {string} [notice] */
async function openRow(index, notice) {
  const { name, stamp, rows } = collection;
  const mode = session.work.place.mode === "review" ? "review" : "analyse";
  const isKept = !session.work.place.isDisposable;
  const work = await workOf(rows[index], { name, mode, row: { stamp, index }, isDisposable: true });
  await setWork(work, notice ?? (isKept ? t("openedGame", { n: index + 1 }) : undefined));
}

/** @param {string} name @param {Row[]} rows */
export async function openGames(name, rows) {
  const notice = t("opened", { name });
  if (rows.length === 1) return setWork(await workOf(rows[0], { name }), notice);
  collection = { name, stamp: Date.now(), rows };
  filter.value = "";
  await openRow(rows.findIndex((row) => "sgf" in row), notice);
  showList();
  await saveFile("collection", collection);
}

export async function restoreCollection() {
  collection = (await loadFile("collection")) ?? collection;
}

function shownIndex() {
  const { row } = session.work.place;
  return row?.stamp === collection.stamp ? row.index : undefined;
}

/** @param {Row} row */
function wordsOf(row) {
  if ("error" in row) return [row.error, ""];
  const players = row.black || row.white ? `${row.black ?? "?"} – ${row.white ?? "?"}` : "";
  const details = [players && row.about, t("moveCount", { n: row.moves }), row.result && t(`result.${row.result}`)];
  return [players || row.about || t("untitled"), details.filter(Boolean).join(" · ")];
}

/** @param {number} index */
function gameRow(index) {
  const row = collection.rows[index];
  const [heading, details] = wordsOf(row);
  const choose = () => {
    dialog.close();
    inTurn(() => openRow(index));
  };
  const entry = button(
    { class: "row", "aria-pressed": index === shownIndex(), disabled: "error" in row ? "" : undefined },
    choose,
    element("span", { class: "index" }, `${index + 1} `),
    element("span", { class: "stack" }, element("b", {}, `${heading} `), element("small", {}, details)),
  );
  return element("li", {}, entry);
}

/** @param {number} number */
function showPage(number) {
  page = number;
  const [from, to] = [page * PAGE, Math.min((page + 1) * PAGE, matches.length)];
  refill("games", matches.slice(from, to).map(gameRow));
  byId("games").scrollTop = 0;
  setText("games-range", to > 0 ? t("range", { from: from + 1, to, total: matches.length }) : t("noMatch"));
  enable("games-earlier", page > 0);
  enable("games-later", to < matches.length);
}

/** A number alone finds the game of that number too. */
function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  matches = [...collection.rows.keys()].filter((index) => {
    const row = collection.rows[index];
    const text = ("error" in row ? row.error : [row.black, row.white, row.about].join(" ")).toLowerCase();
    return words.every((word) => text.includes(word) || word === String(index + 1));
  });
  showPage(Math.floor(Math.max(matches.indexOf(shownIndex() ?? 0), 0) / PAGE));
}

function showList() {
  setText("games-name", collection.name);
  applyFilter();
  dialog.showModal();
  byId("games").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "center" });
}

/** The next game that can be read. @param {number} step */
function neighbour(step) {
  for (let index = (shownIndex() ?? NaN) + step; index in collection.rows; index += step) {
    if ("sgf" in collection.rows[index]) return index;
  }
}

for (const [id, step] of /** @type {const} */ ([["game-before", -1], ["game-after", 1]])) {
  const openNeighbour = () => {
    const index = neighbour(step);
    return index !== undefined && openRow(index);
  };
  onPress(id, () => inTurn(openNeighbour));
  on("arrive", () => enable(id, neighbour(step) !== undefined));
}
on("arrive", () => {
  const index = shownIndex();
  reveal("collection", index !== undefined);
  setText("game-list", t("gameOf", { n: (index ?? 0) + 1, total: collection.rows.length }));
  reveal("open-collection", collection.rows.length > 0);
  setText("open-collection", t("listOf", { name: collection.name }));
});
onPress("game-list", showList);
onPress("open-collection", () => {
  byId("open-dialog", HTMLDialogElement).close();
  showList();
});
onPress("games-earlier", () => showPage(page - 1));
onPress("games-later", () => showPage(page + 1));
filter.addEventListener("input", applyFilter);
