// What opens over the channel: the bot's forms, and the pinned messages.

import { element, span } from "./dom.js";
import { formMenu } from "./menu.js";
import { renderMessage } from "./message.js";
import { cancelOr, closePopup, popupForm, showPopup } from "./popup.js";

/** @import { Act, Component, Form, Screen } from "./types.js" */

const textInput = 4;
const paragraphStyle = 2;

/** @param {Form} form @param {Screen} screen @param {Act} act */
export function showForm(form, screen, act) {
  const labels = form.components;
  const boxes = labels.map(({ component }) => (component.type === textInput ? textBox(component) : formMenu(component, screen)));
  const send = () => act("submit", { values: Object.fromEntries(boxes.map((box) => [box.name, valueOf(box)])) });
  showPopup(form.title, popupForm(send,
    ...labels.map(({ label, description }, i) =>
      element("label", {}, label, boxes[i].required && span("needed", " *"), description && element("small", {}, description), boxes[i])),
    cancelOr(element("button", { className: "button primary" }, "Submit"))));
  boxes[0].focus();
}

/** A menu's entries go one to a line. @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} box */
const valueOf = (box) => (box instanceof HTMLSelectElement ? [...box.selectedOptions].map((option) => option.value).join("\n") : box.value);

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
