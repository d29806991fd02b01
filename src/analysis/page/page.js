// @ts-check

/**
 * @typedef {{x: number, y: number, colour: string, name: string}} Stone
 * @typedef {{fault: string, certainty: string, score: string, line: Stone[]}} Correction
 * @typedef {{stone: Stone, score: string, comment: ?string, correction: ?Correction}} Move
 * @typedef {{heading: string, result: string, comment: ?string, width: number, rows: number[],
 *   setup: Stone[], moves: Move[], winRates: number[], decisive: [number, number][]}} Game
 */

const GRAPH = { width: 600, height: 180 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game[]} */
const games = JSON.parse(byId("games").textContent ?? "");
let game = games[0];
/** The number of moves on the board. */
let shown = 0;
let showsBetter = false;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
function shape(tag, attributes, text = "") {
  const node = document.createElementNS(byId("board").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = String(text);
  return node;
}

/** @param {Stone} stone @param {string | number} label */
const stoneShapes = ({ x, y, colour }, label = "") => [
  shape("circle", { cx: x, cy: y, r: 0.46, class: `stone ${colour}` }),
  shape("text", { x, y, class: colour }, label),
];

/** @param {{x: number, y: number}} point @param {string} kind */
const ring = ({ x, y }, kind) => shape("circle", { cx: x, cy: y, r: 0.46, class: `ring ${kind}` });

/** @returns {Move | undefined} */
const lastMove = () => game.moves[shown - 1];

const faultNumbers = () => game.moves.flatMap((move, index) => (move.correction ? [index + 1] : []));

function emptyBoard() {
  const { width, rows } = game;
  const columns = [..."abcdefghijklmnopqrstuvwxyz".slice(0, width)];
  const lines = [
    ...rows.map((_, y) => `M0 ${y}H${width - 1}`),
    ...columns.map((_, x) => `M${x} 0V${rows.length - 1}`),
  ];
  const frame = { x: -1.3, y: -0.7, width: width + 1, height: rows.length + 1 };
  byId("board").setAttribute("viewBox", Object.values(frame).join(" "));
  return [
    shape("rect", { ...frame, rx: 0.2, class: "wood" }),
    shape("path", { d: lines.join(""), class: "grid" }),
    ...rows.map((row, y) => shape("text", { x: -0.85, y }, row)),
    ...columns.map((column, x) => shape("text", { x, y: rows.length - 0.2 }, column)),
  ];
}

function drawBoard() {
  const shapes = [...emptyBoard(), ...game.setup.flatMap((stone) => stoneShapes(stone))];
  const last = lastMove();
  const better = last?.correction?.line ?? [];
  if (showsBetter) {
    shapes.push(...game.moves.slice(0, shown - 1).flatMap((move) => stoneShapes(move.stone)));
    shapes.push(...better.flatMap((stone, index) => stoneShapes(stone, index + 1)));
  } else {
    const moves = game.moves.slice(0, shown);
    shapes.push(...moves.flatMap((move, index) => stoneShapes(move.stone, index + 1)));
    if (shown === game.moves.length) {
      shapes.push(...game.decisive.map(([x, y]) => ring({ x, y }, "decisive")));
    }
    if (last) shapes.push(ring(last.stone, last.correction ? "fault" : "last"));
  }
  shapes.push(...better.slice(0, 1).map((stone) => ring(stone, "better")));
  byId("board").replaceChildren(...shapes);
}

function drawGraph() {
  const { winRates, moves } = game;
  const x = (/** @type {number} */ number) => (GRAPH.width * number) / Math.max(moves.length, 1);
  const y = (/** @type {number} */ rate) => GRAPH.height * (1 - rate);
  const curve = winRates.map((rate, number) => `${x(number)},${y(rate)}`).join(" ");
  const tick = 5 * Math.max(Math.ceil(moves.length / 50), 1);
  byId("graph").replaceChildren(
    ...[0, 0.5, 1].flatMap((rate) => [
      shape("path", { d: `M0 ${y(rate)}H${GRAPH.width}`, class: "axis" }),
      shape("text", { x: -5, y: y(rate) }, `${100 * rate}%`),
    ]),
    ...[...winRates.keys()]
      .filter((number) => number % tick === 0)
      .map((number) => shape("text", { x: x(number) + 6, y: y(0) + 16 }, number)),
    shape("polygon", { points: `0,${y(0.5)} ${curve} ${x(moves.length)},${y(0.5)}`, class: "area" }),
    shape("polyline", { points: curve, class: "curve" }),
    shape("path", { d: `M${x(shown)} 0V${GRAPH.height}`, class: "cursor" }),
    ...faultNumbers().map((number) =>
      shape("circle", { cx: x(number), cy: y(winRates[number]), r: 5, class: "fault" }),
    ),
  );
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
  drawBoard();
  drawGraph();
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
    const button = document.createElement("button");
    button.value = String(number);
    button.textContent = `${describe(number)}. Better: ${game.moves[number - 1].correction?.line[0].name}`;
    button.addEventListener("click", () => show(number));
    return button;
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

byId("graph").addEventListener("click", (event) => {
  const graph = /** @type {SVGSVGElement} */ (event.currentTarget);
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(graph.getScreenCTM()?.inverse());
  show(Math.round((x / GRAPH.width) * game.moves.length));
});

const choice = /** @type {HTMLSelectElement} */ (byId("choice"));
for (const { heading } of games) choice.add(new Option(heading));
choice.hidden = games.length < 2;
choice.addEventListener("change", () => choose(choice.selectedIndex));
choose(0);
