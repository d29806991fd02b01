// Makes elements. Text reaches the page only through these, and so never as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`#${id} is missing`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const element = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** Taken from the page, so that the file of a review names no address. */
const SVG = document.querySelector("svg")?.namespaceURI ?? null;

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const shape = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

/** @param {Attributes} attributes @param {() => unknown} press @param {(Node | string)[]} children */
export function button(attributes, press, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", press);
  return made;
}

/** @param {string} id @param {() => unknown} press */
export const onPress = (id, press) => byId(id).addEventListener("click", () => press());

/** @param {string} id @param {unknown} isEnabled */
export const enable = (id, isEnabled) => byId(id).toggleAttribute("disabled", !isEnabled);

/** @param {string} id @param {unknown} isShown */
export const reveal = (id, isShown) => byId(id).toggleAttribute("hidden", !isShown);

/**
 * Leaves the same text alone, which a screen reader would speak again.
 * @param {string} id @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Replaces a list of buttons, and keeps the keyboard's place in it.
 * @param {string} id @param {(Node | string)[]} children
 */
export function refill(id, children) {
  const buttons = () => [...byId(id).querySelectorAll("button")];
  const focused = buttons().findIndex((it) => it === document.activeElement);
  byId(id).replaceChildren(...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/** Where an event is, in the units of a drawing. @param {SVGSVGElement} svg @param {MouseEvent} event */
export const placeOf = (svg, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
