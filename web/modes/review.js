// The review of the line on the board.

import { Task } from "../core/engine.js";
import { outlookText, t, turnText } from "../core/language.js";
import { addTurns, goTo, inTurn, on, redraw, save, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { alternating, colourOf, placesStone, pointOf, turnOf } from "../core/turns.js";
import { button, byId, element, enable, onPress, refill, reveal, setText } from "../draw/dom.js";
import { drawGraph, movesAt } from "../draw/graph.js";
import { addMode } from "./modes.js";

/** @import { Work } from "../core/storage.js" */
/** @typedef {NonNullable<Work["review"]>[number]} Reviewed */

const reviewing = new Task(redraw);
const [graph, progress] = [byId("graph", SVGSVGElement), byId("review-progress", HTMLProgressElement)];

/** The work that is being reviewed. @type {Work | undefined} */
let subject;
let showsBetter = false;

/** Without the moves that have been deleted since. */
export function reviewedMoves() {
  const { review, tree } = session.work;
  return review?.slice(0, review.findLastIndex(({ node }) => tree.holds(node)) + 1) ?? [];
}

const shownMove = () => reviewedMoves().find(({ node }) => node === session.work.place.node);

/** @param {Reviewed} move */
const mover = ({ node }) => colourOf(session.work.tree.turn(node)) ?? "black";

/** @param {Reviewed | undefined} move */
const betterStones = (move) => (move?.better ? alternating(move.better.points, mover(move)) : []);

async function start() {
  const work = (subject = session.work);
  const nodes = work.tree.lineThrough(work.place.node);
  progress.removeAttribute("value");
  const request = { line: work.tree.lineTo(nodes[nodes.length - 1]), time: Number(settings.reviewTime) };
  const moves = await reviewing.run("review", request, ({ done, total }) => (progress.value = done / total));
  if (!moves) return;
  work.review = moves.map((move) => ({ ...move, node: nodes[move.depth] }));
  save(true);
  redraw();
}

/** @param {Reviewed} move @param {number} index */
function faultRow(move, index) {
  const { node, fault, outlook, better, isProven } = move;
  const verdict = `${t(`fault.${fault}`)} · ${t(isProven ? "proven" : "estimate")}`;
  const row = button(
    { class: "row", "aria-pressed": node === session.work.place.node },
    () => goTo(node),
    element("i", { class: `dot ${mover(move)}`, role: "img", "aria-label": t(mover(move)) }),
    element("b", {}, `${index + 1}. ${turnText(session.work.tree.turn(node))} `),
    element("span", { class: "grow" }, verdict),
    element("span", { class: "faint" }, ` ${outlookText(better?.outlook ?? outlook)} → ${outlookText(outlook)}`),
  );
  return element("li", {}, row);
}

/** @param {Reviewed[]} moves */
function drawResult(moves) {
  const [shown, faults] = [shownMove(), moves.flatMap((move, index) => (move.fault ? [index] : []))];
  const forBlack = (/** @type {Reviewed} */ move, rate = move.outlook.winRate) =>
    mover(move) === "black" ? rate : 1 - rate;
  const winRates = [forBlack(moves[0], moves[0].before.winRate), ...moves.map((move) => forBlack(move))];
  drawGraph(graph, winRates, faults.map((index) => index + 1), shown && moves.indexOf(shown) + 1);
  refill("faults", faults.map((index) => faultRow(moves[index], index)));
  reveal("no-faults", faults.length === 0);
  const better = shown?.better;
  reveal("better", better);
  if (better) setText("better-line", t("betterLine", { outlook: outlookText(better.outlook), moves: better.points.join(" ") }));
  byId("better-show").ariaPressed = String(showsBetter);
}

function draw() {
  const [{ tree, place }, moves] = [session.work, reviewedMoves()];
  const hasMoves = tree.lineThrough(place.node).some((node) => placesStone(tree.turn(node)));
  setText("review-start", t(reviewing.isRunning ? "stop" : "reviewGame"));
  enable("review-start", hasMoves || reviewing.isRunning);
  reveal("review-progress", reviewing.isRunning);
  reveal("review-help", moves.length === 0);
  setText("review-help", t(hasMoves ? "reviewHelp" : "nothingToReview"));
  reveal("review-result", moves.length > 0);
  if (moves.length > 0) drawResult(moves);
}

function overlay() {
  const move = shownMove();
  const [better, point] = [betterStones(move), move && pointOf(session.work.tree.turn(move.node))];
  if (!point || better.length === 0) return {};
  if (showsBetter) return { stones: session.view.stones.slice(0, -1), preview: better };
  return { marks: [{ point, kind: "fault" }, { point: better[0].point, kind: "better" }] };
}

onPress("review-start", () => (reviewing.isRunning ? (reviewing.stop(), redraw()) : start()));
onPress("better-show", () => {
  showsBetter = !showsBetter;
  redraw();
});
onPress("better-keep", () =>
  inTurn(() => {
    const { tree, place } = session.work;
    const [turns, parent] = [betterStones(shownMove()).map(turnOf), tree.parent(place.node)];
    tree.visit(addTurns(turns, parent));
    return goTo(addTurns(turns.slice(0, 1), parent));
  }),
);
graph.addEventListener("click", (event) => {
  const moves = reviewedMoves();
  const number = movesAt(graph, event, moves.length);
  goTo(number > 0 ? moves[number - 1].node : session.work.tree.parent(moves[0].node));
});
on("leave", () => (showsBetter = false));
// It goes on while the user walks the game.
on("arrive", () => (session.work !== subject || session.work.place.mode !== "review") && reviewing.stop());

addMode("review", { draw, overlay });
