// The counts, the hint, any warning, and the row of controls under the board.

import { all, byId, setText, typed } from "./dom.js";
import { call, watch } from "./python.js";

const speed = typed("speed", HTMLInputElement);
let isRunning = false;

for (const button of all("[data-command]")) {
  button.addEventListener("click", () => call("command", button.dataset.command ?? ""));
}
byId("play").addEventListener("click", () => call("command", isRunning ? "pause" : "run"));
speed.addEventListener("input", () => call("set_speed", speed.valueAsNumber));

watch("shortage", (text) => setText("shortage", text));
watch("status", ({ hint, game, isOwnCode }) => {
  isRunning = game?.running ?? false;
  setText("hint", hint);
  setText("generation", String(game?.generation ?? "–"));
  setText("population", String(game?.population ?? "–"));
  setText("play-label", isRunning ? "Pause" : "Play");
  setText("other-rule", game?.note ?? "");
  byId("other-rule").hidden = !game?.note;
  byId("counts").ariaLive = isRunning ? "off" : "polite";
  typed("transport", HTMLFieldSetElement).disabled = !game;
  byId("transport").hidden = byId("counts").hidden = isOwnCode && !game;
  const icon = typed("play-icon", SVGUseElement).href;
  const wanted = `icons.svg#${isRunning ? "pause" : "play"}`;
  if (icon.baseVal !== wanted) icon.baseVal = wanted;
  if (!game) return;
  setText("speed-value", String(game.speed));
  if (document.activeElement !== speed) speed.valueAsNumber = game.notch;
  speed.ariaValueText = `${game.speed} generations a second`;
});
