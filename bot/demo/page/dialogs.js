// What opens over the channel: the bot's forms, and the pinned messages.

import { element, span } from "./dom.js";
import { renderMessage } from "./message.js";
import { cancelOr, closePopup, popupForm, showPopup } from "./popup.js";

/** @import { Act, Component, Form, Screen } from "./types.js" */

const paragraphStyle = 2;

/** @param {Form} form @param {Act} act */
export function showForm(form, act) {
  const inputs = form.components.flatMap((row) => row.components);
  const boxes = inputs.map(textBox);
  const send = () => act("submit", { values: Object.fromEntries(boxes.map((box) => [box.name, box.value])) });
  showPopup(form.title, popupForm(send,
    ...boxes.map((box, i) => element("label", {}, inputs[i].label, box.required && span("needed", " *"), box)),
    cancelOr(element("button", { className: "button primary" }, "Submit"))));
  boxes[0].focus();
}

/** @param {Component} input */
function textBox({ custom_id, style, value = "", placeholder = "", required = true, min_length = 0, max_length = 4000 }) {
  const properties = { name: custom_id, value, placeholder, required, minLength: min_length, maxLength: max_length };
  return element(style === paragraphStyle ? "textarea" : "input", properties);
}

/** @param {Screen} screen @param {Act} act */
export function showPins(screen, act) {
  /** @type {Act} */
  const closeAndAct = (action, visit) => {
    closePopup();
    return act(action, visit);
  };
  const pins = (screen.messages ?? []).filter((message) => message.pinned).reverse();
  const shown = pins.map((message) => Object.assign(renderMessage(message, false, screen, closeAndAct), { id: "" }));
  showPopup("Pinned messages", ...(pins.length ? shown : [element("p", {}, "Nothing is pinned here.")]));
}
