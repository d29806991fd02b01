// Draws Black's win rate over a game.

import { placeOf, shape } from "./dom.js";

const PLOT = { width: 360, height: 110 };

/**
 * @param {SVGSVGElement} svg
 * @param {number[]} winRates After each number of moves, from none.
 * @param {number[]} faults The numbers of the moves that have one.
 * @param {number | undefined} shown The number of moves on the board.
 */
export function drawGraph(svg, winRates, faults, shown) {
  const moves = winRates.length - 1;
  const x = (/** @type {number} */ number) => (PLOT.width * number) / Math.max(moves, 1);
  const y = (/** @type {number} */ rate) => PLOT.height * (1 - rate);
  const curve = winRates.map((rate, number) => `${x(number)},${y(rate)}`).join(" ");
  const tick = 5 * Math.max(Math.ceil(moves / 50), 1);
  svg.setAttribute("viewBox", `-38 -8 ${PLOT.width + 48} ${PLOT.height + 28}`);
  svg.replaceChildren(
    ...[0, 0.5, 1].flatMap((rate) => [
      shape("path", { d: `M0 ${y(rate)}H${PLOT.width}`, class: "axis" }),
      shape("text", { x: -6, y: y(rate), class: "rate" }, `${100 * rate}%`),
    ]),
    ...[...winRates.keys()]
      .filter((number) => number % tick === 0)
      .map((number) => shape("text", { x: x(number), y: y(0) + 13 }, String(number))),
    shape("polygon", { points: `0,${y(0.5)} ${curve} ${x(moves)},${y(0.5)}`, class: "area" }),
    shape("polyline", { points: curve, class: "curve" }),
    ...(shown === undefined ? [] : [shape("path", { d: `M${x(shown)} 0V${PLOT.height}`, class: "cursor" })]),
    ...faults.map((number) => shape("circle", { cx: x(number), cy: y(winRates[number]), r: 3.5, class: "fault" })),
  );
}

/** The number of moves that a click points at. @param {SVGSVGElement} svg @param {MouseEvent} event @param {number} moves */
export const movesAt = (svg, event, moves) =>
  Math.min(Math.max(Math.round((placeOf(svg, event).x / PLOT.width) * moves), 0), moves);
