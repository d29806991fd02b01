// The position editor. Its result begins a new tree.

import { ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { inTurn, newWork, redraw, save, session, setMode, setWork } from "../core/session.js";
import { letter, other, turnOf } from "../core/turns.js";
import { byId, onPress } from "../draw/dom.js";
import { addMode } from "./modes.js";

/** @import { Colour } from "../core/types.js" */

const form = byId("edit-panel", HTMLFormElement);

function draft() {
  const { view, work } = session;
  const stones = () => view.stones.map(({ point, colour }) => ({ point, colour }));
  return (work.place.draft ??= { stones: stones(), first: view.turn });
}

/** @param {Partial<ReturnType<typeof draft>>} changes */
function change(changes) {
  Object.assign(draft(), changes);
  save();
  redraw();
}

/** A stone of the same colour is taken away. @param {string} point @param {Colour} colour */
function toggle(point, colour) {
  const others = draft().stones.filter((stone) => stone.point !== point);
  const isThere = draft().stones.some((stone) => stone.point === point && stone.colour === colour);
  change({ stones: isThere ? others : [...others, { point, colour }] });
}

/** @param {string} mode */
function enter(mode) {
  session.work.place.draft = null;
  return setMode(mode);
}

async function finish() {
  const [{ rule, size }, { stones, first }] = [session.work.tree.columns, draft()];
  const tree = await ask("new", { rule, size, setup: stones.map(turnOf), first: letter(first) });
  Object.assign(session.work.place, { draft: null, mode: "analyse" });
  save();
  await setWork(newWork(tree, {}), t("positionSet"));
}

onPress("analyse-edit", () => enter("edit"));
onPress("edit-clear", () => change({ stones: [] }));
onPress("edit-cancel", () => enter("analyse"));
onPress("edit-done", () => inTurn(finish));
form.addEventListener("change", () => change({ first: form.first.value }));

addMode("edit", {
  draw: () => void (form.first.value = draft().first),
  overlay: () => ({ stones: draft().stones }),
  pick: (point) => toggle(point, form.stone.value),
  pickOther: (point) => toggle(point, other(form.stone.value)),
});
