// The serial console.

import { byId, make, typed } from "./dom.js";
import { call, watch } from "./python.js";

const KEPT_LINES = 1000;

const log = byId("log");
const unfinished = make("div");
const command = typed("command", HTMLInputElement);
/** @type {string[]} */
const sent = [];
let recalled = 0;

function scrollToEnd() {
  log.scrollTop = log.scrollHeight;
}

/** @param {() => void} change */
function followingTheEnd(change) {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  change();
  if (unfinished.textContent) log.append(unfinished);
  else unfinished.remove();
  if (isAtEnd) scrollToEnd();
}

watch("lines", (lines) =>
  followingTheEnd(() => {
    for (const line of lines.slice(-KEPT_LINES)) {
      log.append(make("div", { className: line.startsWith("> ") ? "typed" : "" }, line || " "));
    }
    while (log.childElementCount > KEPT_LINES) log.firstElementChild?.remove();
  }),
);
watch("unfinished", (text) => followingTheEnd(() => unfinished.replaceChildren(text)));
byId("console-tab").addEventListener("click", scrollToEnd);

byId("prompt").addEventListener("submit", (event) => {
  event.preventDefault();
  if (!command.value.trim() && byId("asking").hidden) return; // an answer may be empty
  recalled = sent.push(command.value);
  call("send", command.value);
  command.value = "";
  scrollToEnd();
});

command.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), sent.length);
  command.value = sent[recalled] ?? "";
});
