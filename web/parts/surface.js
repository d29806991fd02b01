// The board on the page: what it shows, and the mouse, touch and keys on it.

import { t } from "../core/language.js";
import { inTurn, on, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { pointAt, pointOf, spotOf } from "../core/turns.js";
import { drawBoard } from "../draw/board.js";
import { byId, placeOf, setText } from "../draw/dom.js";
import { currentMode } from "../modes/modes.js";

/**
 * @import { Scene } from "../draw/board.js"
 * @import { Overlay } from "../modes/modes.js"
 */

const board = byId("board", SVGSVGElement);
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The point under the mouse or the keys' cursor, or that a first tap has chosen. @type {string | undefined} */
let aim;
let isTouch = false;

/** Each point shows the first of its marks. @param {Overlay} overlay */
function marksOf({ stones, preview, marks = [] }) {
  const { view, work } = session;
  if (stones || preview) return marks;
  const each = (/** @type {Record<string, string>} */ labels, /** @type {string} */ kind) =>
    Object.entries(labels).map(([point, label]) => ({ point, kind, label }));
  const next = work.tree.children(work.place.node).map((child) => pointOf(work.tree.turn(child)));
  const all = [
    ...marks,
    ...(view.ending?.points ?? []).map((point) => ({ point, kind: "decisive" })),
    ...view.stones.slice(-1).flatMap(({ point, number }) => (number ? [{ point, kind: "last" }] : [])),
    ...each(view.fouls, "foul"),
    ...each(view.labels, "text").filter(({ point }) => !view.stones.some((stone) => stone.point === point)),
    ...(view.book?.moves ?? []).map(({ point, text, value }) => ({ point, kind: "book", label: text ?? value.toUpperCase() })),
  ];
  const first = all.filter((mark, index) => all.findIndex(({ point }) => point === mark.point) === index);
  const branches = next.length > 1 ? next.flatMap((point) => (point ? [{ point, kind: "branch" }] : [])) : [];
  return [...first, ...branches];
}

/** @returns {Scene} */
export function currentScene() {
  const { view } = session;
  const overlay = currentMode().overlay();
  const label = (/** @type {import("../core/types.js").Stone} */ { point, number }) =>
    overlay.stones || overlay.preview ? null : (view.labels[point] ?? (settings.showsNumbers ? number : null));
  const at = (/** @type {string} */ point) => spotOf(point, view);
  return {
    width: view.width,
    rows: Array.from({ length: view.height }, (_, y) => view.height - y),
    stones: [
      ...(overlay.stones ?? view.stones).map((it) => ({ ...at(it.point), ...it, label: label(it) })),
      ...(overlay.preview ?? []).map((it) => ({ ...at(it.point), ...it, label: it.number, isGhost: true })),
      ...view.offers.map((point, index) => ({ ...at(point), colour: view.turn, label: index + 1, isGhost: true })),
    ],
    marks: marksOf(overlay).map((mark) => ({ ...at(mark.point), ...mark })),
    square: view.step?.side ? { ...at(view.step.centre), side: view.step.side } : undefined,
  };
}

function draw() {
  const scene = currentScene();
  if (aim) scene.marks.push({ ...spotOf(aim, session.view), kind: isTouch ? `aim ${session.view.turn}` : "aim" });
  drawBoard(board, scene);
}

/** @param {string | undefined} point */
function aimAt(point) {
  if (aim === point) return;
  aim = point;
  if (session.isCurrent) draw();
}

/** @param {MouseEvent} event */
function pointUnder(event) {
  const { x, y } = placeOf(board, event);
  return session.view && pointAt({ x: Math.round(x), y: Math.round(y) }, session.view);
}

/** @param {string} point */
function speak(point) {
  const stone = (currentMode().overlay().stones ?? session.view.stones).find((it) => it.point === point);
  const foul = session.view.fouls[point];
  const content = stone ? `${t(stone.colour)} ${stone.number ?? ""}` : t(foul ? `reason.${foul}` : "empty");
  setText("spoken", `${point}, ${content}`);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const [{ view }, step, point] = [session, STEPS[event.key], aim];
  if (step) {
    const { x, y } = point ? spotOf(point, view) : { x: view.width >> 1, y: view.height >> 1 };
    const next = pointAt({ x: x + step[0], y: y + step[1] }, view) ?? point;
    aimAt(next);
    if (next) speak(next);
  } else if (point && (event.key === "Enter" || event.key === " ")) {
    inTurn(() => currentMode().pick(point));
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

board.addEventListener("keydown", pressKey);
board.addEventListener("focus", () => {
  const { view } = session;
  isTouch = false;
  aimAt(view.stones.at(-1)?.point ?? pointAt({ x: view.width >> 1, y: view.height >> 1 }, view));
});
board.addEventListener("blur", () => aimAt(undefined));
// Only Tab gives the board the keys, so after a click the arrows still walk the moves.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
board.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
board.addEventListener("pointermove", (event) => {
  if (event.pointerType === "touch") return;
  isTouch = false;
  aimAt(pointUnder(event));
});
board.addEventListener("pointerleave", (event) => event.pointerType === "touch" || aimAt(undefined));
board.addEventListener("click", (event) => {
  const point = pointUnder(event);
  if (!point) return;
  if (isTouch && currentMode().confirmsTaps && aim !== point) return aimAt(point);
  if (isTouch) aimAt(undefined);
  inTurn(() => currentMode().pick(point));
});
board.addEventListener("contextmenu", (event) => {
  const point = pointUnder(event);
  if (!point || !currentMode().pickOther) return;
  event.preventDefault();
  inTurn(() => currentMode().pickOther?.(point));
});
on("leave", () => isTouch && (aim = undefined));
on("draw", draw);
