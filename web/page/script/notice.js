// A message at the top of the page. It goes when the visitor moves on, and good news by itself.

/** @import { Notice } from "./messages.js" */
import { byId, setText } from "./dom.js";
import { call, watch, watchCalls } from "./python.js";

const LEAST_MS = 6000;
const LETTER_MS = 80; // a long message stays long enough for a slow reader
const RETRY_MS = 1000;
// The page's own calls, and those made in mid-press, when the board must not move under a finger.
const NOT_MOVING_ON = ["tick", "resize", "hold", "begin_stroke", "continue_stroke", "set_speed"];

let timer = 0;
let offersAction = false;
let offersWayBack = false;
/** Whether the visitor has touched anything since it appeared. */
let isSeen = false;

/**
 * @param {Notice} notice
 * @param {() => void} [onAccept] for an offer that is no action of Python's
 */
export function notify({ text, isBad, offer, action }, onAccept) {
  clearTimeout(timer);
  [offersAction, offersWayBack, isSeen] = [Boolean(action), Boolean(offer) && !isBad, false];
  byId("notice").hidden = false;
  byId("notice").classList.toggle("bad", isBad);
  byId("notice-offer").hidden = !offer;
  byId("notice-offer").onclick = () => {
    dismiss();
    if (action) call(action);
    else onAccept?.();
  };
  setText("notice-offer", offer ?? "");
  byId("notice-text").textContent = text;
  if (!isBad) timer = setTimeout(expire, LEAST_MS + LETTER_MS * text.length);
}

function expire() {
  if (document.body.matches(":active")) timer = setTimeout(expire, RETRY_MS);
  else dismiss();
}

export function dismiss() {
  byId("notice").hidden = true;
}

byId("notice-close").addEventListener("click", dismiss);
for (const gesture of ["pointerdown", "keydown", "input", "drop"]) {
  addEventListener(gesture, () => (isSeen = true), { capture: true });
}
watchCalls((name, values) => {
  const isRelease = name === "hold" && !values[1];
  if (isSeen && !offersWayBack && (isRelease || !NOT_MOVING_ON.includes(name))) dismiss();
});
// After a further change, the offer would apply to something else.
watch("history", () => offersAction && dismiss());
