// The panel over the message box: suggestions to pick from, a hint, and the options still to give.

import { button, byId, element, span } from "./dom.js";

/** @typedef {{label: string, detail?: string, pick: () => void}} Item */

const panel = byId("suggestion-panel");
const list = byId("suggestions");

/** @type {Item[]} */
let items = [];
let active = -1;

// A tap must leave the focus, and so the phone's keyboard, in the message box.
panel.onmousedown = (event) => event.preventDefault();

/** @param {Item[]} suggestions @param {boolean} preselect Whether Enter takes the first. */
export function showSuggestions(suggestions, preselect) {
  items = suggestions;
  list.replaceChildren(...items.map(({ label, detail, pick }, i) =>
    element("div", { id: `suggestion-${i}`, role: "option", onclick: pick }, span("label", label), detail && span("detail", detail))));
  activate(preselect && items.length ? 0 : -1);
}

/** @param {Item[]} chips @param {string} [subject] @param {string} [hint] */
export function showPanel(chips, subject = "", hint = "") {
  panel.hidden = false;
  byId("hint").replaceChildren(...(subject ? [element("b", {}, subject), " ", hint] : []));
  byId("chips").replaceChildren(...chips.map(({ label, pick }) => button("chip", pick, label)));
}

export function hidePanel() {
  panel.hidden = true;
  showSuggestions([], false);
}

/** Moves the highlight, round the ends, and says whether there was a list. @param {1 | -1} step */
export function move(step) {
  if (items.length) activate((Math.max(active, step < 0 ? 0 : -1) + step + items.length) % items.length);
  return items.length > 0;
}

/** @returns {Item | undefined} */
export const highlighted = () => items[active];

/** @param {number} index */
export function activate(index) {
  active = index;
  [...list.children].forEach((item, i) => (item.ariaSelected = String(i === index)));
  list.children[index]?.scrollIntoView({ block: "nearest" });
  byId("line").setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}
