// The engine's best lines, while it thinks on.

import { Task } from "../core/engine.js";
import { compact, outlookLabel, outlookText, t } from "../core/language.js";
import { addTurns, currentLine, goTo, inTurn, on, redraw, refresh, save, session } from "../core/session.js";
import { settings } from "../core/settings.js";
import { alternating, pointOf, turnOf } from "../core/turns.js";
import { button, byId, element, enable, onPress, reveal, setText, shape } from "../draw/dom.js";
import { addMode, playPoint } from "./modes.js";

/** @import { Report } from "../core/types.js" */

const search = new Task(redraw);
const ruleChoice = byId("analyse-rule", HTMLSelectElement);

/** @type {?Report} */
let report = null;
/** The position that the report and the excluded moves are of. */
let subject = "";
/** @type {Set<string>} */
const excluded = new Set();
let isExcluding = false;
/** The lines to preview: the one under the mouse, or else the one that is pressed. */
let [hovered, pinned] = [-1, -1];
let frame = 0;

/** Early iterations come faster than a screen can show them. @param {Report} latest */
function show(latest) {
  report = latest;
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(redraw);
}

async function arrive() {
  const { place, tree } = session.work;
  const now = [place.id, place.node, tree.columns.rule].join();
  if (subject !== now) {
    [subject, report, hovered, pinned] = [now, null, -1, -1];
    excluded.clear();
  }
  if (!settings.analyses || session.view.ending) return;
  const request = { line: currentLine(), lines: Number(settings.lines), excluded: [...excluded] };
  const last = await search.run("analyse", request, show);
  if (last) show(last);
}

/** @param {string} point */
function toggleExcluded(point) {
  if (!session.view.legal.some((turn) => pointOf(turn) === point)) return;
  if (!excluded.delete(point)) excluded.add(point);
  report = null;
  return refresh();
}

/** @param {number} index */
const stonesOf = (index) => alternating(report?.lines[index]?.points ?? [], session.view.turn);

/** @param {number} index */
function lineRow(index) {
  const preview = (/** @type {() => unknown} */ change) => () => {
    change();
    redraw();
  };
  const pin = preview(() => (pinned = pinned === index ? -1 : index));
  const line = button({ class: "line" }, pin, element("strong"), element("b"), element("span"));
  line.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && preview(() => (hovered = index))());
  line.addEventListener("pointerleave", preview(() => (hovered = -1)));
  const keep = () =>
    inTurn(() => {
      const turns = stonesOf(index).map(turnOf);
      session.work.tree.visit(addTurns(turns));
      return goTo(addTurns(turns.slice(0, 1)));
    });
  const icon = shape("svg", { "aria-hidden": true }, shape("use", { href: "#icon-plus" }));
  return element("li", {}, line, button({ class: "icon" }, keep, icon));
}

/** Rows are changed in place, so that they keep the mouse and the keys. */
function drawLines() {
  const [list, lines] = [byId("lines"), report?.lines ?? []];
  list.style.setProperty("--rows", settings.analyses && !session.view.ending ? settings.lines : "0");
  while (list.children.length > lines.length) list.lastElementChild?.remove();
  while (list.children.length < lines.length) list.append(lineRow(list.children.length));
  lines.forEach(({ outlook, points }, index) => {
    const [line, keep] = list.children[index].querySelectorAll("button");
    const texts = [outlookText(outlook), points[0], points.slice(1).join(" ")];
    texts.forEach((text, part) => (line.children[part].textContent = `${text} `));
    line.ariaPressed = String(index === pinned);
    keep.title = keep.ariaLabel = t("keepLine", { point: points[0] });
    keep.disabled = session.view.step !== null;
  });
}

function summary() {
  if (session.view.ending) return t("gameOver");
  if (!report) return t(search.isRunning ? "thinking" : "engineOff");
  const { depth, nodes, speed } = report;
  return t("effort", { depth, nodes: compact(nodes), speed: compact(speed) });
}

function draw() {
  const { view, work } = session;
  const rate = report?.lines[0].outlook.winRate;
  const black = rate === undefined ? 0.5 : view.turn === "black" ? rate : 1 - rate;
  byId("balance").style.setProperty("--black", `${100 * black}%`);
  reveal("balance", !view.ending && (report || settings.analyses));
  setText("analyse-summary", summary());
  drawLines();
  ruleChoice.value = work.tree.columns.rule;
  byId("analyse-exclude").ariaPressed = String(isExcluding);
  enable("analyse-exclude", !view.ending);
  reveal("exclusions", isExcluding || excluded.size > 0);
  setText("excluded", excluded.size > 0 ? t("excludedMoves", { moves: [...excluded].join(" ") }) : t("excludeHelp"));
  reveal("analyse-include", excluded.size > 0);
}

function overlay() {
  const preview = stonesOf(hovered >= 0 ? hovered : pinned);
  if (preview.length > 0) return { preview };
  const candidates = (report?.lines ?? []).map(({ outlook, points }, index) => ({
    point: points[0],
    kind: index === 0 ? "best" : "candidate",
    label: outlookLabel(outlook),
  }));
  return { marks: [...[...excluded].map((point) => ({ point, kind: "excluded" })), ...candidates] };
}

onPress("analyse-exclude", () => {
  isExcluding = !isExcluding;
  redraw();
});
onPress("analyse-include", () => {
  excluded.clear();
  return refresh();
});
ruleChoice.addEventListener("change", () => {
  Object.assign(session.work, { review: null, proof: null }).tree.columns.rule = ruleChoice.value;
  save(true);
  refresh();
});
on("leave", () => search.stop());

addMode("analyse", {
  arrive,
  draw,
  overlay,
  pick: (point) => (isExcluding ? toggleExcluded(point) : playPoint(point)),
  pickOther: toggleExcluded,
});
