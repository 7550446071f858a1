// A message at the top of the page. Good news goes away by itself.

/** @import { Notice } from "./messages.js" */
import { byId, setText } from "./dom.js";

const GOOD_NEWS_MS = 6000;
let timer = 0;

/** @param {Notice} notice */
export function notify({ text, isBad, offer }) {
  clearTimeout(timer);
  byId("notice").hidden = false;
  byId("notice").classList.toggle("bad", isBad);
  byId("notice-offer").hidden = !offer;
  setText("notice-offer", offer ?? "");
  byId("notice-text").textContent = text;
  if (!isBad) timer = setTimeout(dismiss, GOOD_NEWS_MS);
}

export function dismiss() {
  byId("notice").hidden = true;
}

byId("notice-close").addEventListener("click", dismiss);
