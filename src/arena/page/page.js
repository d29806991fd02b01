// Shows a match's report. Each import must be one line.

import { COLUMNS, drawBoard } from "../../../web/draw/board.js";
import { byId, shape } from "../../../web/draw/dom.js";

/**
 * @typedef {[x: number, y: number, ms: ?number, depth: ?number]} Move
 * @typedef {{number: number, black: string, white: string, result: "black" | "white" | "draw",
 *   reason: string, forfeited: boolean, moves: Move[]}} Game
 * @typedef {{sentence: string, lower: number, upper: number, course: number[]}} Sprt
 * @typedef {{title: string, heading: string, tables: string[][][], remarks: string, sprt: ?Sprt,
 *   width: number, height: number, games: Game[]}} Report
 */

const GRAPH = { width: 600, height: 250 };
const RESULTS = { black: "1–0", white: "0–1", draw: "½–½" };
const COLOURS = /** @type {const} */ (["black", "white"]);

/** @type {Report} */
const report = JSON.parse(byId("report").textContent ?? "");
const [filter, list] = /** @type {HTMLSelectElement[]} */ ([byId("filter"), byId("list")]);
/** @type {Game[]} */
let listed = [];
/** The number of moves on the board. */
let shown = 0;

/** @returns {Game | undefined} */
const chosenGame = () => listed[list.selectedIndex];

/** @param {HTMLTableElement} table @param {string[][]} rows */
function fillTable(table, rows) {
  rows.forEach((cells, y) => {
    const nodes = cells.map((textContent, x) => {
      if (x > 0 && y > 0) return Object.assign(document.createElement("td"), { textContent });
      return Object.assign(document.createElement("th"), { textContent, scope: y > 0 ? "row" : "col" });
    });
    table.insertRow().append(...nodes);
  });
}

/** @param {Sprt} sprt */
function drawCourse({ sentence, lower, upper, course }) {
  const pairs = course.length - 1;
  const top = course.reduce((a, b) => Math.max(a, b), upper);
  const bottom = course.reduce((a, b) => Math.min(a, b), lower);
  const x = (/** @type {number} */ pair) => (GRAPH.width * pair) / Math.max(pairs, 1);
  const y = (/** @type {number} */ llr) => (GRAPH.height * (top - llr)) / (top - bottom);
  const level = (/** @type {number} */ llr) => [
    shape("path", { d: `M0 ${y(llr)}H${GRAPH.width}`, class: llr === 0 ? "axis" : "bound" }),
    shape("text", { x: -6, y: y(llr) }, llr.toFixed(2)),
  ];
  const ticks = new Set([0, 0.25, 0.5, 0.75].map((share) => Math.floor(share * pairs)));
  byId("course", SVGSVGElement).append(
    ...[lower, 0, upper].flatMap(level),
    shape("text", { x: 28, y: y(upper) + 12 }, "H1"),
    shape("text", { x: 28, y: y(lower) - 12 }, "H0"),
    ...[...ticks].map((pair) => shape("text", { x: x(pair) + 6, y: GRAPH.height + 18 }, String(pair))),
    shape("text", { x: GRAPH.width + 6, y: GRAPH.height + 18 }, `${pairs} pairs`),
    shape("polyline", { points: course.map((llr, pair) => `${x(pair)},${y(llr)}`).join(" "), class: "curve" }),
  );
  byId("verdict").textContent = sentence;
  byId("sprt").hidden = false;
}

/** @param {Move[]} moves */
function drawMoves(moves) {
  const { width, height } = report;
  drawBoard(byId("board", SVGSVGElement), {
    width,
    rows: Array.from({ length: height }, (_, y) => height - y),
    stones: moves.map(([x, y], ply) => ({ x, y, colour: COLOURS[ply % 2], label: ply + 1 })),
    marks: moves.slice(-1).map(([x, y]) => ({ x, y, kind: "last" })),
  });
}

/** @param {Move} move */
function describe([x, y, ms, depth]) {
  const name = `${shown}. ${COLOURS[(shown - 1) % 2]} ${COLUMNS[x]}${report.height - y}`;
  return `${name}, ${ms === null ? "given" : `${ms} ms`}${depth === null ? "" : `, depth ${depth}`}`;
}

/** @param {number} count */
function show(count) {
  const game = chosenGame();
  const moves = game?.moves.slice(0, Math.max(count, 0)) ?? [];
  shown = moves.length;
  drawMoves(moves);
  byId("players").textContent = game ? `Game ${game.number}: ${game.black} (black) – ${game.white} (white)` : "No game.";
  byId("reason").textContent = game ? `${RESULTS[game.result]}: ${game.reason}` : "";
  byId("move").textContent = shown > 0 ? describe(moves[shown - 1]) : "";
}

/** @param {Game} game */
const loser = (game) => ({ black: game.white, white: game.black, draw: null })[game.result];

/** @type {Map<string, (game: Game) => boolean>} */
const filters = new Map();
filters.set("All games", () => true);
for (const name of report.tables[1][0].slice(1)) filters.set(`Lost by ${name}`, (game) => loser(game) === name);
filters.set("Draws", (game) => game.result === "draw");
filters.set("Forfeits", (game) => game.forfeited);

function listGames() {
  listed = report.games.filter([...filters.values()][filter.selectedIndex]);
  const options = document.createDocumentFragment();
  for (const { number, black, white, result, moves, forfeited } of listed) {
    const option = new Option(`${number}. ${black} – ${white}, ${RESULTS[result]} in ${moves.length}`);
    option.classList.toggle("forfeited", forfeited);
    options.append(option);
  }
  list.replaceChildren(options);
  list.selectedIndex = 0;
  show(Infinity);
}

/** @type {Record<string, () => void>} */
const steps = {
  Home: () => show(0),
  ArrowLeft: () => show(shown - 1),
  ArrowRight: () => show(shown + 1),
  End: () => show(Infinity),
};

document.addEventListener("keydown", (event) => {
  if (!(event.key in steps) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  steps[event.key]();
});
document.querySelectorAll("button").forEach((it) => it.addEventListener("click", steps[it.dataset.key ?? ""]));
filter.addEventListener("change", listGames);
list.addEventListener("change", steps.End);

document.title = byId("title").textContent = report.title;
byId("heading").textContent = report.heading;
byId("remarks").textContent = report.remarks;
document.querySelectorAll("table").forEach((table, index) => fillTable(table, report.tables[index]));
if (report.sprt) drawCourse(report.sprt);
for (const [name, keeps] of filters) filter.add(new Option(`${name} (${report.games.filter(keeps).length})`));
listGames();
