// Talking to the server, and showing what it answers.

import { showChannel } from "./channel.js";
import { showForm } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { showSidebar } from "./sidebar.js";
import { clockFace } from "./time.js";

/** @import { Act, Outcome, Screen } from "./types.js" */

/** @type {Screen | undefined} */
export let screen;

/** @type {Promise<Outcome>} */
let latest = Promise.resolve({});

/** Runs requests in turn, with the page marked busy meanwhile. @param {() => Promise<Outcome>} request */
function enqueue(request) {
  document.body.ariaBusy = "true";
  const mine = (latest = latest.then(request, request).finally(() => {
    if (latest === mine) document.body.ariaBusy = "false";
  }));
  return mine;
}

/** @type {Act} */
async function post(action, visit) {
  try {
    const response = await fetch(action, { method: "POST", body: JSON.stringify({ viewer: screen?.viewer, channel: screen?.channel, ...visit }) });
    return response.ok ? await response.json() : { problem: await response.text() };
  } catch {
    return { problem: "The demo has stopped. Start it again with: podium demo" };
  }
}

/** Asks for something that leaves the screen as it is. @type {Act} */
export const ask = (action, visit) => enqueue(() => post(action, visit));

/** Does something as the viewer, in the open channel, and shows what came of it. @type {Act} */
export const act = (action, visit) => enqueue(async () => {
  const outcome = await post(action, visit);
  notify(outcome.problem ?? outcome.notice ?? "", Boolean(outcome.problem));
  if (outcome.screen) show(outcome.screen);
  if (outcome.form && outcome.screen) showForm(outcome.form, outcome.screen, act);
  return outcome;
});

/** @param {string} text @param {boolean} problem */
export function notify(text, problem) {
  Object.assign(byId("notice"), { textContent: text, className: problem ? "problem" : "" });
}

/** @param {Screen} next */
function show(next) {
  const before = screen;
  screen = next;
  byId("clock").textContent = clockFace(new Date(next.now));
  const people = next.people.toSorted((a, b) => a.part.localeCompare(b.part));
  byId("viewer").replaceChildren(...people.map(({ id, part }) => element("option", { value: id, selected: id === next.viewer }, `${next.names[id]} (${part})`)));
  dispatchEvent(new Event("screen"));
  showSidebar(next, act);
  showChannel(next, before, act);
}
