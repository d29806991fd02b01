// Starts the page: the library's choices, the settings, and the work to go on with.

import { ask } from "./core/engine.js";
import { t, translatePage } from "./core/language.js";
import { complain } from "./core/notice.js";
import { inTurn, redraw, refresh, session, setWork } from "./core/session.js";
import { bindSettings, changeSettings, settings } from "./core/settings.js";
import { loadLastWork } from "./core/storage.js";
import { byId, element, onPress } from "./draw/dom.js";
import "./modes/analyse.js";
import "./modes/edit.js";
import "./modes/prove.js";
import { restoreBook } from "./parts/book.js";
import { restoreCollection } from "./parts/collection.js";
import { linkIn, openLink } from "./parts/link.js";
import { openGiven } from "./parts/open.js";
import "./parts/save.js";
import { chosenWork } from "./parts/start.js";
import "./parts/status.js";

/** @param {import("./core/types.js").Hello} hello */
function offerChoices({ rules, openingRules, levels, formats, sides: [min, max], threads }) {
  /** @type {Record<string, Record<string, string | number>[]>} */
  const choices = {
    rules: rules.map((value) => ({ value, "data-text": `rule.${value}` })),
    openings: openingRules.map(({ name }) => ({ value: name, "data-text": `opening.${name}` })),
    levels: Array.from({ length: levels }, (_, index) => ({ value: index + 1, label: index + 1 })),
    formats: formats.map((value) => ({ value, label: value })),
  };
  for (const select of document.querySelectorAll("select")) {
    select.append(...(choices[select.dataset.choices ?? ""] ?? []).map((it) => element("option", it)));
  }
  document.querySelectorAll("[data-side]").forEach((input) => Object.assign(input, { min, max }));
  byId("threads").dataset.n = String(threads);
}

function applySettings() {
  document.documentElement.dataset.theme = settings.theme;
  translatePage();
}

/** A link opens once, so that a reload keeps what has been done since. */
function followLink() {
  const link = linkIn(location.hash);
  if (!link) return;
  history.replaceState(null, "", location.pathname + location.search);
  inTurn(() => openLink(link));
}

async function start() {
  applySettings();
  const hello = (session.hello = await ask("hello", {}));
  offerChoices(hello);
  bindSettings((name) => {
    applySettings();
    if (["language", "analyses", "lines"].includes(name)) refresh();
    else redraw();
  });
  applySettings();
  const [work] = await Promise.all([loadLastWork(), restoreBook(), restoreCollection()].map((it) => it.catch(complain)));
  await setWork(work ?? (await chosenWork()));
  followLink();
  if (hello.given && hello.given.stamp !== settings.givenStamp) {
    openGiven(hello.given.name);
    changeSettings({ givenStamp: hello.given.stamp });
  }
  inTurn(() => document.body.classList.remove("loading"));
}

addEventListener("unhandledrejection", (event) => complain(event.reason));
addEventListener("hashchange", followLink);
onPress("settings", () => byId("settings-dialog", HTMLDialogElement).showModal());
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}
start().catch((error) => {
  byId("loading").textContent = t("notStarted");
  complain(error);
});
