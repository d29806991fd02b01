// The list of earlier work.

import { t } from "../core/language.js";
import { saved, session, setWork } from "../core/session.js";
import { deleteWork, listWorks, loadWork } from "../core/storage.js";
import { button, element, refill, reveal, shape } from "../draw/dom.js";

/** @import { Place } from "../core/storage.js" */

/** @param {Place} place @param {() => void} close */
function recentRow(place, close) {
  const { rule, size, stones } = place.summary;
  const number = place.row ? ` #${place.row.index + 1}` : "";
  const name = (place.name || t(place.game ? "gameAgainst" : "untitled")) + number;
  const when = new Date(place.savedAt).toLocaleString(t("languageTag"), { dateStyle: "medium", timeStyle: "short" });
  const details = [t(`rule.${rule}`), size.replace("x", "×"), t("stoneCount", { n: stones }), when].join(" · ");
  const open = async () => {
    const work = await loadWork(place.id);
    close();
    if (work) await setWork(work, t("opened", { name }));
  };
  const forget = async () => {
    if (!confirm(t("confirmForget", { name }))) return;
    await deleteWork(place);
    await listRecent(close);
  };
  const words = element("span", { class: "stack" }, element("b", {}, `${name} `), element("small", {}, details));
  const icon = shape("svg", { "aria-hidden": true }, shape("use", { href: "#icon-trash" }));
  const label = t("forget", { name });
  return element("li", {}, button({ class: "row" }, open, words), button({ class: "icon", "aria-label": label, title: label }, forget, icon));
}

/** @param {() => void} close Hears that one has been chosen. */
export async function listRecent(close) {
  await saved();
  const places = (await listWorks()).filter((it) => it.id !== session.work.place.id && !it.isDisposable);
  reveal("recent-section", places.length > 0);
  refill("recent", places.map((place) => recentRow(place, close)));
}
