// The dialog for a new game.

import { ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { messageOf } from "../core/notice.js";
import { newWork, session, setWork } from "../core/session.js";
import { byId, onPress, setText } from "../draw/dom.js";
import { newGame } from "../modes/play.js";

const [dialog, form] = [byId("new-dialog", HTMLDialogElement), byId("new-form", HTMLFormElement)];

/** The work that the dialog describes. As it first stands, that is a first visit's. */
export async function chosenWork() {
  const { rule, width, height, opening, seat, minutes, increment } = form;
  const tree = await ask("new", { rule: rule.value, size: `${width.value}x${height.value}`, opening: opening.value || null });
  if (seat.value === "") return newWork(tree, { isDisposable: true });
  const game = newGame(Number(seat.value), 60_000 * minutes.value, 1000 * increment.value);
  return newWork(tree, { mode: "play", game, isDisposable: true });
}

function show() {
  const { rule, size, opening } = session.work.tree.columns;
  [form.width.value, form.height.value] = size.split("x");
  [form.rule.value, form.opening.value] = [rule, opening ?? ""];
  setText("new-error", "");
  dialog.showModal();
}

onPress("new", show);
onPress("play-again", show);
form.opening.addEventListener("change", () => {
  const usual = session.hello.openingRules.find(({ name }) => name === form.opening.value)?.usualRule;
  form.rule.value = usual ?? form.rule.value;
});
form.width.addEventListener("input", () => (form.height.value = form.width.value));
form.addEventListener("change", () => (byId("new-clock", HTMLFieldSetElement).disabled = form.seat.value === ""));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await setWork(await chosenWork(), t("started"));
    dialog.close();
  } catch (error) {
    setText("new-error", messageOf(error));
  }
});
