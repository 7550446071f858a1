// Starts Python, keeps it ticking, and keeps the address and the offline copy up to date.
// Python decides everything. These scripts draw its views, and forward what the visitor does.

/** @import { Site } from "./messages.js" */
import "./buttons.js";
import "./console.js";
import "./drawing.js";
import "./patterns.js";
import "./tabs.js";
import "./transport.js";
import { keepAddress, openWanted, wantedLink } from "./address.js";
import { showEarly } from "./board.js";
import { forgetRunning, prepareCode, runCode } from "./code.js";
import { all, byId, make, setText } from "./dom.js";
import { expectBase } from "./flash.js";
import { recall } from "./memory.js";
import { notify } from "./notice.js";
import { call, start, watch } from "./python.js";
import { listBoards } from "./settings.js";
import { watchForStall } from "./stall.js";

const TICK_MS = 1000 / 30;

/** @param {string | undefined} code */
async function launch(code) {
  byId("stage").ariaBusy = "true";
  start(onCrash);
  await openWanted();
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
  watchForStall(() => launch(undefined));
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
