// The board's buttons, by pointer and by key. Each finger and each key holds its own.

import { all } from "./dom.js";
import { call } from "./python.js";

const buttons = all("[data-buttons]");
/** @type {Map<string, string>} */
const holders = new Map();

/**
 * @param {string} holder
 * @param {string} names "A", "B", "AB", or "" to let go
 */
function hold(holder, names) {
  if ((holders.get(holder) ?? "") === names) return;
  if (names) holders.set(holder, names);
  else holders.delete(holder);
  call("hold", holder, names);
  const held = [...holders.values()].join("");
  for (const button of buttons) {
    const isHeld = [...(button.dataset.buttons ?? "")].every((name) => held.includes(name));
    button.classList.toggle("held", isHeld);
  }
}

for (const button of buttons) {
  const names = button.dataset.buttons ?? "";
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    hold(`pointer ${event.pointerId}`, names);
  });
  button.addEventListener("keydown", (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    hold(event.code, names);
  });
  button.addEventListener("keyup", (event) => event.preventDefault());
  button.addEventListener("click", (event) => {
    if (event.detail > 0 || event.pointerType) return; // only a screen reader clicks with no press
    hold("click", names);
    hold("click", "");
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

addEventListener("pointerup", (event) => hold(`pointer ${event.pointerId}`, ""));
addEventListener("pointercancel", (event) => hold(`pointer ${event.pointerId}`, ""));

addEventListener("keydown", (event) => {
  const name = event.key?.toUpperCase(); // picking a suggestion sends an event with no key
  const typedIn = "input:not([type=range]), select, textarea, [contenteditable], dialog";
  const isTyping = event.target instanceof Element && event.target.closest(typedIn);
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (name === "A" || name === "B") hold(event.code, name);
});
addEventListener("keyup", (event) => hold(event.code, ""));
addEventListener("blur", () => {
  for (const holder of [...holders.keys()]) hold(holder, "");
});
