// The players and their clocks, how the game stands, and the choices that are no points.

import { nameOf, t, turnText } from "../core/language.js";
import { inTurn, on, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { other, placesStone, pointOf } from "../core/turns.js";
import { button, byId, refill, reveal, setText } from "../draw/dom.js";
import { reading } from "../modes/clock.js";
import { currentMode } from "../modes/modes.js";
import { shownGame } from "../modes/play.js";

/** @import { Colour } from "../core/types.js" */

function ending() {
  const [{ ending, seats }, forfeit] = [session.view, shownGame()?.forfeit];
  return forfeit ? { winner: other(seats.black === forfeit.loser ? "black" : "white"), ...forfeit } : ending;
}

function sentence() {
  const [{ step, actor, turn, stones, offers }, end] = [session.view, ending()];
  if (session.work.place.mode === "edit") return t("editing");
  if (end) return end.winner ? t("wins", { colour: t(end.winner), reason: t(`reason.${end.reason}`) }) : t("draw");
  if (!step) return t("toMove", { colour: t(turn) });
  const numbers = { n: stones.length + 1, side: step.side ?? "", due: step.due ?? "", offer: offers.length + 1 };
  return t(`step.${step.kind}`, { actor: t(actor), colour: t(`stone.${turn}`), ...numbers });
}

/** @param {Colour} colour */
function drawPlayer(colour) {
  const [{ view }, { game, mode }] = [session, session.work.place];
  const seat = view.seats[colour];
  const player = game && (seat === game.seat ? t("you") : t("computer", { n: settings.level }));
  setText(`${colour}-name`, (mode === "play" ? player : null) ?? view[colour] ?? player ?? t(colour));
  reveal(`${colour}-clock`, game?.left);
  setText(`${colour}-clock`, reading(game?.left?.[seat] ?? 0));
  byId(`${colour}-player`).classList.toggle("to-act", !ending() && view.actor === colour);
}

/** @param {string} turn */
const choice = (turn) =>
  button({ class: "chip" }, () => inTurn(() => session.view.legal.includes(turn) && currentMode().act(turn)), choiceText(turn));

/** @param {string} turn */
const choiceText = (turn) => (session.view.step?.kind === "declare" ? turn.slice(1) : turnText(turn));

on("draw", () => {
  const { view, work } = session;
  const [{ rule, size, opening }, { game, mode, name, node }] = [work.tree.columns, work.place];
  drawPlayer("black");
  drawPlayer("white");
  setText("status", sentence());
  const last = work.tree.turn(node);
  setText("last-move", placesStone(last) ? t("lastMove", { point: turnText(last) }) : "");

  const isUsers = mode !== "edit" && (mode !== "play" || !game || game.seat === view.seats[view.actor]);
  const choices = isUsers ? view.legal.filter((turn) => !pointOf(turn)) : [];
  refill("choices", view.step ? choices.map(choice) : []);
  reveal("pass", !view.step && choices.length > 0);

  const openingName = view.openingName && nameOf("name", view.openingName);
  const facts = [t(`rule.${rule}`), size.replace("x", "×"), opening && nameOf("opening", opening), openingName];
  setText("facts", facts.filter(Boolean).join(" · "));
  setText("title", view.title ?? name);
  document.title = [view.title ?? name, "Shisan"].filter(Boolean).join(" – ");
});

byId("pass").addEventListener("click", () =>
  inTurn(() => {
    const pass = session.view.legal.find((turn) => turn.length === 1);
    return pass && currentMode().act(pass);
  }),
);
