// The open book's moves.

import { ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { inTurn, on, refresh, session } from "../core/session.js";
import { loadFile, saveFile } from "../core/storage.js";
import { button, element, onPress, refill, reveal, setText } from "../draw/dom.js";
import { playPoint } from "../modes/modes.js";

/** @import { BookMove } from "../core/types.js" */

/** @param {string} name @param {string} data */
export async function openBook(name, data) {
  await ask("openBook", { name, data });
  await Promise.all([refresh(), saveFile("book", { name, data })]);
}

/** A book on the command line comes before the last one that the page opened. */
export async function restoreBook() {
  const book = session.hello.hasBook ? null : await loadFile("book");
  if (book) await ask("openBook", book);
}

/** @param {BookMove} move */
function bookRow({ point, value, text, games: [black, white, drawn], comment }) {
  const games = black + white + drawn > 0 ? t("bookGames", { black, white, drawn }) : "";
  const row = button(
    { class: "row" },
    () => inTurn(() => playPoint(point)),
    element("b", {}, `${point} `),
    element("strong", {}, `${value.toUpperCase()} `),
    element("span", { class: "grow faint" }, [text, games, comment].filter(Boolean).join(" · ")),
  );
  return element("li", {}, row);
}

on("arrive", () => {
  const { book } = session.view;
  reveal("book", book);
  if (!book) return;
  setText("book-name", book.name);
  setText("book-comment", book.comment || (book.moves.length > 0 ? "" : t("outOfBook")));
  refill("book-moves", book.moves.map(bookRow));
});

onPress("book-close", async () => {
  await Promise.all([ask("closeBook", {}), saveFile("book", null)]);
  await refresh();
});
