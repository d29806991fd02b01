// A game against the computer. It pauses while the board shows anything else.

import { Task } from "../core/engine.js";
import { t, turnText } from "../core/language.js";
import { notify } from "../core/notice.js";
import { addTurns, currentLine, goTo, inTurn, on, redraw, refresh, save, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { ROOT } from "../core/tree.js";
import { pointOf } from "../core/turns.js";
import { enable, onPress, reveal, setText } from "../draw/dom.js";
import { runClock, stopClock } from "./clock.js";
import { addMode } from "./modes.js";

/** @import { Game } from "../core/storage.js" */

const HINT_TIME = 700;

const [thinking, hinting] = [new Task(redraw), new Task(redraw)];
/** @type {string[]} */
let hint = [];
/** The seat that has just acted, and gains time if its turn is over. @type {number | undefined} */
let lastActor;

/** @param {number} seat @param {number} time @param {number} increment @returns {Game} */
export const newGame = (seat, time = 0, increment = 0) => ({
  seat,
  node: ROOT,
  left: time > 0 ? [time, time] : null,
  increment,
  undos: [],
  forfeit: null,
});

const seatToAct = () => session.view.seats[session.view.actor];

/** The game, if the board shows where it stands. */
export function shownGame() {
  const { game, node } = session.work.place;
  return game?.node === node ? game : null;
}

function liveGame() {
  const game = shownGame();
  return game?.forfeit || session.view.ending ? null : game;
}

const isUsersTurn = () => liveGame()?.seat === seatToAct();

/** @param {Game} game */
const undosOf = (game) => game.undos.filter(({ node }) => session.work.tree.holds(node));

/** @param {Game} game @param {string[]} turns */
function advance(game, turns) {
  lastActor = seatToAct();
  game.node = addTurns(turns);
  session.work.tree.promote(game.node);
  save(true);
  return goTo(game.node);
}

/** Goes on from the position on the board, where a new game has the user move. */
function resume() {
  const { place } = session.work;
  const old = place.game && { ...place.game, left: place.game.left?.includes(0) ? null : place.game.left };
  const path = session.work.tree.path(place.node);
  const undos = old?.undos.filter(({ node }) => node !== place.node && path.includes(node)) ?? [];
  return (place.game = { ...(old ?? newGame(seatToAct())), node: place.node, undos, forfeit: null });
}

/** @param {string} turn */
function act(turn) {
  const { place } = session.work;
  const { fouls, turn: colour } = session.view;
  const foul = colour === "black" && fouls[pointOf(turn) ?? ""];
  if (shownGame()?.forfeit || (place.game && place.game.seat !== seatToAct())) return;
  if (foul) return notify(t("isFoul", { point: turnText(turn), foul: t(`reason.${foul}`) }));
  stopClock();
  const game = shownGame() ?? resume();
  game.undos.push({ node: game.node, left: game.left && [...game.left] });
  return advance(game, [turn]);
}

/** @param {Game} game @param {string} reason @param {number} loser */
function forfeit(game, reason, loser) {
  game.forfeit = { reason, loser };
  return refresh();
}

const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

async function arrive() {
  const [game, seat, before] = [liveGame(), seatToAct(), lastActor];
  lastActor = undefined;
  if (!game) return;
  if (game.left && before !== undefined && before !== seat) game.left[before] += game.increment;
  // Nobody's time runs before the first move.
  if (game.node !== ROOT) {
    runClock(game, seat, () => (game.left?.[seat] === 0 ? forfeit(game, "time", seat) : (save(), redraw())));
  }
  if (seat === game.seat) return;
  const clock = game.left ? { timeLeft: Math.floor(game.left[seat]), increment: game.increment } : {};
  const strength = { level: Number(settings.level), time: Number(settings.moveTime) };
  const turns = await thinking.run("choose", { line: currentLine(), seed: newSeed(), ...strength, ...clock });
  if (turns) await advance(game, turns);
}

export function takeBack() {
  const { game } = session.work.place;
  const undos = game ? undosOf(game) : [];
  const last = undos.pop();
  if (!game || !last) return;
  stopClock();
  Object.assign(game, { ...last, undos, forfeit: null });
  return goTo(last.node);
}

export async function showHint() {
  if (!isUsersTurn()) return;
  const request = { line: currentLine(), level: session.hello.levels, seed: newSeed(), time: HINT_TIME };
  hint = (await hinting.run("choose", request)) ?? hint;
  redraw();
}

function advice() {
  if (!shownGame()) return t(session.work.place.game ? "paused" : "noGame");
  if (hint.length > 0) return t("hintIs", { moves: hint.map(turnText).join(", ") });
  if (thinking.isRunning || hinting.isRunning) return t("thinking");
  return t(isUsersTurn() ? "yourTurn" : liveGame() ? "thinking" : "gameOver");
}

function draw() {
  const { game } = session.work.place;
  setText("play-advice", advice());
  reveal("play-resume", !shownGame() && !session.view.ending);
  reveal("play-again", shownGame() && !liveGame());
  enable("play-hint", isUsersTurn());
  enable("play-undo", game && undosOf(game).length > 0);
  enable("play-swap", liveGame());
  enable("play-resign", liveGame());
}

/** @param {string} id @param {(game: Game) => unknown} action */
const onGamePress = (id, action) =>
  onPress(id, () =>
    inTurn(() => {
      const game = liveGame();
      return game && action(game);
    }),
  );

onGamePress("play-resign", (game) => forfeit(game, "resignation", game.seat));
onGamePress("play-swap", (game) => {
  Object.assign(game, { seat: 1 - game.seat, undos: [] });
  return refresh();
});
onPress("play-resume", () => inTurn(() => resume() && refresh()));
onPress("play-undo", () => inTurn(takeBack));
onPress("play-hint", () => inTurn(() => void showHint()));
on("leave", () => {
  thinking.stop();
  hinting.stop();
  stopClock();
  hint = [];
});

addMode("play", {
  act,
  arrive,
  draw,
  confirmsTaps: true,
  overlay: () => ({ marks: hint.flatMap((turn) => pointOf(turn) ?? []).map((point) => ({ point, kind: "best" })) }),
});
