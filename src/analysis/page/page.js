// Steps through reviewed games. Each import must be one line, and its file listed in mod.rs.

import { drawBoard } from "../../../web/draw/board.js";
import { button, byId } from "../../../web/draw/dom.js";
import { drawGraph, movesAt } from "../../../web/draw/graph.js";

/**
 * @typedef {{x: number, y: number, colour: string, name: string}} Stone
 * @typedef {{fault: string, certainty: string, score: string, line: Stone[]}} Correction
 * @typedef {{stone: Stone, score: string, comment: ?string, correction: ?Correction}} Move
 * @typedef {{heading: string, result: string, comment: ?string, width: number, rows: number[],
 *   setup: Stone[], moves: Move[], winRates: number[], decisive: [number, number][]}} Game
 */

const graph = byId("graph", SVGSVGElement);

/** @type {Game[]} */
const games = JSON.parse(byId("games").textContent ?? "");
let game = games[0];
/** The number of moves on the board. */
let shown = 0;
let showsBetter = false;

/** @returns {Move | undefined} */
const lastMove = () => game.moves[shown - 1];

const faultNumbers = () => game.moves.flatMap((move, index) => (move.correction ? [index + 1] : []));

/** @param {Stone[]} stones */
const numbered = (stones) => stones.map((stone, index) => ({ ...stone, label: index + 1 }));

function scene() {
  const last = lastMove();
  const better = last?.correction?.line ?? [];
  const played = game.moves.slice(0, shown).map((move) => move.stone);
  const stones = showsBetter ? [...played.slice(0, -1), ...numbered(better)] : numbered(played);
  const marks = better.slice(0, 1).map(({ x, y }) => ({ x, y, kind: "better" }));
  if (!showsBetter && shown === game.moves.length) {
    marks.push(...game.decisive.map(([x, y]) => ({ x, y, kind: "decisive" })));
  }
  if (!showsBetter && last) marks.push({ ...last.stone, kind: last.correction ? "fault" : "last" });
  return { width: game.width, rows: game.rows, stones: [...game.setup, ...stones], marks };
}

/** @param {number} number */
function describe(number) {
  const { stone, score, correction } = game.moves[number - 1];
  const move = `${number}. ${stone.colour} ${stone.name}`;
  return correction ? `${move}: ${correction.fault} (${score}), ${correction.certainty}` : `${move} (${score})`;
}

/** @param {number} number @param {boolean} better */
function show(number, better = false) {
  shown = Math.min(Math.max(number, 0), game.moves.length);
  const last = lastMove();
  const correction = last?.correction;
  showsBetter = better && Boolean(correction);
  drawBoard(byId("board", SVGSVGElement), scene());
  drawGraph(graph, game.winRates, faultNumbers(), shown);
  byId("move").textContent = last ? describe(shown) : "Start";
  byId("better").textContent = correction
    ? `Better (${correction.score}): ${correction.line.map((stone) => stone.name).join(" ")}`
    : "";
  byId("comment").textContent = last ? last.comment : game.comment;
  byId("toggle").toggleAttribute("disabled", !correction);
  byId("toggle").ariaPressed = String(showsBetter);
  for (const button of byId("faults").querySelectorAll("button")) {
    button.ariaPressed = String(Number(button.value) === shown);
  }
}

/** @param {number} index */
function choose(index) {
  game = games[index];
  document.title = byId("heading").textContent = game.heading;
  byId("result").textContent = game.result;
  const buttons = faultNumbers().map((number) => {
    const better = game.moves[number - 1].correction?.line[0].name;
    return button({ class: "row", value: number }, () => show(number), `${describe(number)}. Better: ${better}`);
  });
  byId("faults").replaceChildren(...(buttons.length > 0 ? buttons : ["None found."]));
  show(game.moves.length);
}

/** @type {Record<string, () => void>} */
const actions = {
  Home: () => show(0),
  End: () => show(game.moves.length),
  ArrowLeft: () => show(shown - 1),
  ArrowRight: () => show(shown + 1),
  ArrowUp: () => show(faultNumbers().findLast((number) => number < shown) ?? shown),
  ArrowDown: () => show(faultNumbers().find((number) => number > shown) ?? shown),
  b: () => show(shown, !showsBetter),
};

document.addEventListener("keydown", (event) => {
  const action = actions[event.key] ?? actions[event.key.toLowerCase()];
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  const isForChoice = event.target === byId("choice") && /^Arrow(Up|Down)$/.test(event.key);
  if (!action || isForBrowser || isForChoice) return;
  event.preventDefault();
  action();
});

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", actions[button.dataset.key ?? ""]);
}

graph.addEventListener("click", (event) => show(movesAt(graph, event, game.moves.length)));

const choice = byId("choice", HTMLSelectElement);
for (const { heading } of games) choice.add(new Option(heading));
choice.hidden = games.length < 2;
choice.addEventListener("change", () => choose(choice.selectedIndex));
choose(0);
