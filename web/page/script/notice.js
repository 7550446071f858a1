// A message at the top of the page. Good news goes away by itself.

/** @import { Notice } from "./messages.js" */
import { byId, setText } from "./dom.js";
import { call, watch } from "./python.js";

const LEAST_MS = 6000;
const LETTER_MS = 80; // a long message stays long enough for a slow reader
let timer = 0;
let offersAction = false;

/**
 * @param {Notice} notice
 * @param {() => void} [onAccept] for an offer that is no action of Python's
 */
export function notify({ text, isBad, offer, action }, onAccept) {
  clearTimeout(timer);
  offersAction = Boolean(action);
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
  if (!isBad) timer = setTimeout(dismiss, LEAST_MS + LETTER_MS * text.length);
}

export function dismiss() {
  byId("notice").hidden = true;
}

byId("notice-close").addEventListener("click", dismiss);
// After a further change, the offer would apply to something else.
watch("history", () => offersAction && dismiss());
