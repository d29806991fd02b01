// Draws a board. One unit is the distance between two lines, and (0, 0) is at the top left.

import { shape } from "./dom.js";

/**
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Spot & {colour: string, label?: string | number | null, isGhost?: boolean}} DrawnStone
 * @typedef {Spot & {kind: string, label?: string}} Mark
 * @typedef {object} Scene
 * @property {number} width
 * @property {number[]} rows The number of each row, from the top.
 * @property {DrawnStone[]} stones
 * @property {Mark[]} marks
 * @property {Spot & {side: number}} [square] A part of the board that an opening rule names.
 */

export const COLUMNS = "abcdefghijklmnopqrstuvwxyz";

/** @param {string} id @param {string} light @param {string} dark */
const sheen = (id, light, dark) =>
  shape(
    "radialGradient",
    { id, cx: 0.36, cy: 0.3, r: 0.75 },
    shape("stop", { offset: 0, "stop-color": light }),
    shape("stop", { offset: 1, "stop-color": dark }),
  );

/** @param {number} width @param {number} height */
function starPoints(width, height) {
  const corners = [3, width - 4].flatMap((x) => [3, height - 4].map((y) => [x, y]));
  const centre = width % 2 && height % 2 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
  return [...(Math.min(width, height) >= 11 ? corners : []), ...centre];
}

/** @param {Scene} scene */
function gridShapes({ width, rows }) {
  const [columns, height] = [[...COLUMNS.slice(0, width)], rows.length];
  const lines = [...rows.map((_, y) => `M0 ${y}H${width - 1}`), ...columns.map((_, x) => `M${x} 0V${height - 1}`)];
  return [
    shape("path", { d: lines.join(""), class: "grid" }),
    shape("rect", { width: width - 1, height: height - 1, class: "grid edge" }),
    ...starPoints(width, height).map(([cx, cy]) => shape("circle", { cx, cy, r: 0.09, class: "star" })),
    ...rows.map((row, y) => writing({ x: -0.8, y }, row, "coordinate", 0.36)),
    ...columns.map((column, x) => writing({ x, y: height - 0.24 }, column, "coordinate", 0.36)),
  ];
}

/**
 * Browsers enlarge or refuse tiny type, so text is set large and scaled down.
 * @param {Spot} spot @param {string | number} text @param {string} kind @param {number} size
 */
const writing = ({ x, y }, text, kind, size) =>
  shape("text", { transform: `translate(${x} ${y}) scale(${size / 20})`, class: kind }, String(text));

/** @param {Spot} spot @param {string | number | null | undefined} label @param {string} kind */
function labelShapes(spot, label, kind) {
  const text = [...String(label ?? "")].slice(0, 5).join("");
  // A Chinese character is as wide as two digits.
  const length = text.replace(/[\u2e80-\uffff]/g, "00").length;
  return text ? [writing(spot, text, kind, Math.min(0.46, 1.12 / length))] : [];
}

/** @param {DrawnStone} stone */
const stoneShapes = (stone) => [
  ...(stone.isGhost ? [] : [shape("circle", { cx: stone.x + 0.03, cy: stone.y + 0.05, r: 0.46, class: "shadow" })]),
  shape("circle", { cx: stone.x, cy: stone.y, r: 0.46, class: `${stone.isGhost ? "ghost" : "stone"} ${stone.colour}` }),
  ...labelShapes(stone, stone.label, stone.colour),
];

/** @param {Mark} mark */
function markShapes(mark) {
  const { x, y, kind } = mark;
  if (kind === "foul" || kind === "excluded") {
    return [shape("path", { d: `M${x - 0.2} ${y - 0.2}l.4 .4m0 -.4l-.4 .4`, class: `cross ${kind}` })];
  }
  const r = kind === "defence" ? 0.17 : 0.46;
  return [shape("circle", { cx: x, cy: y, r, class: `mark ${kind}` }), ...labelShapes(mark, mark.label, kind)];
}

/** @param {Scene["square"]} square */
function squareShapes(square) {
  if (!square) return [];
  const { x, y, side } = square;
  return [shape("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 0.2, class: "square" })];
}

/** @param {SVGSVGElement} svg @param {Scene} scene */
export function drawBoard(svg, scene) {
  const frame = { x: -1.2, y: -0.75, width: scene.width + 0.95, height: scene.rows.length + 0.95 };
  svg.setAttribute("viewBox", Object.values(frame).join(" "));
  svg.replaceChildren(
    shape("defs", {}, sheen("black-stone", "#56565a", "#101012"), sheen("white-stone", "#fff", "#dcdad3")),
    shape("rect", { ...frame, rx: 0.25, class: "wood" }),
    ...squareShapes(scene.square),
    ...gridShapes(scene),
    ...scene.stones.flatMap(stoneShapes),
    ...scene.marks.flatMap(markShapes),
  );
}
