// The box that code is written in: CodeMirror, or a plain text box where that cannot be had.

import { byId, make } from "./dom.js";

/**
 * @typedef {{ markLine(number: number): void, close(): void }} Editor
 * @typedef {{ onChange(text: string): void, onRun(): void }} Listeners
 * @typedef {(parent: HTMLElement, text: string, listeners: Listeners) => Editor} OpenEditor
 */

/** @type {OpenEditor | undefined} */
let openEditor;
/** @type {Editor | undefined} */
let editor;
/** @type {Listeners} */
let listeners;
let [text, faultyLine] = ["", 0];
let isLoading = false;

/** @type {OpenEditor} */
function openTextBox(parent, text, { onChange, onRun }) {
  const box = make("textarea", { value: text, ariaLabel: "code.py", spellcheck: false });
  box.setAttribute("autocapitalize", "off");
  box.addEventListener("input", () => onChange(box.value));
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    onRun();
  });
  parent.append(box);
  return { markLine() {}, close: () => box.remove() };
}

/**
 * Start afresh, so that Ctrl+Z never brings one program's text into another.
 * @param {string} newText
 */
export function showText(newText) {
  if (newText !== text) faultyLine = 0;
  text = newText;
  editor?.close();
  editor = openEditor?.(byId("editor"), text, listeners);
  editor?.markLine(faultyLine);
}

/** @param {number} number 0 for none */
export function markLine(number) {
  faultyLine = number;
  editor?.markLine(number);
}

/** Chromium never asks again for a module that failed to come, so first see that they all do. */
async function fetchCodeMirror() {
  /** @type {{ imports: Record<string, string> }} */
  const { imports } = JSON.parse(document.querySelector("[type=importmap]")?.textContent ?? "");
  const addresses = [new URL("editor.js", import.meta.url), ...Object.values(imports)];
  await Promise.all(
    addresses.map(async (address) => {
      const response = await fetch(address);
      if (!response.ok) throw new Error(`${address}: ${response.status}`);
      await response.arrayBuffer();
    }),
  );
}

async function loadCodeMirror() {
  if (isLoading || (openEditor && openEditor !== openTextBox)) return;
  isLoading = true;
  let opener = openTextBox;
  try {
    await fetchCodeMirror();
    byId("retry-editor").onclick = () => location.reload(); // only that mends a failed import
    opener = (await import("./editor.js")).openEditor;
  } catch (error) {
    console.warn(error);
  }
  isLoading = false;
  byId("no-editor").hidden = opener !== openTextBox;
  if (opener === openEditor) return;
  openEditor = opener;
  showText(text);
}

/**
 * @param {boolean} hasCodeMirror whether the page was built with it
 * @param {Listeners} sourceListeners
 */
export function prepareEditor(hasCodeMirror, { onChange, onRun }) {
  listeners = {
    onRun,
    onChange(edited) {
      [text, faultyLine] = [edited, 0];
      onChange(edited);
    },
  };
  if (!hasCodeMirror) {
    openEditor = openTextBox;
    showText(text);
    return;
  }
  byId("retry-editor").onclick = loadCodeMirror;
  const whenShown = () => byId("code").hidden || loadCodeMirror();
  new MutationObserver(whenShown).observe(byId("code"), { attributeFilter: ["hidden"] });
  whenShown();
}
