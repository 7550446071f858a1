// The board's buttons, by pointer and by key. Each finger and each key holds its own.

import { all } from "./dom.js";
import { call, watch } from "./python.js";
import { shake } from "./senses.js";

const HOLD_MS = 650; // a little over what the firmware takes for a hold
const SLIDE_PX = 16; // a finger that moves farther is swiping

const buttons = all("[data-buttons]");
/** @type {Map<string, string>} */
const holders = new Map();
/**
 * Fingers that may yet turn out to be scrolling. They press when they lift, or have stayed put.
 * @type {Map<number, { names: string, down: PointerEvent, timer: number }>}
 */
const undecided = new Map();

/**
 * @param {string} holder
 * @param {string} names "A", "B", "AB", in a ring such as "2:A", or "" to let go
 * @param {number} heldMs how long ago the press began
 */
function hold(holder, names, heldMs = 0) {
  if ((holders.get(holder) ?? "") === names) return;
  if (names) holders.set(holder, names);
  else holders.delete(holder);
  call("hold", holder, names, heldMs);
  showHeld();
}

/**
 * Return each single button, such as "2:A" and "2:B" for "2:AB".
 * @param {string} names
 */
const singles = (names) => [...names.replace(/.*:/, "")].map((one) => names.replace(/[AB]+/, one));

function showHeld() {
  const waiting = [...undecided.values()].map(({ names }) => names);
  const held = [...holders.values(), ...waiting].flatMap(singles);
  for (const button of all("[data-buttons]")) {
    const isHeld = singles(button.dataset.buttons ?? "").every((name) => held.includes(name));
    button.classList.toggle("held", isHeld);
  }
}

/** @param {number} finger */
function forget(finger) {
  clearTimeout(undecided.get(finger)?.timer);
  undecided.delete(finger);
  showHeld();
}

/**
 * All the fingers press together, so that two of them make A+B.
 * @param {number} heldMs
 */
function pressWithFingers(heldMs) {
  for (const [finger, { names }] of undecided) {
    forget(finger);
    hold(`pointer ${finger}`, names, undecided.size ? 0 : heldMs);
  }
}

/** @param {HTMLElement} button one that names, in `data-buttons`, what it holds down */
export function workButton(button) {
  const names = button.dataset.buttons ?? "";
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") return hold(`pointer ${event.pointerId}`, names);
    const timer = setTimeout(pressWithFingers, HOLD_MS, HOLD_MS);
    undecided.set(event.pointerId, { names, down: event, timer });
    showHeld();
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

for (const button of buttons) workButton(button);

addEventListener("pointermove", ({ pointerId, screenX, screenY }) => {
  const down = undecided.get(pointerId)?.down;
  if (!down) return;
  if (Math.hypot(screenX - down.screenX, screenY - down.screenY) > SLIDE_PX) forget(pointerId);
});
addEventListener("pointerup", ({ pointerId }) => {
  if (undecided.has(pointerId)) pressWithFingers(0);
  hold(`pointer ${pointerId}`, "");
});
addEventListener("pointercancel", ({ pointerId }) => {
  forget(pointerId);
  hold(`pointer ${pointerId}`, "");
});

/**
 * Return a key's Latin letter. In another alphabet, that is the one at the same place on QWERTY.
 * @param {KeyboardEvent} event picking a suggestion sends one with no key
 */
const letterOf = ({ key = "", code = "" }) =>
  /^\P{ASCII}+$/u.test(key) ? code.replace("Key", "") : key.toUpperCase();

addEventListener("keydown", (event) => {
  const name = letterOf(event);
  const typedIn = "input:not([type=range]), select, textarea, [contenteditable], dialog";
  const isTyping = event.target instanceof Element && event.target.closest(typedIn);
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (name === "A" || name === "B") hold(event.code, name);
  if (name === "K" && !event.repeat) shake();
});
addEventListener("keyup", (event) => hold(event.code, ""));
addEventListener("blur", () => {
  for (const holder of [...holders.keys()]) hold(holder, "");
});

watch("scene", (scene) => {
  for (const button of buttons) {
    const names = button.dataset.buttons ?? "";
    button.hidden = ![...names].every((name) => name in scene.buttons);
    const [place, label] = [scene.buttons[names], scene.labels[names]];
    if (!(place && label)) continue;
    const properties = {
      "--x": place.x,
      "--y": place.y,
      "--width": place.size,
      "--label-across": label.x - place.x,
      "--label-down": (label.y - place.y) / scene.aspect,
    };
    for (const [name, value] of Object.entries(properties)) {
      button.style.setProperty(name, String(value));
    }
  }
});
