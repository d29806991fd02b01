// Proves a win, and answers each defence that the user tries with the proof's move.

import { Task, ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { addTurns, currentLine, goTo, inTurn, on, redraw, refresh, save, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { letter, other } from "../core/turns.js";
import { button, enable, onPress, refill, reveal, setText } from "../draw/dom.js";
import { download } from "../parts/download.js";
import { addMode, playPoint, playTurn } from "./modes.js";

const proving = new Task(redraw);

/** Why the last search gave no proof. */
let failure = "";
/** What the proof has for this position: its move, or the defences that it lists. @type {?string[]} */
let next = null;

/** The proof, unless its position has been deleted. */
function keptProof() {
  const { proof, tree } = session.work;
  return proof && tree.holds(proof.node) ? proof : null;
}

const isDefending = () => keptProof()?.attacker !== session.view.turn;

async function arrive() {
  const [proof, { work, view }] = [keptProof(), session];
  if (!proof || view.ending || !work.tree.path(work.place.node).includes(proof.node)) return;
  const found = await ask("followProof", { line: currentLine(), proof: proof.sgf });
  if (session.view !== view || !session.isCurrent) return;
  next = found;
  redraw();
}

async function start() {
  const { work, view } = session;
  failure = "";
  const request = { line: currentLine(), kind: settings.proofKind, time: Number(settings.proofTime) };
  const solution = await proving.run("prove", request);
  if (!solution) return;
  if (!solution.proof) {
    failure = t(solution.verdict === "none" ? `noWin.${request.kind}` : "noVerdict", { colour: t(view.turn) });
    return redraw();
  }
  work.proof = { node: work.place.node, attacker: view.turn, points: solution.points, sgf: solution.proof };
  save(true);
  return refresh();
}

/** @param {string} turn */
async function act(turn) {
  const [proof, { work }] = [keptProof(), session];
  const isDefence = next !== null && isDefending();
  await playTurn(turn);
  if (!proof || !isDefence || session.view.ending) return;
  const { node } = work.place;
  const [answer] = (await ask("followProof", { line: currentLine(), proof: proof.sgf })) ?? [];
  if (answer && session.work === work && work.place.node === node) await playTurn(letter(proof.attacker) + answer);
}

function advice() {
  const proof = keptProof();
  if (proving.isRunning) return t("proving");
  if (failure) return failure;
  if (session.view.ending) return t("gameOver");
  if (!proof || !next) return t("proveHelp", { colour: t(session.view.turn) });
  if (!isDefending()) return t("proofPlays", { point: next[0] });
  return t(next.length > 0 ? "defend" : "defendAnywhere", { colour: t(other(proof.attacker)) });
}

function draw() {
  const [proof, { ending, step }] = [keptProof(), session.view];
  setText("prove-start", t(proving.isRunning ? "stop" : "prove"));
  enable("prove-start", !ending && !step);
  reveal("prove-progress", proving.isRunning);
  setText("prove-advice", advice());
  const defence = (/** @type {string} */ point) => button({ class: "chip" }, () => inTurn(() => playPoint(point)), point);
  refill("defences", next && isDefending() ? next.map(defence) : []);
  reveal("proof", proof);
  if (!proof) return;
  setText("proof-claim", t("proofClaim", { colour: t(proof.attacker) }));
  setText("proof-line", proof.points.join(" "));
}

onPress("prove-start", () => (proving.isRunning ? (proving.stop(), redraw()) : inTurn(() => void start())));
onPress("proof-try", () => {
  const proof = keptProof();
  return proof && goTo(addTurns([letter(proof.attacker) + proof.points[0]], proof.node));
});
onPress("proof-save", () => download(new Blob([keptProof()?.sgf ?? ""]), "proof.sgf"));
on("leave", () => {
  proving.stop();
  [failure, next] = ["", null];
});

addMode("prove", {
  act,
  arrive,
  draw,
  overlay: () => ({ marks: (next ?? []).map((point) => ({ point, kind: isDefending() ? "defence" : "best" })) }),
});
