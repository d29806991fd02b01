// The page's words, in the user's language.

import en from "../text/en.js";
import zh from "../text/zh.js";
import { settings } from "./settings.js";

/** @import { Outlook } from "./types.js" */

/** @returns {Record<string, string>} */
const texts = () => (settings.language === "zh" ? zh : en);

/** @param {string} key @param {Record<string, string | number>} values */
export const t = (key, values = {}) =>
  (texts()[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** The language's name for one of the library's, if it has one. @param {string} kind @param {string} name */
export const nameOf = (kind, name) => texts()[`${kind}.${name}`] ?? name;

/** Fills in each element that names a text. */
export function translatePage() {
  document.documentElement.lang = t("languageTag");
  for (const node of document.querySelectorAll("[data-text], [data-label], [data-placeholder]")) {
    const { text, label, placeholder, n = "" } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = t(text, { n });
    if (placeholder) node.setAttribute("placeholder", t(placeholder));
    if (label) node.ariaLabel = t(label);
    if (label && node instanceof HTMLButtonElement) node.title = t(label);
  }
}

/** Only a forced result is certain. @param {Outlook} outlook */
const percentage = ({ winRate }) => Math.min(Math.max(Math.round(100 * winRate), 1), 99);

/** @param {Outlook} outlook */
export const outlookText = (outlook) =>
  outlook.plies === null
    ? `${percentage(outlook)}%`
    : t(outlook.plies >= 0 ? "winIn" : "lossIn", { n: Math.abs(outlook.plies) });

/** Short enough for a point of the board. @param {Outlook} outlook */
export const outlookLabel = (outlook) =>
  outlook.plies === null
    ? String(percentage(outlook))
    : t(outlook.plies >= 0 ? "winLabel" : "lossLabel", { n: Math.abs(outlook.plies) });

/** @param {number} number */
export const compact = (number) => number.toLocaleString(t("languageTag"), { notation: "compact" });

/** What a node does, without its colour. @param {string} turn */
export function turnText(turn) {
  const word = turn.slice(1);
  if (turn === "") return t("note");
  if (!turn.startsWith("!")) return word || t("pass");
  if (/^\d+$/.test(word)) return t("declares", { n: word });
  return /\d$/.test(word) ? t("offers", { point: word }) : nameOf("action", word);
}
