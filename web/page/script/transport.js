// The counts, the hint, any warning, and the row of controls under the board.

import "./undo.js";
import { all, byId, setText, typed } from "./dom.js";
import { call, watch } from "./python.js";

const speed = typed("speed", HTMLInputElement);
let isRunning = false;
let unanswered = 0;

for (const button of all("[data-command]")) {
  button.addEventListener("click", async () => {
    unanswered++;
    await call("command", button.dataset.command ?? "");
    unanswered--;
  });
  // A held key repeats faster than a large world can answer, and the presses must not pile up.
  button.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && unanswered) event.preventDefault();
  });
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
