// The open channel: its heading and its messages.

import { byId, div, element } from "./dom.js";
import { renderMessage } from "./message.js";
import { sameDay, timestamp } from "./time.js";

/** @import { Act, Message, Screen } from "./types.js" */

const groupTime = 7 * 60 * 1000;
const list = byId("messages");

/** @param {Screen} screen @param {Screen | undefined} before @param {Act} act */
export function showChannel(screen, before, act) {
  const messages = screen.messages ?? [];
  const thread = screen.places.some((place) => place.id === screen.channel && place.parent);
  byId("title").textContent = screen.names[screen.channel];
  byId("title").className = thread ? "thread" : "channel";

  const scrolled = list.scrollTop;
  const pressed = document.activeElement?.closest("#messages .message");
  list.replaceChildren(welcome(screen, thread), ...messages.flatMap((message, i) => withDate(message, messages[i - 1], screen, act)));
  list.scrollTop = scrolled;

  const moved = before?.channel !== screen.channel || before.viewer !== screen.viewer;
  const known = new Map(before?.messages?.map((message) => [message.id, JSON.stringify(message)]));
  const last = messages.at(-1);
  const arrived = last && !known.has(last.id);
  const changed = messages.findLast((message) => message.private && known.get(message.id) !== JSON.stringify(message));
  if (moved || arrived) list.scrollTop = list.scrollHeight;
  const answer = document.getElementById(changed && !moved ? `message-${changed.id}` : "");
  if (answer && !arrived) answer.scrollIntoView({ block: "nearest" });
  // The button that had the focus is gone, and the keyboard should go on from its answer.
  const next = pressed && (answer ?? document.getElementById(pressed.id));
  if (next) Object.assign(next, { tabIndex: -1 }).focus({ preventScroll: true });
}

/** @param {Screen} screen @param {boolean} thread */
function welcome(screen, thread) {
  const name = screen.names[screen.channel];
  const empty = !thread && !screen.messages;
  return div("welcome",
    element("h2", {}, thread ? name : `Welcome to #${name}!`),
    empty && element("p", {}, "No league lives here yet. Become Morgan, the moderator, and type ", element("code", {}, "/league create"), "."));
}

/** @param {Message} message @param {Message | undefined} previous @param {Screen} screen @param {Act} act */
function withDate(message, previous, screen, act) {
  const sent = new Date(message.sentAt);
  if (!previous || !sameDay(sent, new Date(previous.sentAt))) {
    return [div("date", timestamp(sent, "D", sent)), renderMessage(message, false, screen, act)];
  }
  const alone = message.private || previous.private || message.pinned;
  const follows = !alone && message.author === previous.author && sent.getTime() - Date.parse(previous.sentAt) < groupTime;
  return [renderMessage(message, follows, screen, act)];
}
