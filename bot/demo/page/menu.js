// Selects and member pickers. As on a phone, a message's opens a list over the channel.

import { div, element, span } from "./dom.js";
import { cancelOr, closePopup, popupForm, showPopup } from "./popup.js";

/** @import { Component, Entry, Screen } from "./types.js" */
/** @typedef {(chosen: string[]) => void} Choose */

const memberPicker = 5;

/** @param {Component} menu @param {Screen} screen @param {Choose} choose */
export function renderMenu(menu, screen, choose) {
  const { placeholder = "Make a selection", disabled = false, min_values: least = 1, max_values: most = 1 } = menu;
  const entries = entriesOf(menu, screen);
  const onclick = () => showPopup(placeholder, least === 1 && most === 1 ? pickOne(entries, choose) : pickSome(entries, least, most, choose));
  const shown = entries.filter((entry) => entry.default).map((entry) => entry.label).join(", ");
  return element("button", { className: "menu", ariaHasPopup: "dialog", disabled, onclick }, span("", shown || placeholder));
}

/** A menu in a form, which is itself what is open over the channel. @param {Component} menu @param {Screen} screen */
export function formMenu(menu, screen) {
  const { custom_id: name, placeholder = "Make a selection", required = true, min_values: least = 1, max_values: most = 1 } = menu;
  const box = element("select", { name, required, multiple: most > 1, onchange: limit });
  if (!box.multiple) box.append(new Option(placeholder, ""));
  box.append(...entriesOf(menu, screen).map((entry) => new Option(entry.label, entry.value, entry.default, entry.default)));
  function limit() {
    const count = box.selectedOptions.length;
    box.setCustomValidity(count > most || (count > 0 && count < least) ? howMany(least, most) : "");
  }
  return box;
}

/** @param {number} least @param {number} most */
const howMany = (least, most) => (least === most ? `Choose ${most}.` : `Choose ${least} to ${most}.`);

/** @param {Component} menu @param {Screen} screen @returns {Entry[]} */
function entriesOf({ type, options = [], default_values = [] }, { people, names }) {
  if (type !== memberPicker) return options;
  return people.map(({ id }) => ({ label: names[id], value: id, default: default_values.some((chosen) => chosen.id === id) }));
}

/** @param {Entry} entry */
const words = ({ label, description }) => span("", label, description && element("small", {}, description));

/** @param {Entry[]} entries @param {Choose} choose */
function pickOne(entries, choose) {
  return div("entries", ...entries.map((entry) => {
    const onclick = () => {
      closePopup();
      choose([entry.value]);
    };
    return element("button", { className: "entry", ariaCurrent: String(Boolean(entry.default)), onclick }, words(entry));
  }));
}

/** @param {Entry[]} entries @param {number} least @param {number} most @param {Choose} choose */
function pickSome(entries, least, most, choose) {
  const boxes = entries.map((entry) => element("input", { type: "checkbox", value: entry.value, checked: entry.default, onchange: limit }));
  const submit = element("button", { className: "button primary" }, "Select");
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  function limit() {
    const count = chosen().length;
    submit.disabled = count < least;
    for (const box of boxes) box.disabled = !box.checked && count >= most;
  }
  limit();
  return popupForm(() => choose(chosen()),
    span("subtext", howMany(least, most)),
    div("entries", ...entries.map((entry, i) => element("label", { className: "entry" }, words(entry), boxes[i]))),
    cancelOr(submit));
}
