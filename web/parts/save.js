// Saving: files, a picture and a link.

import { ask } from "../core/engine.js";
import { t } from "../core/language.js";
import { messageOf, notify } from "../core/notice.js";
import { inTurn, session } from "../core/session.js";
import { drawBoard } from "../draw/board.js";
import { byId, element, onPress, setText, shape } from "../draw/dom.js";
import { download } from "./download.js";
import { currentLink } from "./link.js";
import { currentScene } from "./surface.js";

const PIXELS_PER_LINE = 72;
const [dialog, link] = [byId("save-dialog", HTMLDialogElement), byId("link", HTMLInputElement)];

async function picture() {
  const svg = /** @type {SVGSVGElement} */ (shape("svg", { class: "board" }));
  drawBoard(svg, currentScene());
  svg.prepend(shape("style", {}, await (await fetch("style/board.css")).text()));
  const [width, height] = [svg.viewBox.baseVal.width, svg.viewBox.baseVal.height].map((it) => Math.round(it * PIXELS_PER_LINE));
  // Some browsers draw an image only if it states its size.
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}` });
  await image.decode();
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob();
}

/** A format without variations gets the line that the list of moves shows. @param {string} format */
async function gameFile(format) {
  const { tree, place } = session.work;
  const line = () => tree.lineTo(tree.lineThrough(place.node).at(-1) ?? place.node);
  const data = atob(await ask("write", { tree: format === "psq" ? line() : tree.toFlat(), format }));
  return new Blob([Uint8Array.from(data, (byte) => byte.charCodeAt(0))]);
}

/** @param {string} format */
async function saveAs(format) {
  try {
    const stem = session.work.place.name.replace(/\.\w+$/, "") || "shisan";
    download(await (format === "png" ? picture() : gameFile(format)), `${stem}.${format}`);
    dialog.close();
  } catch (error) {
    setText("save-error", messageOf(error));
  }
}

onPress("save", () =>
  inTurn(() => {
    link.value = currentLink();
    setText("save-error", "");
    dialog.showModal();
  }),
);
for (const choice of byId("formats").querySelectorAll("button")) {
  choice.addEventListener("click", () => saveAs(choice.value));
}
onPress("link-copy", async () => {
  link.select();
  // Without HTTPS there is no clipboard, and the selected link is the user's to copy.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(link.value);
  dialog.close();
  notify(t("linkCopied"));
});
