// Undo and redo, by button and by key.

import { byId } from "./dom.js";
import { call, watch } from "./python.js";

/** @param {KeyboardEvent} event */
function actionFor({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // A layout with no Latin letters goes by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "redo" : "undo";
  return letter === "Y" && ctrlKey ? "redo" : undefined;
}

/**
 * Text that is being typed has the browser's own undo. A setting that is in force has ours.
 * @param {EventTarget | null} target
 */
function isTyping(target) {
  if (target instanceof HTMLInputElement && target.closest("#fields")) {
    return target.value !== target.defaultValue;
  }
  return target instanceof Element && target.closest("input:not([type]), textarea, #code, dialog");
}

addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action || isTyping(event.target) || byId("stage").ariaBusy === "true") return;
  event.preventDefault();
  if (!event.repeat) call(action);
});
byId("undo").addEventListener("click", () => call("undo"));
byId("redo").addEventListener("click", () => call("redo"));

// A disabled button would lose the focus.
watch("history", ({ canUndo, canRedo }) => {
  byId("undo").ariaDisabled = String(!canUndo);
  byId("redo").ariaDisabled = String(!canRedo);
});
