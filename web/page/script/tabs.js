// The tabs beside the board.

import "./recent.js";
import "./rules.js";
import { all, byId } from "./dom.js";

const tabs = all("[role=tab]");

/** @param {HTMLElement} chosen */
function select(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab !== chosen;
  }
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", (event) => {
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const next = tabs.at(wanted % tabs.length);
    next?.focus();
    next?.click();
  });
}
