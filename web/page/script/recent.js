// The list of the visitor's recent works.

/** @import { Work } from "./memory.js" */
import "./unkept.js";
import { switchTo } from "./address.js";
import { byId, make, revealBoard, svgAddress } from "./dom.js";
import { readWork, readWorks, removeWork, writeWork } from "./memory.js";
import { notify } from "./notice.js";
import { fromStored, presentWork, watchWorks } from "./works.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let shown = "";

/** @param {Work} work */
function describe({ link, code, isEarlier }) {
  const parts = [new URLSearchParams(link).has("cells") ? "a drawing" : "", code ? "code" : ""];
  const contents = parts.filter(Boolean).join(" and ") || "settings";
  return `${isEarlier ? "An earlier state, with" : "With"} ${contents}`;
}

/** @param {string} id */
async function open(id) {
  const found = readWork(id);
  if (!found) return;
  const work = { ...found, time: Date.now(), isEarlier: false, isPassing: false };
  writeWork(work);
  await switchTo(fromStored(work));
  revealBoard();
}

/** @param {string} id */
function remove(id) {
  const work = readWork(id);
  removeWork(id);
  notify({ text: "That work is removed.", isBad: false, offer: "Take it back" }, () => {
    if (work) writeWork(work);
  });
}

/** @param {Work} work */
function makeItem(work) {
  const board = encodeURIComponent(new URLSearchParams(work.link).get("board") ?? "microbit");
  const src = work.picture ? svgAddress(work.picture) : `boards/${board}.svg#lit`;
  const title = work.title ?? board;
  const opener = make(
    "button",
    { id: `work-${work.id}`, ariaCurrent: String(work.id === presentWork().stored?.id) },
    make("img", { src, alt: "" }),
    make("span", {}, title),
    make("small", {}, `${describe(work)}. ${dates.format(work.time)}`),
  );
  const remover = make("button", { ariaLabel: `Remove this ${title} work` }, "×");
  opener.addEventListener("click", () => open(work.id));
  remover.addEventListener("click", () => remove(work.id));
  return make("li", {}, opener, remover);
}

/** An unchanged list is left alone, so that it keeps the focus and any click under way. */
function show() {
  if (byId("patterns").hidden) return;
  const works = readWorks();
  const state = JSON.stringify([presentWork().stored?.id, works.map(({ id, time }) => [id, time])]);
  if (state === shown) return;
  shown = state;
  const focused = document.activeElement?.closest("#works button")?.id;
  byId("recent").hidden = !works.length;
  byId("works").replaceChildren(...works.map(makeItem));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

watchWorks(show);
new MutationObserver(show).observe(byId("patterns"), { attributeFilter: ["hidden"] });
