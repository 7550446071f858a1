// Starts Python, keeps it ticking, and keeps the address and the offline copy up to date.
// Python decides everything. These scripts draw its views, and forward what the visitor does.

/** @import { Site } from "./messages.js" */
import "./buttons.js";
import "./console.js";
import "./drawing.js";
import "./patterns.js";
import "./tabs.js";
import "./transport.js";
import { room, showEarly } from "./board.js";
import { forgetRunning, isCodeRunning, prepareCode, runCode } from "./code.js";
import { all, byId, make, setText } from "./dom.js";
import { expectBase } from "./flash.js";
import { recall, remember } from "./memory.js";
import { dismiss, notify } from "./notice.js";
import { call, start, underWay, watch } from "./python.js";
import { listBoards } from "./settings.js";

const TICK_MS = 1000 / 30;
const LONGEST_SILENCE_MS = 10_000;
const WITHOUT_CODE = ["take_base", "download", "install"]; // these are slow, and run none of it
const ADDRESS_MS = 350; // browsers limit how often the address may change

/** The address lags a little behind the board, and a reload must not lose that. */
function wantedLink() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const unwritten = arrival?.type === "reload" ? recall("unwritten") : undefined;
  return unwritten ?? (location.hash.slice(1) || (recall("link") ?? ""));
}

/** @param {string | undefined} code */
async function launch(code) {
  byId("stage").ariaBusy = "true";
  start(onCrash);
  await call("open", wantedLink(), ...room());
  if (code !== undefined) await runCode(code);
  byId("stage").ariaBusy = "false";
  for (const control of all(".needs-board")) control.removeAttribute("disabled");
  tick(performance.now());
}

/** @param {number} due */
async function tick(due) {
  if (!document.hidden) await call("tick");
  const next = Math.max(due + TICK_MS, performance.now());
  setTimeout(tick, next - performance.now(), next);
}

/** @param {string} cause */
function onCrash(cause) {
  console.error(cause);
  forgetRunning();
  setText("hint", "The board has stopped.");
  const text = `The simulator stopped: ${cause.trim().split("\n").at(-1)}`;
  notify({ text, isBad: true, offer: "Start again" });
  byId("notice-offer").onclick = () => location.reload();
}

/** Some code never lets Python look up, such as one enormous sum. Only a restart ends it. */
function watchForStall() {
  if (!underWay || performance.now() - underWay.heard < LONGEST_SILENCE_MS) return;
  if (!isCodeRunning() || WITHOUT_CODE.includes(underWay.name)) return;
  forgetRunning();
  notify({ text: "Your code was stuck, so the board was restarted with the game.", isBad: true });
  launch(undefined);
}

function keepAddress() {
  let [latest, isResting] = ["", false];
  function write() {
    const written = latest;
    history.replaceState(null, "", `#${written}`);
    remember("unwritten", undefined);
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (latest === written) remember("unwritten", undefined);
      else write();
    }, ADDRESS_MS);
  }
  watch("link", (fragment) => {
    latest = fragment;
    remember("link", fragment);
    if (isResting) remember("unwritten", fragment);
    else write();
  });
  addEventListener("hashchange", ({ newURL }) => {
    dismiss();
    call("open", new URL(newURL).hash.slice(1), ...room());
  });
}

async function copyLink() {
  const address = new URL(`#${await call("link")}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    notify({ text: "Link copied. It has your board, settings and drawing.", isBad: false });
  } catch {
    prompt("Copy this link:", address);
  }
}

async function keepOffline() {
  if (!("serviceWorker" in navigator)) return;
  await navigator.serviceWorker.register("offline.js");
  await navigator.serviceWorker.ready;
  setText("offline", "It works offline now.");
}

async function describeSite() {
  /** @type {Site} */
  const site = await (await fetch("site.json")).json();
  const wanted = new URLSearchParams(wantedLink()).get("board");
  const board = site.boards.find(({ name }) => name === wanted) ?? site.boards[0];
  if (board && byId("leds").hidden) showEarly(board);
  for (const { name, meaning } of site.gestures) {
    byId("gestures").append(make("dt", {}, name), make("dd", {}, meaning));
  }
  listBoards(site.boards);
  prepareCode(site);
  expectBase(site.hasBase);
}

describeSite();
if ("Suspending" in WebAssembly) {
  watch("notice", notify);
  keepAddress();
  byId("share").addEventListener("click", copyLink);
  setInterval(watchForStall, 1000);
  launch(recall("running"))
    .then(keepOffline)
    .catch(() => {}); // a private window may refuse to keep the page
} else {
  byId("stage").ariaBusy = "false";
  setText(
    "hint",
    "This browser is too old. Use Chrome or Edge 137, Firefox 153, Safari 27, or later.",
  );
}
