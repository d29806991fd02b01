// The list of moves, the variations, the comment, and the buttons and keys that walk them.

import { t, turnText } from "../core/language.js";
import { notify } from "../core/notice.js";
import { goTo, on, redraw, save, session } from "../core/session.js";
import { ROOT } from "../core/tree.js";
import { colourOf, placesStone } from "../core/turns.js";
import { button, byId, element, enable, onPress, refill, reveal } from "../draw/dom.js";
import { reviewedMoves } from "../modes/review.js";

const [list, comment] = [byId("moves"), byId("comment", HTMLTextAreaElement)];

/** What the list was last built from. */
let listed = "";

/** @param {(work: {tree: import("../core/tree.js").Tree, node: number}) => number | undefined} find */
const walk = (find) => () => {
  const { tree, place } = session.work;
  const node = find({ tree, node: place.node });
  if (node !== undefined && node !== place.node) goTo(node);
};

/** @param {number} step */
const sideways = (step) => walk(({ tree, node }) => tree.siblings(node)[tree.siblings(node).indexOf(node) + step]);

export const walks = {
  first: walk(() => ROOT),
  back: walk(({ tree, node }) => tree.parent(node)),
  next: walk(({ tree, node }) => tree.next(node)),
  last: walk(({ tree, node }) => tree.lineThrough(node).at(-1)),
  up: sideways(-1),
  down: sideways(1),
};

export function removeMove() {
  const { work } = session;
  const { node } = work.place;
  if (node === ROOT) return;
  const restore = work.tree.remove(node);
  save(true);
  notify(t("deleted", { move: turnText(work.tree.turn(node)) }), () => {
    restore();
    if (session.work !== work) return;
    save(true);
    return goTo(node);
  });
  return goTo(work.tree.parent(node));
}

/** @param {number[]} line */
function entries(line) {
  const { tree } = session.work;
  const faults = new Map(reviewedMoves().map(({ node, fault }) => [node, fault]));
  let stones = 0;
  return line.slice(1).map((node) => {
    const [turn, fault] = [tree.turn(node), faults.get(node)];
    const colour = colourOf(turn);
    const notes = [tree.siblings(node).length > 1 && "forks", tree.comment(node) && "commented", fault && `fault.${fault}`];
    const number = placesStone(turn) ? String(++stones) : "";
    return { node, number, colour, text: turnText(turn), notes: notes.filter((it) => typeof it === "string" && it) };
  });
}

/** @param {ReturnType<typeof entries>[number]} entry */
function moveButton({ node, number, colour, text, notes }) {
  const words = [number, text, colour && t(colour), ...notes.map((note) => t(String(note)))];
  const kinds = notes.map((note) => String(note).split(".")[0]);
  const attributes = {
    class: ["move", number ? "" : "wide", ...kinds].join(" "),
    value: node,
    "aria-label": words.filter(Boolean).join(" "),
  };
  const stone = colour ? [element("i", { class: `dot ${colour}` }, number), " "] : [];
  return button(attributes, () => goTo(node), ...stone, text);
}

function drawList() {
  const { tree, place } = session.work;
  const moves = entries(tree.lineThrough(place.node));
  const key = JSON.stringify([moves, t("languageTag")]);
  const hadFocus = list.contains(document.activeElement);
  if (key !== listed) list.replaceChildren(...moves.map(moveButton));
  const was = key === listed ? list.querySelector("[aria-current=true]") : null;
  listed = key;
  reveal("no-moves", moves.length === 0);
  reveal("moves", moves.length > 0);
  for (const [index, move] of [...list.querySelectorAll("button")].entries()) {
    const isCurrent = Number(move.value) === place.node;
    move.ariaCurrent = String(isCurrent);
    // The list is one stop for Tab, and the arrows walk it.
    move.tabIndex = isCurrent || (place.node === ROOT && index === 0) ? 0 : -1;
    if (move.tabIndex < 0 || move === was) continue;
    list.scrollTop = move.offsetTop - (list.clientHeight - move.offsetHeight) / 2;
    if (hadFocus) move.focus({ preventScroll: true });
  }
}

/** @param {string} id @param {number[]} nodes */
function drawForks(id, nodes) {
  const { tree, place } = session.work;
  const fork = (/** @type {number} */ node) =>
    button({ class: "chip", "aria-pressed": node === place.node }, () => goTo(node), turnText(tree.turn(node)));
  reveal(`${id}-row`, nodes.length > 1);
  const key = [place.id, place.node, t("languageTag"), nodes].join();
  if (byId(id).dataset.key !== key) refill(id, nodes.map(fork));
  byId(id).dataset.key = key;
}

on("draw", () => {
  const { tree, place } = session.work;
  drawList();
  drawForks("siblings", tree.siblings(place.node));
  drawForks("children", tree.children(place.node));
  if (comment.value !== tree.comment(place.node)) comment.value = tree.comment(place.node);
  for (const id of ["first", "back", "remove"]) enable(id, place.node !== ROOT);
  for (const id of ["next", "last"]) enable(id, tree.next(place.node) !== undefined);
  reveal("promote", !tree.isMainLine(place.node));
});

for (const id of /** @type {const} */ (["first", "back", "next", "last"])) onPress(id, walks[id]);
onPress("remove", removeMove);
onPress("promote", () => {
  session.work.tree.promote(session.work.place.node);
  save(true);
  redraw();
});
comment.addEventListener("input", () => {
  session.work.tree.setComment(session.work.place.node, comment.value);
  save(true);
  redraw();
});
