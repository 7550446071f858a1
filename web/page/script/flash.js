// The dialog that takes the game to a real board.

/** @import { Guide } from "./messages.js" */
import { devices } from "./devices.js";
import { byId, bytesOf, make, saveFile, setText, svgAddress, typed } from "./dom.js";
import { call, offer, watch } from "./python.js";

const progress = typed("progress", HTMLProgressElement);
const routes = typed("routes", HTMLFieldSetElement);
let hasBase = false;

/** @param {boolean} isThere whether CircuitPython for the micro:bit came with the page */
export function expectBase(isThere) {
  hasBase = isThere;
}

/** @param {{ text: string, isBad: boolean }} outcome */
function report({ text, isBad }) {
  setText("outcome", text);
  byId("outcome").classList.toggle("bad", isBad);
  byId("outcome").scrollIntoView({ block: "nearest" });
}

/** @param {() => Promise<{ text: string, isBad: boolean }>} job */
async function work(job) {
  const focused = document.activeElement;
  report({ text: "", isBad: false });
  progress.removeAttribute("value");
  progress.hidden = false;
  routes.disabled = true;
  try {
    report(await job());
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    const wasCancelled = name === "AbortError" || name === "NotFoundError";
    const text = `${message} Close other programs that use the board, or download the file.`;
    report(wasCancelled ? { text: "Nothing was chosen.", isBad: false } : { text, isBad: true });
  }
  progress.hidden = true;
  routes.disabled = false;
  if (focused instanceof HTMLElement) focused.focus();
}

/** @param {string} name */
async function download(name) {
  if (hasBase && name.endsWith(".hex")) {
    const base = await (await fetch("circuitpython.hex")).blob();
    await call("take_base", "circuitpython.hex", await bytesOf(base));
  }
  const { content, ...outcome } = await call("download");
  if (content) saveFile(name, content);
  return outcome;
}

/** @param {NonNullable<Guide["direct"]>["kind"]} kind */
async function install(kind) {
  const device = await devices[kind]?.();
  if (!device) throw new Error("This browser cannot reach the board.");
  offer(device.functions);
  try {
    return await call("install", kind, device.name);
  } finally {
    await device.close();
  }
}

/** @param {Guide["steps"][number]} step */
function makeStep({ text, link, chooser, download: file }) {
  const item = make("li", {}, make("p", {}, text));
  if (link) item.append(make("a", { href: link.address, target: "_blank" }, link.text));
  if (chooser) {
    const input = make("input", { type: "file", accept: ".hex", className: "unseen" });
    input.addEventListener("change", () => {
      for (const base of input.files ?? []) {
        work(async () => call("take_base", base.name, await bytesOf(base)));
      }
      input.value = "";
    });
    item.append(make("label", { className: "button" }, chooser, input));
  }
  if (file) {
    const button = make("button", { className: "strong" }, `Download ${file}`);
    button.addEventListener("click", () => work(() => download(file)));
    item.append(button);
  }
  return item;
}

byId("open-flash").addEventListener("click", async () => {
  if (!routes.disabled) {
    const { cargo, steps, direct } = await call("guide", hasBase);
    setText("cargo", cargo);
    setText("outcome", "");
    byId("steps").replaceChildren(...steps.map(makeStep));
    byId("direct").hidden = !(direct && devices[direct.kind]);
    setText("direct-help", direct?.help ?? "");
    setText("send-direct", direct?.button ?? "");
    byId("send-direct").onclick = () => direct && work(() => install(direct.kind));
  }
  typed("flash", HTMLDialogElement).showModal();
});

watch("scene", ({ picture }) => {
  typed("flash-picture", HTMLImageElement).src = svgAddress(picture);
});
offer({
  progress(/** @type {number} */ fraction) {
    progress.value = fraction;
  },
});
