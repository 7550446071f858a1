// The text of code.py: the work's own, an example, or a file.

/** @import { Senses, Site } from "./messages.js" */
import { byId, make, saveFile, typed } from "./dom.js";
import { takeDropped } from "./dropping.js";
import { prepareEditor, showText } from "./editing.js";
import { notify } from "./notice.js";
import { watch } from "./python.js";
import { replaceWorkCode, setWorkCode, watchWorkCode, workCode } from "./works.js";

const MAX_KB = 256; // as in programs.py

const menu = typed("examples", HTMLSelectElement);
const chooser = typed("code-file", HTMLInputElement);
/** @type {Site["examples"]} */
let examples = [];
let listeners = { onEdit() {}, onReplace() {}, onRun() {} };
/** @type {Senses} */
let senses = { canShake: true, canSound: true };
let code = "";
/**
 * The visitor's code that an example or a file last replaced.
 * @type {string | undefined}
 */
let replaced;

export const source = () => code;

const exampleNumber = () => examples.findIndex((example) => example.code === code) + 1;

/** @param {string} text */
function take(text) {
  code = text;
  menu.selectedIndex = exampleNumber();
  listeners.onEdit();
}

/** An example that needs a part which this board lacks stays in the list, and says so. */
function listExamples() {
  const options = examples.map(({ title, needs }) => {
    const disabled = needs.some((need) => !senses[need]);
    return make("option", { disabled }, disabled ? `${title} (Not on this board.)` : title);
  });
  menu.replaceChildren(menu.options[0] ?? "", ...options);
  menu.selectedIndex = exampleNumber();
}

/** @param {string | undefined} text */
function offerBack(text) {
  replaced = text;
  byId("replaced").hidden = text === undefined;
}

/**
 * Code of the visitor's own is kept as a recent work, and a button brings it back.
 * @param {string} text
 */
function replace(text) {
  if (text === code) return;
  const isOwn = code.trim() !== "" && !exampleNumber();
  if (isOwn) offerBack(code);
  replaceWorkCode(text, isOwn);
  take(text);
  showText(text);
  listeners.onReplace();
}

/** @param {File} file */
async function readCode(file) {
  if (file.size > MAX_KB * 1024) throw new Error(`is over the limit of ${MAX_KB} KB`);
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("cannot be read");
  });
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(content);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {}
  throw new Error("is not UTF-8 text");
}

/** @param {File} file */
async function openFile(file) {
  try {
    replace(await readCode(file));
    byId("code-tab").click();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    notify({ text: `${file.name} ${message}. Your code is unchanged.`, isBad: true });
  }
}

/**
 * @param {Site} site
 * @param {typeof listeners} codeListeners
 */
export function prepareSource(site, codeListeners) {
  [examples, listeners] = [site.examples, codeListeners];
  listExamples();
  const show = (/** @type {string | undefined} */ text) => {
    take(text ?? examples[0]?.code ?? "");
    showText(code);
    offerBack(undefined);
  };
  show(workCode());
  watchWorkCode(show);
  prepareEditor(site.hasEditor, {
    onRun: listeners.onRun,
    onChange(text) {
      setWorkCode(text);
      take(text);
    },
  });
}

watch("senses", (view) => {
  senses = view;
  listExamples();
});
menu.addEventListener("change", () => {
  const example = examples[menu.selectedIndex - 1];
  if (example) replace(example.code);
});
byId("bring-back").addEventListener("click", () => {
  const text = replaced;
  offerBack(undefined);
  if (text !== undefined) replace(text);
});
byId("save-code").addEventListener("click", () => saveFile("code.py", code));
chooser.addEventListener("change", () => {
  for (const file of chooser.files ?? []) openFile(file);
  chooser.value = "";
});
takeDropped(
  (file) => /\.py$/i.test(file.name) && !document.querySelector("dialog[open]"),
  openFile,
);
