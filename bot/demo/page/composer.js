// The message box: what to suggest as a command is typed, and sending it.

import { byId } from "./dom.js";
import { activate, hidePanel, highlighted, move, showPanel, showSuggestions } from "./suggestions.js";
import { attachmentOption, matching, read, runnable, write } from "./line.js";
import { act, ask, notify, screen } from "./server.js";

/** @import { Argument, Line, Picks } from "./line.js" */
/** @import { Choice, Option, Upload } from "./types.js" */

const maxUpload = 10 << 20;
const box = /** @type {HTMLTextAreaElement} */ (byId("line"));
const chooser = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {Picks} */
const picks = new Map();
/** @type {Upload[]} */
let files = [];
/** What Tab does when nothing is highlighted. @type {(() => void) | undefined} */
let nextOption;
/** The option whose values are listed. @type {Option | undefined} */
let listed;
let refreshes = 0;

const commands = () => runnable(screen?.commands ?? []);
const isPicked = (/** @type {Argument} */ { option, text }) => picks.get(option.name)?.name.trim() === text.trim();

/** @param {string} text */
function setText(text) {
  box.value = text;
  box.focus();
  box.setSelectionRange(text.length, text.length);
  refresh();
}

/** Goes on to the next option that is required, if any is. @param {string} text */
function advance(text) {
  const required = read(`${text} `, commands(), picks)?.left.find((option) => option.required);
  setText(required ? `${text} ${required.name}:` : `${text} `);
}

function refresh() {
  refreshes++;
  nextOption = undefined;
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight}px`;
  if (!box.value.startsWith("/")) return hidePanel();
  const line = read(box.value, commands(), picks);
  if (line) return suggestWithin(line);
  const found = matching(box.value, commands());
  listed = undefined;
  showPanel([], found.length ? "" : "No such command", "is open to you here.");
  showSuggestions(found.map(({ path, description }) => ({ label: path, detail: description, pick: () => advance(path) })), true);
}

/** @param {Line} line */
function suggestWithin(line) {
  const last = line.given.at(-1);
  const tail = last?.text ?? line.loose;
  const word = /\s(\S*)$/.exec(tail)?.[1];
  const before = box.value.slice(0, box.value.length - (word?.length ?? 0));
  const item = (/** @type {Option} */ { name, description }, /** @type {string} */ text) =>
    ({ label: name, detail: description, pick: () => setText(`${text.trimEnd()} ${name}:`) });
  const begun = line.left.filter((option) => word !== undefined && option.name.startsWith(word.toLowerCase()));

  if (!last || (word !== undefined && isPicked({ ...last, text: tail.slice(0, tail.length - word.length) }))) {
    listed = undefined;
    nextOption = begun[0] && item(begun[0], before).pick;
    showPanel([], line.command.path, line.command.description);
    return showSuggestions(begun.map((option) => item(option, before)), Boolean(word));
  }
  // A last word may be part of the value, so only Tab reads it as the start of an option.
  const chips = line.left.map((option) => item(option, box.value));
  nextOption = (begun[0] ? item(begun[0], before) : chips[0])?.pick;
  showPanel(chips, last.option.name, last.option.description);
  suggestValues(line, last);
}

/** @param {Line} line @param {Argument} last */
async function suggestValues(line, last) {
  if (last.option.type === attachmentOption) return showSuggestions([{ label: "Choose a file…", pick: () => chooser.click() }], true);
  if (listed === last.option) activate(-1);
  else showSuggestions([], false);
  listed = last.option;
  const asked = refreshes;
  const others = line.given.filter((given) => given !== last && given.text.trim() && given.option.type !== attachmentOption);
  const { choices = [], problem } = await ask("suggest", { text: write(line.command, [...others, last], picks) });
  if (asked !== refreshes) return;
  if (problem) showPanel([], "No suggestions:", problem);
  showSuggestions(choices.map((choice) => ({ label: choice.name, pick: () => take(choice) })), true);
}

/** Makes a choice the value of the last option. @param {Choice} choice */
function take(choice) {
  const last = read(box.value, commands(), picks)?.given.at(-1);
  if (!last) return;
  picks.set(last.option.name, choice);
  advance(box.value.slice(0, box.value.length - last.text.length) + choice.name);
}

function attach() {
  const file = chooser.files?.[0];
  if (!file) return;
  if (file.size > maxUpload) return notify("Discord takes files of up to 10 MiB.", true);
  const reader = new FileReader();
  reader.onload = () => {
    files = [{ name: file.name, data: String(reader.result).split(",")[1] ?? "" }];
    chooser.value = "";
    take({ name: file.name, value: file.name });
  };
  reader.readAsDataURL(file);
}

async function send() {
  const typed = box.value;
  const line = read(`${typed} `, commands(), picks);
  const text = line && !line.loose.trim() ? write(line.command, line.given.filter((given) => given.text.trim()), picks) : typed.trim();
  if (!text) return;
  box.value = "";
  refresh();
  const { problem } = await act("send", { text, files });
  if (problem && !box.value) setText(typed);
  if (box.value) return;
  picks.clear();
  files = [];
}

/** Says whether the key was used. @param {KeyboardEvent} event */
function onKey({ key, shiftKey, isComposing }) {
  if (shiftKey || isComposing) return false;
  if (key === "ArrowDown" || key === "ArrowUp") return move(key === "ArrowDown" ? 1 : -1);
  const escape = () => {
    refreshes++;
    nextOption = undefined;
    hidePanel();
  };
  const use = { Enter: highlighted()?.pick ?? send, Tab: highlighted()?.pick ?? nextOption, Escape: escape }[key];
  use?.();
  return Boolean(use);
}

export function startComposer() {
  box.oninput = refresh;
  box.onkeydown = (event) => !onKey(event);
  chooser.onchange = attach;
  byId("slash").onclick = () => setText(box.value === "/" ? "" : "/");
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  addEventListener("screen", refresh); // another member, or another channel, has other suggestions
}
