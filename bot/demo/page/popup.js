// The one dialog that opens over the channel.

import { button, byId, div, element } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

export const closePopup = () => dialog.close();

/** @param {string} title @param {Node[]} content */
export function showPopup(title, ...content) {
  const close = element("button", { className: "close", ariaLabel: "Close", onclick: closePopup }, "×");
  dialog.replaceChildren(element("header", {}, element("h2", { id: "dialog-title" }, title), close), ...content);
  dialog.showModal();
}

/** A form that closes the dialog when it is sent. @param {() => void} send @param {Node[]} content */
export function popupForm(send, ...content) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    closePopup();
    send();
  };
  return element("form", { onsubmit }, ...content);
}

/** @param {HTMLButtonElement} submit */
export const cancelOr = (submit) => div("row", button("button", closePopup, "Cancel"), submit);
