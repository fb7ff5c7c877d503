import { startComposer } from "./composer.js";
import { showPins } from "./dialogs.js";
import { byId } from "./dom.js";
import { act, notify, screen } from "./server.js";

const viewer = /** @type {HTMLSelectElement} */ (byId("viewer"));
viewer.onchange = () => act("look", { viewer: viewer.value });
byId("play").onclick = () => act("play");
byId("wait").onclick = () => act("wait");
byId("show-pins").onclick = () => screen && showPins(screen, act);
byId("notice").onclick = () => notify("", false);
startComposer();
act("look");
