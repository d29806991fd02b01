import { element } from "../draw/dom.js";

/** Long enough for any browser to have read the data. */
const KEPT_FOR = 60_000;

/** @param {Blob} data @param {string} name */
export function download(data, name) {
  const href = URL.createObjectURL(data);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}
