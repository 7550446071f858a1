// The dialog that takes the game to a real board.

/** @import { Guide, Outcome, Question, Step } from "./programs.js" */
import { devices } from "./devices.js";
import { byId, bytesOf, make, saveFile, setText, svgAddress, typed } from "./dom.js";
import { takeDropped } from "./dropping.js";
import { call, offer, watch } from "./python.js";
import { workCode } from "./works.js";

const dialog = typed("flash", HTMLDialogElement);
const progress = typed("progress", HTMLProgressElement);
const routes = typed("routes", HTMLFieldSetElement);
let hasBase = false;
/** @type {Record<string, string>} */
let answers = {};
/**
 * The board's own settings.toml, if the visitor has given it since opening the dialog.
 * @type {Uint8Array | undefined}
 */
let settingsToKeep;
let downloadName = "";

/** @param {boolean} isThere whether CircuitPython for the micro:bit came with the page */
export function expectBase(isThere) {
  hasBase = isThere;
}

/** @param {Outcome} outcome */
function report({ text, isBad }) {
  setText("outcome", text);
  byId("outcome").classList.toggle("bad", isBad);
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {() => Promise<Outcome>} job what it throws has a message for the visitor */
async function work(job) {
  const focused = document.activeElement;
  report({ text: "", isBad: false });
  progress.removeAttribute("value");
  progress.hidden = false;
  routes.disabled = true;
  const outcome = await job().catch((error) => ({ text: error.message, isBad: true }));
  progress.hidden = true;
  routes.disabled = false;
  if (!dialog.open) dialog.showModal(); // closing it does not stop a copy, whose end must be seen
  if (focused instanceof HTMLElement) focused.focus();
  report(outcome);
}

async function fetchBase() {
  try {
    const response = await fetch("circuitpython.hex");
    if (response.ok) return await bytesOf(await response.blob());
  } catch {}
  throw new Error("CircuitPython could not be downloaded. Check your connection, and try again.");
}

async function download() {
  if (hasBase && downloadName.endsWith(".hex")) {
    const taken = await call("take_file", "circuitpython.hex", await fetchBase());
    if (taken.isBad) return taken;
  }
  const { content, ...outcome } = await call("download", settingsToKeep ?? new Uint8Array());
  if (content) saveFile(downloadName, content);
  return outcome;
}

/** @param {NonNullable<Guide["direct"]>["kind"]} kind */
async function install(kind) {
  const device = await devices[kind]?.();
  if (!device) return { text: "Nothing was chosen.", isBad: false };
  offer(device.functions);
  try {
    return await call("install", kind, device.name);
  } finally {
    await device.close();
  }
}

/** @param {File} file */
async function takeFile(file) {
  const content = await bytesOf(file).catch(() => {
    throw new Error(`${file.name} cannot be opened. Is it a folder?`);
  });
  const outcome = await call("take_file", file.name, content);
  if (outcome.isBad || !/\.toml$/i.test(file.name)) return outcome;
  settingsToKeep = content;
  return download();
}

/** @param {Step} step */
function makeStep({ text, points, link, chooser, download: file }) {
  const item = make("li", {}, make("p", {}, text));
  if (points) item.append(make("ul", {}, ...points.map((point) => make("li", {}, point))));
  if (link) item.append(make("a", { href: link.address, target: "_blank" }, link.text));
  if (chooser) {
    const input = make("input", { type: "file", accept: chooser.ending, className: "unseen" });
    input.addEventListener("change", () => {
      for (const chosen of input.files ?? []) work(() => takeFile(chosen));
      input.value = "";
    });
    item.append(make("label", { className: "button" }, chooser.label, input));
  }
  if (file) {
    const button = make("button", { className: "strong" }, file.label);
    downloadName = file.name;
    button.addEventListener("click", () => work(download));
    item.append(button);
  }
  return item;
}

/** @param {Question} question */
function makeQuestion({ name, label, options, value }) {
  const choices = options.map((option) => {
    const id = `${name}-${option.value}`;
    const input = make("input", { type: "radio", id, name, checked: option.value === value });
    input.addEventListener("change", async () => {
      answers[name] = option.value;
      await showGuide();
      byId(id).focus();
    });
    return make("label", {}, input, option.label);
  });
  return make("fieldset", {}, make("legend", {}, label), ...choices);
}

async function showGuide() {
  const guide = await call("guide", hasBase, workCode()?.toWellFormed(), answers);
  const { direct } = guide;
  setText("cargo", guide.cargo);
  setText("doubt", guide.warning);
  setText("outcome", "");
  byId("questions").replaceChildren(...guide.questions.map(makeQuestion));
  byId("steps").replaceChildren(...guide.steps.map(makeStep));
  byId("direct").hidden = !(direct && devices[direct.kind]);
  setText("direct-help", direct?.help ?? "");
  setText("send-direct", direct?.button ?? "");
  byId("send-direct").onclick = () => direct && work(() => install(direct.kind));
}

async function open() {
  if (!routes.disabled) {
    [answers, settingsToKeep] = [{}, undefined];
    await showGuide();
  }
  dialog.showModal();
}

byId("open-flash").addEventListener("click", open);
takeDropped(
  (file) => dialog.open || /\.hex$/i.test(file.name),
  async (file) => {
    if (!dialog.open) await open();
    if (!routes.disabled) work(() => takeFile(file));
  },
);
addEventListener("beforeunload", (event) => {
  if (routes.disabled) event.preventDefault(); // leaving would cut a copy short
});

watch("scene", ({ picture }) => {
  typed("flash-picture", HTMLImageElement).src = svgAddress(picture);
});
offer({
  progress(/** @type {number} */ fraction) {
    if (fraction < 1) progress.value = fraction;
    else progress.removeAttribute("value"); // the files have yet to be moved into place
  },
});
