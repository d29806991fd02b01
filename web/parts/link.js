// A link that holds the position: #v=1&rule=renju&size=15x15&setup=Ba1Wb2&first=B&moves=Bh8Wi9

import { Refusal, ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { newWork, session, setWork } from "../core/session.js";
import { letter, other, turnOf } from "../core/turns.js";

const VERSION = "1";

export function currentLink() {
  const [{ stones, turn }, { rule, size }] = [session.view, session.work.tree.columns];
  const [setup, moves] = [stones.filter((it) => !it.number), stones.filter((it) => it.number)];
  const pass = moves.at(-1)?.colour === turn ? letter(other(turn)) : "";
  const fields = {
    v: VERSION,
    rule,
    size,
    setup: setup.map(turnOf).join(""),
    first: setup.length > 0 || turn === "white" && moves.length === 0 ? letter(moves[0]?.colour ?? turn) : "",
    moves: moves.map(turnOf).join("") + pass,
  };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  return `${location.origin}${location.pathname}#${query}`;
}

/** The part after the `#`, if the text is such a link. @param {string} text */
export const linkIn = (text) => /^\S*#(v=\S*)$/.exec(text.trim())?.[1];

/** @param {string} link */
export async function openLink(link) {
  const fields = new URLSearchParams(link);
  if (fields.get("v") !== VERSION) throw new Refusal(t("laterLink", { version: fields.get("v") ?? "" }));
  const turns = (/** @type {string} */ name) => (fields.get(name) ?? "").split(/(?=[BW])/).filter(Boolean);
  const board = { rule: fields.get("rule") ?? "", size: fields.get("size") ?? "" };
  const tree = await ask("new", { ...board, setup: turns("setup"), first: fields.get("first"), moves: turns("moves") });
  await setWork(newWork(tree, { node: tree.moves.length - 1 }), t("openedLink"));
}
