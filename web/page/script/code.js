// The Code tab: the visitor's own code.py.

/** @import { Site } from "./messages.js" */
import { byId, make, revealBoard, setText, typed } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call, watch } from "./python.js";

/**
 * @typedef {{ replace(text: string): void, markLine(number: number): void }} Editor
 * @typedef {{ onChange(text: string): void, onRun(): void }} Listeners
 * @typedef {(parent: HTMLElement, text: string, listeners: Listeners) => Editor} OpenEditor
 */

const OUTPUT_LINES = 3;

const examples = typed("examples", HTMLSelectElement);
/** @type {Editor | undefined} */
let editor;
let code = "";
let faultyLine = 0;
let isRunning = false;
/** @type {string[]} */
let printed = [];

/**
 * For a page that was built where CodeMirror could not be fetched.
 * @type {OpenEditor}
 */
function openTextBox(parent, text, { onChange }) {
  const box = make("textarea", { value: text, ariaLabel: "code.py", spellcheck: false });
  box.addEventListener("input", () => onChange(box.value));
  parent.append(box);
  return {
    replace(text) {
      box.value = text;
      onChange(text);
    },
    markLine() {},
  };
}

/** @param {string} text */
function onChange(text) {
  code = text;
  remember("code", text);
}

/** @param {string | undefined} program none for the game */
export function runCode(program) {
  isRunning = program !== undefined;
  remember("running", program);
  printed = [];
  showOutput();
  return call("run_code", program?.toWellFormed());
}

export const isCodeRunning = () => isRunning;

export function forgetRunning() {
  isRunning = false;
  remember("running", undefined);
}

function showOutput() {
  const lines = printed.filter((line) => line !== byId("fault").textContent);
  setText("output", lines.join("\n"));
  byId("output").hidden = !lines.length;
}

/** @param {string | undefined} program */
async function run(program) {
  await runCode(program);
  if (!byId("fault").textContent) revealBoard();
}

/** @param {Site} site */
export function prepareCode(site) {
  code = recall("code") ?? site.examples[0]?.code ?? "";
  examples.append(...site.examples.map(({ title }) => make("option", {}, title)));
  examples.addEventListener("change", () => {
    const example = site.examples[examples.selectedIndex - 1];
    const isOwn = code.trim() && !site.examples.some((each) => each.code === code);
    if (example && (!isOwn || confirm("Replace your code with this example?"))) {
      editor?.replace(example.code);
    }
    examples.selectedIndex = 0;
  });
  const open = async () => {
    const openEditor = site.hasEditor ? (await import("./editor.js")).openEditor : openTextBox;
    editor = openEditor(byId("editor"), code, { onChange, onRun: () => run(code) });
    editor.markLine(faultyLine);
  };
  if (byId("code").hidden) byId("code-tab").addEventListener("click", open, { once: true });
  else open();
}

byId("run-code").addEventListener("click", () => run(code));
byId("stop-code").addEventListener("click", () => run(undefined));

watch("fault", ({ text, line }) => {
  setText("fault", text);
  faultyLine = line;
  editor?.markLine(line);
});
watch("lines", (lines) => {
  printed = byId("stop-code").hidden ? [] : [...printed, ...lines].slice(-OUTPUT_LINES);
  showOutput();
});
watch("status", ({ isOwnCode }) => {
  if (!isOwnCode && !byId("stop-code").hidden) forgetRunning();
  byId("stop-code").hidden = !isOwnCode;
});
