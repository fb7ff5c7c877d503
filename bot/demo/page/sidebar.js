// The list of channels and threads, which is a drawer on a phone.

import { button, byId, classes, element, span } from "./dom.js";

/** @import { Act, Place, Screen } from "./types.js" */

/** @param {boolean} open */
function setDrawer(open) {
  document.body.classList.toggle("drawer", open);
  byId("menu").ariaExpanded = String(open);
}

byId("menu").onclick = () => setDrawer(true);
byId("shade").onclick = () => setDrawer(false);
addEventListener("keydown", (event) => event.key === "Escape" && setDrawer(false));

/** @param {Screen} screen @param {Act} act */
export function showSidebar(screen, act) {
  const listed = (/** @type {Place} */ place) => !place.aside || place.id === screen.channel;
  const entry = (/** @type {Place} */ { id, parent, unread, pings, aside }) => {
    const open = () => {
      setDrawer(false);
      act("look", { channel: id });
    };
    const name = element("span", { className: parent ? "thread" : "channel", title: screen.names[id] }, screen.names[id]);
    const look = classes({ place: true, unread: unread && !aside, current: id === screen.channel });
    return button(look, open, name, pings > 0 && !aside && span("badge", String(pings)));
  };
  const focused = byId("places").contains(document.activeElement);
  byId("server").textContent = screen.server;
  byId("places").replaceChildren(...screen.places.filter((place) => !place.parent).flatMap((channel) => {
    const threads = screen.places.filter((place) => place.parent === channel.id).reverse();
    const others = threads.filter((thread) => !listed(thread));
    const folded = others.length ? [element("details", {}, element("summary", {}, `Other threads (${others.length})`), ...others.map(entry))] : [];
    return [entry(channel), ...threads.filter(listed).map(entry), ...folded];
  }));
  if (focused) /** @type {HTMLElement} */ (document.querySelector(".place.current")).focus();
  byId("menu-pings").textContent = String(screen.places.filter(listed).reduce((sum, place) => sum + place.pings, 0) || "");
}
