// Starts Python, keeps it ticking, and keeps the address and the offline copy up to date.
// Python decides everything. These scripts draw its views, and forward what the visitor does.

/** @import { Site } from "./messages.js" */
import "./buttons.js";
import "./console.js";
import "./drawing.js";
import "./patterns.js";
import "./ring.js";
import "./tabs.js";
import "./transport.js";
import { keepAddress, openWanted, wantedLink } from "./address.js";
import { showEarly } from "./board.js";
import { forgetRunning, prepareCode, resumeCode } from "./code.js";
import { all, byId, setText } from "./dom.js";
import { expectBase } from "./flash.js";
import { notify } from "./notice.js";
import { call, start, watch } from "./python.js";
import { listBoards } from "./settings.js";
import { watchForStall } from "./stall.js";

const TICK_MS = 1000 / 30;

async function launch() {
  byId("stage").ariaBusy = "true";
  start(onCrash);
  await openWanted();
  await resumeCode();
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

/** @param {string} detail what failure.js is to say */
function fail(detail) {
  dispatchEvent(new CustomEvent("failure", { detail }));
}

/** @param {string} cause */
function onCrash(cause) {
  console.error(cause);
  const isStarting = byId("stage").ariaBusy === "true";
  forgetRunning();
  setText("hint", "The board has stopped.");
  const what = isStarting ? "The board could not start" : "The simulator stopped";
  fail(`${what}: ${cause.trim().split("\n").at(-1)}`);
}

/** The page claims to work offline only when the service worker has found every file. */
async function keepOffline() {
  if (!("serviceWorker" in navigator)) return;
  const { serviceWorker } = navigator;
  const ask = async () => (await serviceWorker.ready).active?.postMessage("Is it all kept?");
  serviceWorker.onmessage = ({ data }) => {
    setText("offline", data.isKept ? "It works offline now." : "");
  };
  serviceWorker.addEventListener("controllerchange", ask);
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", ask);
  ask();
  await serviceWorker.register("offline.js").catch(() => {}); // a private window may refuse
}

async function describeSite() {
  const response = await fetch("site.json");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  /** @type {Site} */
  const site = await response.json();
  const wanted = new URLSearchParams(wantedLink()).get("board");
  const board = site.boards.find(({ name }) => name === wanted) ?? site.boards[0];
  if (board && byId("leds").hidden) showEarly(board);
  listBoards(site.boards);
  prepareCode(site);
  expectBase(site.hasBase);
}

function adviceForOldBrowser() {
  // An iPad calls itself a Mac. Every browser on it is built on the system's Safari.
  const isApple = /iPad|iPhone|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  return isApple
    ? "This browser is too old. Update to iPadOS or iOS 27, in Settings, General, Software Update."
    : "This browser is too old. Use Chrome or Edge 137, Firefox 153, Safari 27, or later.";
}

describeSite().catch(({ message }) => fail(`site.json did not load (${message})`));
if ("WebAssembly" in globalThis && "Suspending" in WebAssembly) {
  watch("notice", notify);
  keepAddress();
  watchForStall(launch);
  launch().then(keepOffline, (error) => onCrash(String(error)));
} else {
  byId("stage").ariaBusy = "false";
  setText("hint", adviceForOldBrowser());
}
