// The gallery, and patterns that are pasted, dropped, opened or saved.

/** @import { Card } from "./messages.js" */
import { switchTo } from "./address.js";
import { byId, bytesOf, make, revealBoard, saveFile, svgAddress, typed } from "./dom.js";
import { dismiss, notify } from "./notice.js";
import { call, watch } from "./python.js";
import { workAt } from "./works.js";

const chooser = typed("pattern-file", HTMLInputElement);

/** @param {Card} card */
function makeCard({ name, title, remark, credit, picture, isShown }) {
  const button = make(
    "button",
    { id: `pattern-${name}`, title: credit, ariaCurrent: String(isShown) },
    make("img", { src: svgAddress(picture), alt: "" }),
    title,
    make("small", {}, remark),
  );
  button.addEventListener("click", () => {
    dismiss();
    call("show_pattern", name);
    revealBoard();
  });
  return make("li", {}, button);
}

watch("gallery", (cards) => {
  const focused = document.activeElement?.closest(".cards button")?.id;
  byId("gallery").replaceChildren(...cards.filter((card) => card.fits).map(makeCard));
  byId("larger").replaceChildren(...cards.filter((card) => !card.fits).map(makeCard));
  byId("larger-title").hidden = cards.every((card) => card.fits);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
});

/** @param {File} file */
async function load(file) {
  dismiss();
  const content = await bytesOf(file).catch(() => undefined);
  if (!content) notify({ text: `${file.name} cannot be opened. Is it a folder?`, isBad: true });
  const link = content && (await call("load_pattern", file.name, content));
  if (link) await switchTo(workAt(link));
  revealBoard();
}

/** @param {string} text */
const asFile = (text) => new File([text], "pasted text");

/** @param {DataTransfer | null} transfer */
function loadFrom(transfer) {
  const text = transfer?.getData("text/plain");
  const file = transfer?.files[0] ?? (text ? asFile(text) : undefined);
  if (file) load(file);
}

/** @param {Event} event */
const isInTextBox = ({ target }) =>
  target instanceof Element && target.closest("input:not([type]), textarea, #editor, dialog");

byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  load(asFile(typed("pasted", HTMLTextAreaElement).value));
});
chooser.addEventListener("change", () => {
  for (const file of chooser.files ?? []) load(file);
  chooser.value = "";
});
byId("save-pattern").addEventListener("click", async () => {
  const text = await call("save_pattern");
  if (text) saveFile("pattern.rle", text);
});

addEventListener("paste", (event) => {
  if (!isInTextBox(event)) loadFrom(event.clipboardData);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop").hidden = Boolean(isInTextBox(event));
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop").hidden = true;
});
addEventListener("drop", (event) => {
  byId("drop").hidden = true;
  if (event.defaultPrevented || (isInTextBox(event) && !event.dataTransfer?.files.length)) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) loadFrom(event.dataTransfer);
});
